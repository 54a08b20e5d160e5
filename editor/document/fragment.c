#include "document/fragment.h"

#include "document/carry.h"
#include "document/joint_entities.h"
#include "document/rule_references.h"

#include <formats/error.h>
#include <formats/list.h>

typedef struct gatherer {
    fragment *piece;
    const simulation_context *sim;
    family *members;
    fragment_reach reach;
    arena *memory;
} gatherer;

static cairn_value read_object(const gatherer *work, item wanted) {
    const cairn_value *found = context_inspect(work->sim, work->memory, wanted);
    cairn_value object = value_or(found, EMPTY_RECORD);
    work->memory->failed |= !found;
    value_set(work->memory, &object, "id", VALUE_INTEGER(wanted.id));
    return object;
}

static void keep(const gatherer *work, item_kind kind, cairn_value object) {
    value_add(work->memory, &work->piece->objects[kind], NULL, object);
}

static void gather_parts(gatherer *work) {
    FOR_EACH_IN (cairn_id, id, &work->members->ids[ITEM_PART]) {
        solid part;
        keep(work, ITEM_PART, read_object(work, (item){ITEM_PART, *id}));
        if (world_solid(work->sim, *id, &part) && part.shape.type != CAIRN_SHAPE_PLANE)
            dbox3_add_box(&work->piece->extent, part.frame, shape_bounds(&part.shape));
    }
}

/* A joint to a static part that is not copied goes along, and holds the copy to the world. */
static bool loses_its_post(const gatherer *work, const cairn_constraint_state *constraint) {
    return work->reach != FRAGMENT_JOINED && constraint->a &&
           constraint_frame_count(constraint->type) &&
           !family_has(work->members, ITEM_PART, constraint->a) &&
           !world_part_can_move(work->sim, constraint->a);
}

static void join_to_world(const gatherer *work, cairn_id post, cairn_value *constraint) {
    dtransform frame = dtransform_compose(world_part_pose(work->sim, post),
                                          pose_from_value(value_get(constraint, "frame_a")));
    value_set(work->memory, constraint, "frame_a", pose_value(work->memory, frame));
    value_remove(work->memory, constraint, "a");
}

static bool joins_members(const gatherer *work, const cairn_constraint_state *constraint) {
    const char *name = work->sim->view->physics->name(work->sim->view->world, constraint->id);
    bool has_a = family_has(work->members, ITEM_PART, constraint->a);
    bool has_b = family_has(work->members, ITEM_PART, constraint->b);
    if (is_grab_name(name))
        return false;
    return work->reach == FRAGMENT_JOINED
               ? has_a || has_b
               : has_b && (has_a || !constraint->a || loses_its_post(work, constraint));
}

static void gather_constraints(gatherer *work) {
    byte_buffer all = context_constraints(work->sim, work->memory);
    byte_buffer joints = {.memory = work->memory}, *taken = &work->members->ids[ITEM_CONSTRAINT];
    FOR_EACH_IN (cairn_constraint_state, constraint, &all)
        if (joins_members(work, constraint))
            LIST_ADD(&joints, constraint->id);
    buffer_clear(taken);
    FOR_EACH_IN (cairn_constraint_state, constraint, &all) {
        bool gears_joints = ids_have(&joints, constraint->a) && ids_have(&joints, constraint->b);
        if (!gears_joints && !ids_have(&joints, constraint->id))
            continue;
        cairn_value object = read_object(work, (item){ITEM_CONSTRAINT, constraint->id});
        if (constraint->a)
            value_set(work->memory, &object, "a", VALUE_INTEGER(constraint->a));
        value_set(work->memory, &object, "b", VALUE_INTEGER(constraint->b));
        for (int end = 0; end < constraint_frame_count(constraint->type); end++)
            if (!value_get(&object, frame_key(end)))
                value_set(work->memory, &object, frame_key(end), EMPTY_RECORD);
        if (loses_its_post(work, constraint))
            join_to_world(work, constraint->a, &object);
        /* Its age would mean nothing by another world's clock. */
        value_remove(work->memory, &object, "born");
        keep(work, ITEM_CONSTRAINT, object);
        LIST_ADD(taken, constraint->id);
    }
}

static void gather_forces(gatherer *work) {
    byte_buffer all = context_list(work->sim, work->memory, CAIRN_FORCE);
    byte_buffer taken = {.memory = work->memory}, *chosen = &work->members->ids[ITEM_FORCE];
    FOR_EACH_IN (cairn_id, id, &all) {
        cairn_value object = read_object(work, (item){ITEM_FORCE, *id});
        cairn_id part = context_resolve(work->sim, ITEM_PART, value_get(&object, "part"));
        if (part)
            value_set(work->memory, &object, "part", VALUE_INTEGER(part));
        if (part ? family_has(work->members, ITEM_PART, part) : ids_have(chosen, *id)) {
            LIST_ADD(&taken, *id);
            keep(work, ITEM_FORCE, object);
        }
    }
    *chosen = taken;
}

static cairn_value refer_by_id(void *context, item_kind kind, const cairn_value *target) {
    gatherer *work = context;
    cairn_id id = context_resolve(work->sim, kind, target);
    if (kind == ITEM_RESOURCE) {
        if (id)
            LIST_ADD(&work->members->ids[kind], id);
        return *target;
    }
    bool reachable = work->reach != FRAGMENT_PORTABLE || family_has(work->members, kind, id);
    return id && reachable ? VALUE_INTEGER(id) : VALUE_NULL;
}

/* An entity that leaves its parent behind takes along the material that it had from there. */
static void inherit_material(const gatherer *work, cairn_value *entity) {
    cairn_id parent = context_resolve(work->sim, ITEM_ENTITY, value_get(entity, "parent"));
    if (work->reach != FRAGMENT_PORTABLE || family_has(work->members, ITEM_ENTITY, parent))
        return;
    while (parent && !value_get(entity, "material")) {
        const cairn_value *ancestor =
            context_inspect(work->sim, work->memory, (item){ITEM_ENTITY, parent});
        if (value_get(ancestor, "material"))
            value_set(work->memory, entity, "material", *value_get(ancestor, "material"));
        parent = context_resolve(work->sim, ITEM_ENTITY, value_get(ancestor, "parent"));
    }
}

static void gather_scene(gatherer *work) {
    FOR_EACH_IN (cairn_id, id, &work->members->ids[ITEM_ENTITY]) {
        cairn_value entity = read_object(work, (item){ITEM_ENTITY, *id});
        inherit_material(work, &entity);
        references_map(work->memory, &entity, refer_by_id, work);
        keep(work, ITEM_ENTITY, entity);
    }
    byte_buffer *resources = &work->members->ids[ITEM_RESOURCE];
    LIST_SORT_UNIQUE(resources, cairn_id, compare_ids);
    FOR_EACH_IN (cairn_id, id, resources)
        keep(work, ITEM_RESOURCE, read_object(work, (item){ITEM_RESOURCE, *id}));
}

bool fragment_gather(fragment *piece, arena *memory, const simulation_context *sim, family *members,
                     fragment_reach reach, cairn_error *error) {
    gatherer work = {piece, sim, members, reach, memory};
    piece->memory = memory;
    for (item_kind kind = 0; kind < ITEM_KIND_COUNT; kind++)
        piece->objects[kind] = EMPTY_LIST;
    piece->layers = context_inspect_table(sim, memory, CAIRN_LAYERS);
    piece->extent = DBOX3_EMPTY;
    gather_parts(&work);
    gather_constraints(&work);
    gather_forces(&work);
    joint_entities_follow_copy(members, sim, memory);
    rule_references_add_rules(members, sim, memory);
    gather_scene(&work);
    return (piece->layers && !memory->failed) || error_out_of_memory(error);
}

static int compare_with_object(const void *id, const void *object) {
    return compare_ids(id, &(cairn_id){id_of(object, "id")});
}

const cairn_value *fragment_find(const fragment *piece, item_kind kind, cairn_id id) {
    const cairn_value *all = &piece->objects[kind];
    return all->count ? bsearch(&id, all->items, all->count, sizeof *all, compare_with_object)
                      : NULL;
}

bool fragment_is_empty(const fragment *piece) {
    for (item_kind kind = 0; kind < ITEM_KIND_COUNT; kind++)
        if (piece->objects[kind].count)
            return false;
    return true;
}

bool fragment_write(const fragment *piece, byte_buffer *text) {
    const cairn_value *objects = piece->objects;
    arena *memory = piece->memory;
    cairn_value scene = RECORD_OF(memory, {"entities", objects[ITEM_ENTITY]},
                                  {"resources", objects[ITEM_RESOURCE]});
    cairn_value world = RECORD_OF(
        memory, {"cairn", VALUE_INTEGER(1)}, {"layers", *piece->layers},
        {"parts", objects[ITEM_PART]}, {"constraints", objects[ITEM_CONSTRAINT]},
        {"forces", objects[ITEM_FORCE]}, {"app", RECORD_OF(memory, {CAIRN_SCENE_SECTION, scene})});
    return value_print(&world, 2, text) && !memory->failed;
}

static bool turns(dtransform motion) {
    return dvec3_length(dquat_vector(motion.rotation)) > 0;
}

static void move_point(arena *memory, cairn_value *holder, const char *key, dtransform motion) {
    dvec3 point = vector_from_value(value_get(holder, key));
    value_set(memory, holder, key, vector_value(memory, dtransform_point(motion, point)));
}

static void turn_rotation(arena *memory, cairn_value *holder, const char *key, dquat turn) {
    cairn_value given =
        RECORD_OF(memory, {"rotation", value_or(value_get(holder, key), VALUE_NULL)});
    value_set(memory, holder, key,
              rotation_value(memory, dquat_multiply(turn, pose_from_value(&given).rotation)));
}

/* A mere shift leaves the rotation's bits as they are. */
static void move_pose(arena *memory, cairn_value *frame, dtransform motion) {
    move_point(memory, frame, "position", motion);
    if (turns(motion))
        turn_rotation(memory, frame, "rotation", motion.rotation);
}

static void move_frame(arena *memory, cairn_value *object, const char *key, dtransform motion) {
    cairn_value frame = value_or(value_get(object, key), EMPTY_RECORD);
    move_pose(memory, &frame, motion);
    value_set(memory, object, key, frame);
}

static void move_part(arena *memory, cairn_value *part, dtransform motion) {
    static const char *const directions[] = {"velocity", "spin"};
    move_pose(memory, part, motion);
    if (value_get(part, "target_position"))
        move_point(memory, part, "target_position", motion);
    if (!turns(motion))
        return;
    if (value_get(part, "target_rotation"))
        turn_rotation(memory, part, "target_rotation", motion.rotation);
    FOR_EACH_OF (key, directions, COUNT_OF(directions))
        if (value_get(part, *key))
            move_point(memory, part, *key, (dtransform){.rotation = motion.rotation});
}

void fragment_turn_launches(fragment *piece, dtransform motion) {
    arena *memory = piece->memory;
    if (!turns(motion))
        return;
    EDIT_EACH_VALUE (entity, memory, &piece->objects[ITEM_ENTITY]) {
        cairn_value *actions = value_edit(memory, value_edit(memory, entity, "rule"), "do");
        EDIT_EACH_VALUE (action, memory, actions)
            if (value_get(action, "velocity"))
                move_point(memory, action, "velocity", (dtransform){.rotation = motion.rotation});
    }
}

static bool has_a_place(const cairn_value *entity) {
    static const char *const placed[] = {"transform", "model", "light", "camera", "emitter"};
    FOR_EACH_OF (component, placed, COUNT_OF(placed))
        if (value_get(entity, *component))
            return true;
    const cairn_value *text = value_get(entity, "text");
    return text && !value_is_true(value_get(text, "on_screen"));
}

const cairn_value *fragment_carrier_of(const fragment *piece, const cairn_value *entity) {
    const cairn_value *above;
    while (!value_get(entity, "part") &&
           (above = fragment_find(piece, ITEM_ENTITY, id_of(entity, "parent"))))
        entity = above;
    return entity;
}

byte_buffer fragment_placed_roots(const fragment *piece) {
    byte_buffer roots = {.memory = piece->memory};
    FOR_EACH_VALUE (entity, &piece->objects[ITEM_ENTITY]) {
        const cairn_value *top = fragment_carrier_of(piece, entity);
        cairn_id id = id_of(top, "id");
        if (!value_get(top, "part") && has_a_place(entity))
            LIST_ADD(&roots, id);
    }
    LIST_SORT_UNIQUE(&roots, cairn_id, compare_ids);
    return roots;
}

void fragment_move(fragment *piece, dtransform motion) {
    arena *memory = piece->memory;
    if (dvec3_length(motion.position) == 0 && !turns(motion))
        return;
    EDIT_EACH_VALUE (part, memory, &piece->objects[ITEM_PART])
        move_part(memory, part, motion);
    EDIT_EACH_VALUE (constraint, memory, &piece->objects[ITEM_CONSTRAINT]) {
        if (!value_get(constraint, "a") && value_get(constraint, "frame_a"))
            move_frame(memory, constraint, "frame_a", motion);
        if (!strcmp(text_of(constraint, "type"), "pulley")) {
            move_point(memory, constraint, "over_a", motion);
            move_point(memory, constraint, "over_b", motion);
        }
    }
    byte_buffer roots = fragment_placed_roots(piece);
    EDIT_EACH_VALUE (entity, memory, &piece->objects[ITEM_ENTITY])
        if (ids_have(&roots, id_of(entity, "id")))
            move_frame(memory, entity, "transform", motion);
    fragment_turn_launches(piece, motion);
    dbox3 extent = DBOX3_EMPTY;
    if (!dbox3_is_empty(piece->extent))
        dbox3_add_box(&extent, motion, piece->extent);
    piece->extent = extent;
}

void fragment_shift(fragment *piece, dvec3 offset) {
    fragment_move(piece, (dtransform){offset, DQUAT_IDENTITY});
}
