#include "model_commands.h"

#include "shapes.h"

#include <formats/error.h>
#include <stdio.h>

#define DENSITY 1000.0 /* kg/m³: a part's default */
/* A solid's first part carries the mass and inertia of the whole. Its other pieces weigh this share
 * of it, which is lost in a float's rounding, but no less than physics allows. */
#define PIECE_MASS_SHARE 1e-10
#define LIGHTEST_PART 2e-12 /* kg */
#define LEAST_GYRATION 2e-6 /* m, likewise */

static cairn_value material_of(job *work, const submesh *look) {
    static const char *const map_keys[MAP_COUNT] = {
        "color_map", "normal_map", "bump_map", "roughness_map", "metalness_map", "emission_map"};
    static const char *const wraps[] = {"repeat", "clamp", "mirror"};
    arena *memory = &work->memory;
    cairn_value material = RECORD_OF(
        memory, {"color", value_of_floats(memory, look->color, 4)},
        {"emission", value_of_floats(memory, look->emission, 3)},
        {"roughness", VALUE_FLOAT(look->roughness)}, {"metalness", VALUE_FLOAT(look->metalness)},
        {"mapping", VALUE_TEXT(look->has_uv ? "uv" : "box")},
        {"uv_scale", value_of_floats(memory, look->uv_scale, 2)},
        {"wrap_u", VALUE_TEXT(wraps[look->wrap[0]])}, {"wrap_v", VALUE_TEXT(wraps[look->wrap[1]])},
        {"pixelated", VALUE_BOOLEAN(look->pixelated)},
        {"normal_scale", VALUE_FLOAT(look->normal_scale)},
        {"alpha_cutoff", VALUE_FLOAT(look->alpha_cutoff)},
        {"blended", VALUE_BOOLEAN(look->blended)},
        {"double_sided", VALUE_BOOLEAN(look->double_sided)}, {"unlit", VALUE_BOOLEAN(look->unlit)});
    for (int map = 0; map < MAP_COUNT; map++)
        if (look->maps[map] != NO_ITEM)
            value_set(memory, &material, map_keys[map],
                      VALUE_TEXT(job_resource_name(work, look->maps[map])));
    return material;
}

static void add_look(job *work, cairn_value entity, const submesh *look, bool show_shape) {
    arena *memory = &work->memory;
    cairn_value model =
        RECORD_OF(memory, {"mesh", VALUE_TEXT(job_resource_name(work, look->mesh))});
    if (show_shape)
        value_set(memory, &model, "show_shape", VALUE_BOOLEAN(true));
    value_set(memory, &entity, "model", model);
    value_set(memory, &entity, "material", material_of(work, look));
    job_add(work, CAIRN_SUBJECT_ENTITY, entity);
}

/* One entity has the first submesh, and its children have the others. */
static void add_looks(job *work, const char *name, bool has_own_part, const fit *fitted,
                      dvec3 origin) {
    const submesh *looks = LIST_ITEMS(&work->file.submeshes, submesh);
    dvec3 offset =
        dvec3_sub_scaled(has_own_part ? DVEC3_ZERO : origin, fitted->pivot, fitted->scale);
    arena *memory = &work->memory;
    cairn_value entity = RECORD_OF(memory, {"name", VALUE_TEXT(name)});
    cairn_value scale = VALUE_NUMBER(fitted->scale);
    if (has_own_part || has_host_part(work->request))
        value_set(memory, &entity, "part",
                  has_own_part ? VALUE_TEXT(name) : host_part(work->request));
    value_set(memory, &entity, "transform",
              RECORD_OF(memory, {"position", job_vector(work, offset)},
                        {"scale", LIST_OF(memory, scale, scale, scale)}));
    add_look(work, entity, &looks[0], work->request->show_shape);
    for (size_t i = 1; i < LIST_COUNT(&work->file.submeshes, submesh); i++)
        add_look(work, RECORD_OF(memory, {"parent", VALUE_TEXT(name)}), &looks[i], false);
}

static void add_leading_part(job *work, const char *name, dvec3 origin,
                             const decomposition *solid) {
    arena *memory = &work->memory;
    const mass_properties *whole = &solid->mass;
    double mass = fmax(DENSITY * whole->volume, LIGHTEST_PART);
    float inertia[3], axes[4] = {(float)whole->axes.x, (float)whole->axes.y, (float)whole->axes.z,
                                 (float)whole->axes.w};
    for (int axis = 0; axis < 3; axis++)
        inertia[axis] =
            (float)(mass * fmax(dvec3_at(whole->moments, axis), LEAST_GYRATION * LEAST_GYRATION));
    cairn_value part = job_part(work, name, false, origin, make_piece(memory, &solid->pieces[0]));
    value_merge(memory, &part,
                RECORD_OF(memory, {"mass", VALUE_FLOAT(mass)},
                          {"centre_of_mass", job_vector(work, whole->centre)},
                          {"inertia", value_of_floats(memory, inertia, 3)},
                          {"inertia_rotation", value_of_floats(memory, axes, 4)}));
    job_add(work, CAIRN_SUBJECT_PART, part);
    work->report.mass = mass;
}

/* Every piece has the model's origin, so that one change of pose or scale suits them all. */
static void add_piece(job *work, item_name owner, size_t number, dvec3 origin,
                      const convex_piece *piece) {
    arena *memory = &work->memory;
    char label[ITEM_LABEL_CAPACITY];
    snprintf(label, sizeof label, "piece %zu", number);
    item_name own = job_free_name(work, CAIRN_ENTITY, owner, label);
    cairn_value part = job_part(work, own.text, false, origin, make_piece(memory, piece));
    value_set(memory, &part, "mass",
              VALUE_FLOAT(fmax(PIECE_MASS_SHARE * work->report.mass, LIGHTEST_PART)));
    job_add(work, CAIRN_SUBJECT_PART, part);
    job_add(work, CAIRN_SUBJECT_CONSTRAINT,
            RECORD_OF(memory, {"type", VALUE_TEXT("attach")}, {"a", VALUE_TEXT(owner.text)},
                      {"b", VALUE_TEXT(own.text)}));
    job_add(work, CAIRN_SUBJECT_ENTITY,
            RECORD_OF(memory, {"parent", VALUE_TEXT(owner.text)}, {"part", VALUE_TEXT(own.text)},
                      {"piece", VALUE_BOOLEAN(true)}));
}

static bool add_solid(job *work, item_name own, const fit *fitted, dvec3 origin) {
    const cairn_import *request = work->request;
    source *model = &work->file;
    FOR_EACH_IN (vec3, point, &model->points)
        *point = fitted_point(fitted, *point);
    indexed_mesh mesh = {LIST_ITEMS(&model->points, vec3), LIST_ITEMS(&model->triangles, uint32_t),
                         LIST_COUNT(&model->points, vec3), work->report.triangles};
    decomposition solid;
    if (!decompose(&mesh, request->detail, (progress_meter){request->progress, request->context},
                   &work->memory, &solid, work->error))
        return false;
    if (solid.was_hurried)
        host_log(work->tools->host, CAIRN_LOG_WARNING,
                 "%s: cutting it met the limit of work, so its pieces fit loosely; a higher detail "
                 "allows more",
                 request->path);
    work->report.pieces = (uint32_t)solid.piece_count;
    work->report.concavity = solid.concavity;
    add_leading_part(work, own.text, origin, &solid);
    add_looks(work, own.text, true, fitted, origin);
    for (size_t i = 1; i < solid.piece_count; i++)
        add_piece(work, own, i + 1, origin, &solid.pieces[i]);
    return true;
}

static bool check_fit(const job *work, const fit *fitted) {
    dbox3 placed = {dvec3_scale(dvec3_sub(fitted->bounds.low, fitted->pivot), fitted->scale),
                    dvec3_scale(dvec3_sub(fitted->bounds.high, fitted->pivot), fitted->scale)};
    return (has_area(&work->file) || error_set(work->error, "its triangles have no area")) &&
           job_check_bounds(work, placed);
}

bool add_model(job *work) {
    const cairn_import *request = work->request;
    dbox3 bounds = measure_model(&work->file);
    fit fitted = {bounds, request->resting ? dbox3_centre(bounds) : DVEC3_ZERO,
                  job_scale(work, longest_side(bounds))};
    dvec3 sides = dvec3_scale(dbox3_size(bounds), fitted.scale),
          origin = dvec3_load(request->position);
    origin.y += request->resting ? sides.y / 2 : 0;
    work->report =
        (cairn_import_report){.states_unit = work->file.unit > 0,
                              .states_up = work->file.states_up,
                              .scale = fitted.scale,
                              .sides = {sides.x, sides.y, sides.z},
                              .triangles = LIST_COUNT(&work->file.triangles, uint32_t) / 3};

    cairn_import_role role = request->role;
    if (role == CAIRN_IMPORT_AUTO)
        role = has_host_part(request) || dvec3_length(flat_normal(&work->file, bounds)) > 0
                   ? CAIRN_IMPORT_LOOK
                   : CAIRN_IMPORT_HULL;
    if (role != CAIRN_IMPORT_LOOK && !check_fit(work, &fitted))
        return false;
    item_name own = job_free_name(work, CAIRN_ENTITY, job_wanted_name(work), "");
    if (role == CAIRN_IMPORT_SOLID)
        return add_solid(work, own, &fitted, origin);
    if (role != CAIRN_IMPORT_LOOK)
        job_add(work, CAIRN_SUBJECT_PART,
                job_part(work, own.text, role == CAIRN_IMPORT_TERRAIN, origin,
                         (role == CAIRN_IMPORT_HULL ? make_hull : make_terrain)(
                             &work->memory, &work->file, &fitted)));
    add_looks(work, own.text, role != CAIRN_IMPORT_LOOK, &fitted, origin);
    return true;
}
