/* Instances for parts, and for the models that they or the world carry. Parts, their earlier states
 * and the looks are all in order of part, so one pass joins them. */
#include "meshes.h"
#include "view.h"

#include <formats/default_color.h>
#include <formats/list.h>
#include <string.h>

/* Static parts are uploaded once, so their detail cannot follow the camera. */
#define MOST_STATIC_PARTS_IN_FINE_DETAIL 100

static void prepare_model(cairn_view *view, const model_component *model, const lineage *line,
                          look *made) {
    const catalog *version = &view->scene.version;
    const asset *mesh = model_mesh(&view->store, version, model);
    bool is_broken = !mesh;
    if (is_broken)
        mesh = builtin_mesh(&view->store, MODEL_BOX);
    memcpy(made->meshes, mesh->handles, sizeof made->meshes);
    if (is_broken)
        made->model_paint = (paint){{1, 1, 1, 1}, view->builtin_materials[MATERIAL_PLACEHOLDER]};
    else if (line->material)
        made->model_paint = paint_of(&view->store, version, line->material, true);
    else
        made->model_paint = (paint){{0.7f, 0.7f, 0.7f, 1}, view->builtin_materials[MATERIAL_PLAIN]};
    made->local.scale = vec3_multiply(
        made->local.scale,
        (vec3){model->mirror & 1 ? -1 : 1, model->mirror & 2 ? -1 : 1, model->mirror & 4 ? -1 : 1});
    made->has_model = made->model_paint.color[3] > 0;
}

static int compare_looks(const void *first, const void *second) {
    const look *a = first, *b = second;
    if (a->part != b->part)
        return a->part < b->part ? -1 : 1;
    return (a->entity > b->entity) - (a->entity < b->entity);
}

void gather_looks(cairn_view *view) {
    const catalog *version = &view->scene.version;
    buffer_clear(&view->looks);
    FOR_EACH_INDEXED (entity, each, version, ENTITIES, 0) {
        const model_component *model = each->values.model;
        bool has_part = is_given(each->values.part);
        if (!model && !has_part)
            continue;
        lineage line = trace_lineage(&view->scene, each);
        if (line.is_carried && !line.part)
            continue;
        /* Hiding a camera or a light that rides on a part leaves the part in sight. */
        bool only_rides = !each->values.material &&
                          (each->values.camera || each->values.light || each->values.emitter);
        look made = {.part = line.part, .entity = each->id, .local = line.local};
        made.hides_shape = has_part && (line.shows_shape ? !line.visible
                                                         : model || line.has_model ||
                                                               (!line.visible && !only_rides));
        made.paints_shape = has_part && !made.hides_shape && !line.shows_shape && line.material;
        if (made.paints_shape)
            made.shape_paint = paint_of(&view->store, version, line.material, false);
        if (model && line.visible && !line.shows_shape)
            prepare_model(view, model, &line, &made);
        buffer_append(&view->looks, &made, sizeof made);
    }
    LIST_SORT(&view->looks, look, compare_looks);
}

typedef struct pass {
    cairn_view *view;
    const cairn_view_input *input;
    const cairn_render_camera *eye; /* NULL: everything at `fixed_level` */
    int fixed_level;
    byte_buffer *instances, *planes; /* planes may be NULL */
    const look *looks;
    size_t look_count, next_look;
    /* Neighbours often have the same shape. */
    uint64_t last_shape;
    asset last_mesh;
} pass;

static pass begin_pass(cairn_view *view, const cairn_view_input *input,
                       const cairn_render_camera *eye) {
    return (pass){.view = view,
                  .input = input,
                  .eye = eye,
                  .instances = &view->instances,
                  .planes = &view->planes,
                  .looks = (const look *)view->looks.data,
                  .look_count = view->looks.size / sizeof(look)};
}

static void add_instance(const pass *walk, byte_buffer *list, const scaled_pose *placed,
                         const cairn_mesh meshes[DETAIL_LEVELS], const paint *chosen_paint) {
    cairn_render_instance *instance = buffer_extend(list, sizeof *instance);
    if (!instance)
        return;
    int level = walk->fixed_level;
    if (walk->eye && meshes[0] != meshes[1])
        level = detail_level(walk->eye, placed->position, fmaxf(placed->scale.x, placed->scale.z));
    *instance = (cairn_render_instance){.mesh = meshes[level], .material = chosen_paint->material};
    scaled_pose_to_instance(placed, instance);
    memcpy(instance->color, chosen_paint->color, sizeof instance->color);
}

static paint default_paint(const cairn_view *view, const cairn_part_state *part,
                           cairn_shape_type type) {
    bool is_static = part->flags & CAIRN_PART_STATIC;
    bool is_round =
        type == CAIRN_SHAPE_SPHERE || type == CAIRN_SHAPE_CAPSULE || type == CAIRN_SHAPE_CYLINDER;
    bool is_surface = type == CAIRN_SHAPE_MESH || type == CAIRN_SHAPE_HEIGHTFIELD;
    builtin_material material = is_surface               ? MATERIAL_TWO_SIDED
                                : is_round && !is_static ? MATERIAL_STRIPED
                                                         : MATERIAL_PLAIN;
    paint made = {.material = view->builtin_materials[material]};
    default_color(part, type, made.color);
    return made;
}

/* `chosen_paint` may be NULL. */
static void add_shape(pass *walk, const cairn_part_state *part, scaled_pose placed,
                      const paint *chosen_paint) {
    if (!walk->last_mesh.key || walk->last_shape != part->shape) {
        const asset *mesh = shape_mesh(&walk->view->store, walk->input, part->shape);
        if (!mesh)
            return;
        walk->last_shape = part->shape;
        walk->last_mesh = *mesh;
    }
    const asset *mesh = &walk->last_mesh;
    paint chosen = chosen_paint ? *chosen_paint : default_paint(walk->view, part, mesh->shape_type);
    byte_buffer *list = mesh->shape_type == CAIRN_SHAPE_PLANE ? walk->planes : walk->instances;
    placed.scale = vec3_multiply(placed.scale, vec3_load(mesh->scale));
    if (list && chosen.color[3] > 0)
        add_instance(walk, list, &placed, mesh->handles, &chosen);
}

static void add_model(const pass *walk, const look *model, const scaled_pose *carrier) {
    scaled_pose placed = scaled_pose_compose(carrier, &model->local);
    add_instance(walk, walk->instances, &placed, model->meshes, &model->model_paint);
}

/* Parts come in ascending order. */
static void add_part(pass *walk, const cairn_part_state *part, scaled_pose placed) {
    const paint *chosen_paint = NULL;
    bool shows_shape = true;
    for (; walk->next_look < walk->look_count; walk->next_look++) {
        const look *each = &walk->looks[walk->next_look];
        if (each->part > part->id)
            break;
        if (each->part < part->id)
            continue;
        if (each->has_model)
            add_model(walk, each, &placed);
        if (each->paints_shape && !chosen_paint)
            chosen_paint = &each->shape_paint;
        shows_shape &= !each->hides_shape;
    }
    if (shows_shape)
        add_shape(walk, part, placed, chosen_paint);
}

void add_static_parts(cairn_view *view, const cairn_view_input *input) {
    pass walk = begin_pass(view, input, NULL);
    walk.fixed_level = input->static_count > MOST_STATIC_PARTS_IN_FINE_DETAIL;
    for (size_t i = 0; i < walk.look_count && !walk.looks[i].part; i++)
        if (walk.looks[i].has_model && !is_omitted(input, walk.looks[i].entity))
            add_model(&walk, &walk.looks[i], &SCALED_POSE_IDENTITY);
    for (size_t i = 0; i < input->static_count; i++)
        add_part(&walk, &input->static_parts[i], part_pose(&input->static_parts[i], NULL, 1));
}

void add_moving_parts(cairn_view *view, const cairn_view_input *input,
                      const cairn_render_camera *eye) {
    pass walk = begin_pass(view, input, eye);
    for (size_t i = 0, earlier = 0; i < input->part_count; i++) {
        const cairn_part_state *part = &input->parts[i];
        while (earlier < input->previous_count && input->previous[earlier].id < part->id)
            earlier++;
        bool existed = earlier < input->previous_count && input->previous[earlier].id == part->id;
        add_part(&walk, part,
                 part_pose(part, existed ? &input->previous[earlier] : NULL, input->fraction));
    }
}

void add_ghosts(cairn_view *view, const cairn_view_input *input, const cairn_render_camera *eye) {
    /* A little larger than its part, so that faces in one plane do not fight for a pixel. */
    static const float SWELLING = 1.01f;
    const paint veil = {{1.0f, 0.25f, 0.85f, 0.35f}, view->builtin_materials[MATERIAL_PLAIN]};
    pass walk = begin_pass(view, input, eye);
    walk.planes = NULL;
    FOR_EACH_OF (ghost, input->ghosts, input->ghost_count) {
        const cairn_part_state *part = find_part(input, ghost->id);
        const cairn_part_state *before =
            find_id(input->previous_ghosts, input->previous_ghost_count, sizeof *before, ghost->id);
        scaled_pose placed = part_pose(ghost, before, input->fraction);
        double sum = placed.position[0] + placed.position[1] + placed.position[2] +
                     placed.rotation.x + placed.rotation.y + placed.rotation.z + placed.rotation.w;
        placed.scale = vec3_all(SWELLING);
        if (part && isfinite(sum))
            add_shape(&walk, part, placed, &veil);
    }
}

static size_t first_look_from(const pass *walk, cairn_id part, cairn_id entity_id) {
    look sought = {.part = part, .entity = entity_id};
    size_t low = 0, high = walk->look_count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (compare_looks(&walk->looks[middle], &sought) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static void outline_part(pass *walk, const cairn_part_state *part) {
    size_t before = walk->instances->size;
    scaled_pose placed = drawn_pose(walk->input, part);
    walk->next_look = first_look_from(walk, part->id, 0);
    add_part(walk, part, placed);
    if (walk->instances->size == before) /* what is hidden can still be selected */
        add_shape(walk, part, placed, NULL);
}

/* Only those that are drawn: the rest are within the model's outline. */
static void outline_pieces(pass *walk, cairn_id whole) {
    const catalog *version = &walk->view->scene.version;
    for (size_t i = first_look_from(walk, whole, 0);
         i < walk->look_count && walk->looks[i].part == whole; i++) {
        FOR_EACH_INDEXED (entity, child, version, ENTITIES_BY_PARENT, walk->looks[i].entity) {
            const cairn_part_state *piece =
                child->values.piece
                    ? find_part(walk->input, survey_part_of(&walk->view->scene.world, child))
                    : NULL;
            if (piece) {
                walk->next_look = first_look_from(walk, piece->id, 0);
                add_part(walk, piece, drawn_pose(walk->input, piece));
            }
        }
    }
}

static void outline_entity(pass *walk, const entity *subject) {
    placement place;
    if (!place_entity(walk->input, subject, &place))
        return;
    size_t index = first_look_from(walk, place.part ? place.part->id : 0, subject->id);
    const look *found = index < walk->look_count ? &walk->looks[index] : NULL;
    if (found && found->entity == subject->id && found->has_model)
        add_instance(walk, walk->instances, &place.world, found->meshes, &found->model_paint);
    FOR_EACH_INDEXED (entity, child, &walk->view->scene.version, ENTITIES_BY_PARENT, subject->id)
        outline_entity(walk, child);
}

void add_outlines(cairn_view *view, const cairn_view_input *input, const cairn_render_camera *eye) {
    pass walk = begin_pass(view, input, eye);
    walk.instances = &view->outlines;
    walk.planes = NULL;
    FOR_EACH_OF (highlight, input->highlights, input->highlight_count) {
        const cairn_part_state *part = find_part(input, highlight->part);
        const entity *subject = catalog_entity(&view->scene.version, highlight->entity);
        size_t first = view->outlines.size / sizeof(cairn_render_instance);
        if (part) {
            outline_part(&walk, part);
            outline_pieces(&walk, part->id);
        } else if (subject) {
            outline_entity(&walk, subject);
        }
        cairn_render_instance *outlines = (cairn_render_instance *)view->outlines.data;
        for (size_t k = first; k < view->outlines.size / sizeof *outlines; k++)
            memcpy(outlines[k].color, highlight->color, sizeof highlight->color);
    }
}
