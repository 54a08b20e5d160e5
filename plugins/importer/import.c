#include "import.h"

#include "gltf/read/read.h"
#include "heightfield_commands.h"
#include "model_commands.h"
#include "origins.h"
#include "reading.h"

#include <formats/error.h>
#include <formats/text.h>

/* The name under which the scene, or this import, has the item's content already; or NULL. */
static const char *existing_name(const job *work, size_t index, const byte_buffer *held) {
    const item *sought = item_at(&work->file, index);
    FOR_EACH_IN (cairn_resource_info, each, held)
        if (each->content == sought->content && !strcmp(each->type, sought->type))
            return each->name;
    for (size_t i = 0; i < index; i++)
        if (item_at(&work->file, i)->content == sought->content)
            return job_resource_name(work, i);
    return NULL;
}

static bool add_resources(job *work) {
    byte_buffer held = list_resources(work->tools, &work->memory);
    for (size_t i = 0; !work->memory.failed && i < item_count(&work->file); i++) {
        item *each = item_at(&work->file, i);
        const char *existing = existing_name(work, i, &held);
        item_name stem =
            strcmp(each->path, work->request->path) ? stem_of(each->path) : job_wanted_name(work);
        item_name fresh = job_free_name(work, CAIRN_RESOURCE, stem, each->label);
        if (!existing) {
            cairn_value resource = RECORD_OF(&work->memory, {"name", VALUE_TEXT(fresh.text)});
            item_describe(each, &work->memory, &resource);
            job_add(work, CAIRN_SUBJECT_RESOURCE, resource);
        }
        const char *kept = arena_copy(&work->memory, text_bytes(existing ? existing : fresh.text));
        value_add(&work->memory, &work->resource_names, NULL, VALUE_TEXT(kept));
    }
    return !work->memory.failed || error_out_of_memory(work->error);
}

static void paint_host_part(job *work) {
    const services *tools = work->tools;
    cairn_id painter = tools->scene ? tools->scenes->find_by_part(tools->scene, work->request->part,
                                                                  work->request->part_name)
                                    : 0;
    cairn_value white = value_of_floats(&work->memory, (float[]){1, 1, 1, 1}, 4);
    cairn_value material = RECORD_OF(&work->memory, {"color", white},
                                     {"color_map", VALUE_TEXT(job_resource_name(work, 0))});
    if (painter)
        command_list_add(
            work->commands,
            &(cairn_command){CAIRN_OP_SET, CAIRN_SUBJECT_ENTITY, painter,
                             .values = RECORD_OF(&work->memory, {"material", material})});
    else
        job_add(
            work, CAIRN_SUBJECT_ENTITY,
            RECORD_OF(&work->memory, {"part", host_part(work->request)}, {"material", material}));
}

static bool add_file(job *work, source_kind kind) {
    const cairn_import *request = work->request;
    read_options options = {request->up, {request->progress, request->context}};
    if (!source_read(work->tools, request->path, &options, &work->file, work->error) ||
        !add_resources(work))
        return false;
    if (kind == SOURCE_MODEL && !add_model(work))
        return error_prefix(work->error, "%s", request->path);
    if (kind == SOURCE_IMAGE && has_host_part(request))
        paint_host_part(work);
    if (request->remember)
        origins_remember(work->tools, &work->file, request->up);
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
    if (request->role > CAIRN_IMPORT_SOLID || request->up > CAIRN_UP_MINUS_Z)
        return error_set(error, "there is no such role or axis");
    bool needs_image =
        request->role == CAIRN_IMPORT_TEXTURE || request->role == CAIRN_IMPORT_HEIGHTFIELD;
    if (request->role == CAIRN_IMPORT_AUTO || kind == (needs_image ? SOURCE_IMAGE : SOURCE_MODEL))
        return true;
    return error_set(error, needs_image ? "only an image can be a texture or a heightfield"
                                        : "only a model can be a look, a hull, a solid or terrain");
}

/* The struct has grown since its first revision, whose size callers were not held to. */
static cairn_import whole_request(const cairn_import *given) {
    cairn_import whole = {0};
    memcpy(&whole, given,
           CAIRN_HAS(cairn_import, given, report) ? sizeof whole : offsetof(cairn_import, physics));
    return whole;
}

bool import_file(const services *tools, const cairn_import *given, command_list *commands,
                 cairn_error *error) {
    const cairn_import request = whole_request(given);
    source_kind kind = source_kind_of(request.path);
    if (!check_request(&request, kind, error))
        return error_prefix(error, "%s", request.path);

    job work = {.tools = tools,
                .request = &request,
                .resource_names = EMPTY_LIST,
                .commands = commands,
                .error = error};
    if (!request.world || request.role != CAIRN_IMPORT_AUTO || has_host_part(&request))
        gltf_warn_of_physics(tools, request.path);
    else if (gltf_has_physics(tools, request.path))
        return gltf_import(tools, &request, job_wanted_name(&work).text, commands, error);

    bool done =
        request.role == CAIRN_IMPORT_HEIGHTFIELD ? add_heightfield(&work) : add_file(&work, kind);
    if (done && request.report && CAIRN_HAS(cairn_import_report, request.report, mass)) {
        work.report.size = request.report->size;
        *request.report = work.report;
    }
    commands->memory.failed |= work.memory.failed;
    arena_release(&work.memory);
    source_release(&work.file);
    return done;
}
