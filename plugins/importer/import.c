#include "import.h"

#include "gltf/read/read.h"
#include "origins.h"
#include "reading.h"
#include "shapes.h"

#include <formats/error.h>
#include <formats/path.h>
#include <formats/text.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#define MAX_HEIGHTFIELD_SIDE 1025u /* samples: two million triangles */
#define MAX_STEM_BYTES 100
/* A model thinner than this share of its length has no inside to give a hull its mass. */
#define FLAT_SHARE 1e-4

typedef struct name {
    char text[MAX_STEM_BYTES + 64];
} name;

typedef struct job {
    const services *tools;
    const cairn_import *request;
    source file;
    cairn_value resource_names; /* a list, with one for each item */
    command_list *commands;
    arena memory; /* for values on their way into `commands` */
    cairn_error *error;
} job;

/* The file's name without its extension, as valid UTF-8 of a modest length. */
static name stem_of(const char *path) {
    name stem = {""};
    const char *from = path_name(path), *end = path_extension(path);
    for (size_t length = 0; from < end && length < MAX_STEM_BYTES;) {
        size_t size = text_character_size((cairn_bytes){from, (size_t)(end - from)});
        memcpy(stem.text + length, size ? from : "_", size ? size : 1);
        from += size ? size : 1;
        length += size ? size : 1;
    }
    return stem;
}

static name wanted_name(const job *work) {
    name wanted = stem_of(work->request->path);
    if (work->request->name)
        snprintf(wanted.text, MAX_STEM_BYTES + 1, "%s", work->request->name);
    return wanted;
}

static bool is_taken(const job *work, cairn_scene_kind kind, const char *text) {
    const services *tools = work->tools;
    const cairn_import *request = work->request;
    if (tools->scene && tools->scenes->find(tools->scene, kind, text))
        return true;
    /* The new part gets this name too, so no entity may already refer to a part by it. */
    if (kind == CAIRN_ENTITY)
        return (request->name_is_taken && request->name_is_taken(request->context, text)) ||
               (tools->scene && tools->scenes->find_by_part(tools->scene, 0, text));
    FOR_EACH_VALUE (taken, &work->resource_names)
        if (!strcmp(taken->text, text))
            return true;
    return false;
}

static name free_name(const job *work, cairn_scene_kind kind, name stem, const char *label) {
    name base, numbered;
    snprintf(base.text, sizeof base.text, "%.104s%s%.32s", stem.text, *label ? " " : "", label);
    numbered = base;
    for (unsigned number = 2; is_taken(work, kind, numbered.text); number++)
        snprintf(numbered.text, sizeof numbered.text, "%.140s (%u)", base.text, number);
    return numbered;
}

static void add(job *work, cairn_subject subject, cairn_value values) {
    command_list_add(work->commands, &(cairn_command){CAIRN_OP_ADD, subject, .values = values});
}

static const char *resource_name(const job *work, size_t index) {
    return work->resource_names.items[index].text;
}

/* The name under which the scene, or this import, has the item's content already; or NULL. */
static const char *existing_name(const job *work, size_t index, const byte_buffer *held) {
    const item *sought = item_at(&work->file, index);
    FOR_EACH_IN (cairn_resource_info, each, held)
        if (each->content == sought->content && !strcmp(each->type, sought->type))
            return each->name;
    for (size_t i = 0; i < index; i++)
        if (item_at(&work->file, i)->content == sought->content)
            return resource_name(work, i);
    return NULL;
}

static bool add_resources(job *work) {
    byte_buffer held = list_resources(work->tools, &work->memory);
    for (size_t i = 0; !work->memory.failed && i < item_count(&work->file); i++) {
        item *each = item_at(&work->file, i);
        const char *existing = existing_name(work, i, &held);
        name stem =
            strcmp(each->path, work->request->path) ? stem_of(each->path) : wanted_name(work);
        name fresh = free_name(work, CAIRN_RESOURCE, stem, each->label);
        if (!existing) {
            cairn_value resource = RECORD_OF(&work->memory, {"name", VALUE_TEXT(fresh.text)});
            item_describe(each, &work->memory, &resource);
            add(work, CAIRN_SUBJECT_RESOURCE, resource);
        }
        const char *kept = arena_copy(&work->memory, text_bytes(existing ? existing : fresh.text));
        value_add(&work->memory, &work->resource_names, NULL, VALUE_TEXT(kept));
    }
    return !work->memory.failed || error_out_of_memory(work->error);
}

static cairn_value place_value(arena *memory, dvec3 at) {
    return value_of_doubles(memory, (double[]){at.x, at.y, at.z}, 3);
}

static bool has_host_part(const cairn_import *request) {
    return request->part || request->part_name;
}

static cairn_value host_part(const cairn_import *request) {
    return request->part ? VALUE_INTEGER(request->part) : VALUE_TEXT(request->part_name);
}

/* Adds `entity`, with the piece's model and material. */
static void add_piece(job *work, cairn_value entity, const piece *look) {
    static const char *const map_keys[MAP_COUNT] = {"color_map", "normal_map", "bump_map",
                                                    "roughness_map", "metalness_map"};
    arena *memory = &work->memory;
    cairn_value material = RECORD_OF(memory, {"color", value_of_floats(memory, look->color, 4)},
                                     {"emission", value_of_floats(memory, look->emission, 3)},
                                     {"roughness", VALUE_FLOAT(look->roughness)},
                                     {"metalness", VALUE_FLOAT(look->metalness)},
                                     {"blended", VALUE_BOOLEAN(look->blended)},
                                     {"double_sided", VALUE_BOOLEAN(look->double_sided)},
                                     {"mapping", VALUE_TEXT(look->has_uv ? "uv" : "box")});
    for (int map = 0; map < MAP_COUNT; map++)
        if (look->maps[map] != NO_ITEM)
            value_set(memory, &material, map_keys[map],
                      VALUE_TEXT(resource_name(work, look->maps[map])));
    value_set(memory, &entity, "model",
              RECORD_OF(memory, {"mesh", VALUE_TEXT(resource_name(work, look->mesh))}));
    value_set(memory, &entity, "material", material);
    add(work, CAIRN_SUBJECT_ENTITY, entity);
}

/* One entity has the first piece, and its children have the others. */
static void add_model_entities(job *work, const char *own_name, bool has_own_part,
                               const fit *fitted, dvec3 origin) {
    const piece *pieces = (const piece *)work->file.pieces.data;
    dvec3 offset =
        dvec3_sub_scaled(has_own_part ? DVEC3_ZERO : origin, fitted->pivot, fitted->scale);

    arena *memory = &work->memory;
    cairn_value entity = RECORD_OF(memory, {"name", VALUE_TEXT(own_name)});
    cairn_value scale = VALUE_NUMBER(fitted->scale);
    if (has_own_part || has_host_part(work->request))
        value_set(memory, &entity, "part",
                  has_own_part ? VALUE_TEXT(own_name) : host_part(work->request));
    value_set(memory, &entity, "transform",
              RECORD_OF(memory, {"position", place_value(memory, offset)},
                        {"scale", LIST_OF(memory, scale, scale, scale)}));
    add_piece(work, entity, &pieces[0]);
    for (size_t i = 1; i < work->file.pieces.size / sizeof *pieces; i++)
        add_piece(work, RECORD_OF(memory, {"parent", VALUE_TEXT(own_name)}), &pieces[i]);
}

static void add_part(job *work, const char *own_name, bool is_terrain, dvec3 origin,
                     cairn_value shape) {
    arena *memory = &work->memory;
    cairn_value part = RECORD_OF(memory, {"name", VALUE_TEXT(own_name)});
    if (is_terrain)
        value_set(memory, &part, "layer", VALUE_TEXT("terrain"));
    value_set(memory, &part, "position", place_value(memory, origin));
    value_set(memory, &part, "shape", shape);
    add(work, CAIRN_SUBJECT_PART, part);
}

static double scale_for(const cairn_import *request, double longest_side) {
    if (request->extent > 0 && longest_side > 0)
        return request->extent / longest_side;
    return request->scale > 0 ? request->scale : 1;
}

static bool add_model(job *work) {
    const cairn_import *request = work->request;
    dbox3 bounds = measure_model(&work->file);
    dvec3 sides = dbox3_size(bounds), origin = dvec3_load(request->position);
    double longest = fmax(fmax(sides.x, sides.y), sides.z);
    bool is_flat = fmin(fmin(sides.x, sides.y), sides.z) <= FLAT_SHARE * longest;
    fit fitted = {bounds, request->resting ? dbox3_centre(bounds) : DVEC3_ZERO,
                  scale_for(request, longest)};
    origin.y += request->resting ? sides.y / 2 * fitted.scale : 0;

    cairn_import_role role = request->role;
    if (role == CAIRN_IMPORT_AUTO)
        role = is_flat || has_host_part(request) ? CAIRN_IMPORT_LOOK : CAIRN_IMPORT_HULL;
    if (role == CAIRN_IMPORT_HULL && is_flat)
        return error_set(work->error,
                         "%s: a flat model has no hull; import it as a look or terrain",
                         request->path);

    name own = free_name(work, CAIRN_ENTITY, wanted_name(work), "");
    if (role != CAIRN_IMPORT_LOOK)
        add_part(work, own.text, role == CAIRN_IMPORT_TERRAIN, origin,
                 (role == CAIRN_IMPORT_HULL ? make_hull : make_terrain)(&work->memory, &work->file,
                                                                        &fitted));
    add_model_entities(work, own.text, role != CAIRN_IMPORT_LOOK, &fitted, origin);
    return true;
}

static void paint_host_part(job *work) {
    const services *tools = work->tools;
    cairn_id painter = tools->scene ? tools->scenes->find_by_part(tools->scene, work->request->part,
                                                                  work->request->part_name)
                                    : 0;
    cairn_value white = value_of_floats(&work->memory, (float[]){1, 1, 1, 1}, 4);
    cairn_value material = RECORD_OF(&work->memory, {"color", white},
                                     {"color_map", VALUE_TEXT(resource_name(work, 0))});
    if (painter)
        command_list_add(
            work->commands,
            &(cairn_command){CAIRN_OP_SET, CAIRN_SUBJECT_ENTITY, painter,
                             .values = RECORD_OF(&work->memory, {"material", material})});
    else
        add(work, CAIRN_SUBJECT_ENTITY,
            RECORD_OF(&work->memory, {"part", host_part(work->request)}, {"material", material}));
}

static bool add_file(job *work, source_kind kind) {
    if (!source_read(work->tools, work->request->path, &work->file, work->error) ||
        !add_resources(work) || (kind == SOURCE_MODEL && !add_model(work)))
        return false;
    if (kind == SOURCE_IMAGE && has_host_part(work->request))
        paint_host_part(work);
    if (work->request->remember)
        origins_remember(work->tools, &work->file);
    return true;
}

static bool add_heightfield(job *work, image *picture) {
    const cairn_import *request = work->request;
    uint32_t factor = image_shrink(picture, MAX_HEIGHTFIELD_SIDE);
    if (picture->width < 2 || picture->height < 2)
        return error_set(work->error, "%s: a heightfield needs two samples each way",
                         request->path);
    if (factor > 1)
        host_log(work->tools->host, CAIRN_LOG_WARNING, "%s: shrunk to %u by %u samples",
                 request->path, picture->width, picture->height);
    double longest = (fmax(picture->width, picture->height) - 1) * factor;
    double scale = scale_for(request, longest), spacing = scale * factor;
    dvec3 corner = dvec3_load(request->position);
    if (request->resting) {
        corner.x -= spacing * (picture->width - 1) / 2;
        corner.z -= spacing * (picture->height - 1) / 2;
    }
    name own = free_name(work, CAIRN_ENTITY, wanted_name(work), "");
    double height = request->height > 0 ? request->height : longest * scale / 10;
    add_part(work, own.text, true, corner,
             make_heightfield(&work->memory, picture, spacing, height));
    return true;
}

static bool check_request(const cairn_import *request, source_kind kind, cairn_error *error) {
    const double *at = request->position;
    if (!isfinite(at[0] + at[1] + at[2] + request->scale + request->extent + request->height) ||
        request->scale < 0 || request->extent < 0 || request->height < 0)
        return error_set(error, "the position must be finite, and sizes finite and positive");
    if (request->name && (strlen(request->name) > MAX_STEM_BYTES || !*request->name ||
                          !text_is_utf8(text_bytes(request->name))))
        return error_set(error, "a name is 1 to %d bytes of UTF-8", MAX_STEM_BYTES);
    bool needs_image =
        request->role == CAIRN_IMPORT_TEXTURE || request->role == CAIRN_IMPORT_HEIGHTFIELD;
    if (request->role == CAIRN_IMPORT_AUTO || kind == (needs_image ? SOURCE_IMAGE : SOURCE_MODEL))
        return true;
    return error_set(error, needs_image ? "only an image can be a texture or a heightfield"
                                        : "only a model can be a look, a hull or terrain");
}

bool import_file(const services *tools, const cairn_import *request, command_list *commands,
                 cairn_error *error) {
    source_kind kind = source_kind_of(request->path);
    if (!check_request(request, kind, error))
        return error_prefix(error, "%s", request->path);

    if (CAIRN_HAS(cairn_import, request, world) && request->world &&
        request->role == CAIRN_IMPORT_AUTO && !has_host_part(request) &&
        gltf_has_physics(tools, request->path))
        return gltf_import(tools, request, wanted_name(&(job){.request = request}).text, commands,
                           error);
    gltf_warn_of_physics(tools, request->path);

    job work = {.tools = tools,
                .request = request,
                .resource_names = EMPTY_LIST,
                .commands = commands,
                .error = error};
    image picture = {0};
    bool done =
        request->role == CAIRN_IMPORT_HEIGHTFIELD
            ? image_read(tools, request->path, &picture, error) && add_heightfield(&work, &picture)
            : add_file(&work, kind);
    commands->memory.failed |= work.memory.failed;
    free(picture.pixels);
    arena_release(&work.memory);
    source_release(&work.file);
    return done;
}
