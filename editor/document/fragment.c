#include "document/fragment.h"

#include "document/carry.h"
#include "document/references.h"
#include "runner/list.h"

#include <formats/error.h>
#include <formats/json_writer.h>

typedef struct gatherer {
    fragment *piece;
    const simulation_context *sim;
    family *members;
    fragment_reach reach;
    bool failed;
} gatherer;

static json_t *take_object(gatherer *work, item wanted) {
    json_t *object = context_inspect(work->sim, wanted);
    json_object_set_new(object, "id", id_to_json(wanted.id));
    if (!json_array_append_new(work->piece->objects[wanted.kind], object))
        return object;
    work->failed = true;
    return NULL;
}

static void gather_parts(gatherer *work) {
    FOR_EACH (cairn_id, id, &work->members->ids[ITEM_PART]) {
        cairn_part_state part;
        cairn_shape_view shape;
        take_object(work, (item){ITEM_PART, *id});
        if (world_part(work->sim, *id, &part, &shape) && shape.type != CAIRN_SHAPE_PLANE)
            bounds_add_box(&work->piece->extent, part_pose(&part), shape_bounds(&shape));
    }
}

static bool joins_members(const gatherer *work, const cairn_constraint_state *constraint) {
    const char *name = work->sim->view->physics->name(work->sim->view->world, constraint->id);
    bool has_a = family_has(work->members, ITEM_PART, constraint->a);
    bool has_b = family_has(work->members, ITEM_PART, constraint->b);
    if (is_grab_name(name))
        return false;
    return work->reach == FRAGMENT_JOINED ? has_a || has_b : has_b && (has_a || !constraint->a);
}

static void gather_constraints(gatherer *work) {
    byte_buffer all = {0}, joints = {0}, *taken = &work->members->ids[ITEM_CONSTRAINT];
    work->failed |= !context_constraints(work->sim, &all);
    FOR_EACH (cairn_constraint_state, constraint, &all)
        if (joins_members(work, constraint))
            LIST_ADD(&joints, constraint->id);
    buffer_clear(taken);
    FOR_EACH (cairn_constraint_state, constraint, &all) {
        bool gears_joints = ids_have(&joints, constraint->a) && ids_have(&joints, constraint->b);
        if (!gears_joints && !ids_have(&joints, constraint->id))
            continue;
        json_t *object = take_object(work, (item){ITEM_CONSTRAINT, constraint->id});
        if (constraint->a)
            json_object_set_new(object, "a", id_to_json(constraint->a));
        json_object_set_new(object, "b", id_to_json(constraint->b));
        for (int end = 0; end < constraint_frame_count(constraint->type); end++)
            if (!json_object_get(object, frame_key(end)))
                json_object_set_new(object, frame_key(end), json_object());
        /* Its age would mean nothing by another world's clock. */
        json_object_del(object, "born");
        LIST_ADD(taken, constraint->id);
    }
    work->failed |= joints.failed || taken->failed;
    buffer_release(&all);
    buffer_release(&joints);
}

static void gather_forces(gatherer *work) {
    byte_buffer all = {0}, taken = {0}, *chosen = &work->members->ids[ITEM_FORCE];
    work->failed |= !context_list(work->sim, CAIRN_FORCE, &all);
    FOR_EACH (cairn_id, id, &all) {
        json_t *object = take_object(work, (item){ITEM_FORCE, *id});
        json_t *forces = work->piece->objects[ITEM_FORCE];
        cairn_id part = context_resolve(work->sim, ITEM_PART, json_object_get(object, "part"));
        if (part)
            json_object_set_new(object, "part", id_to_json(part));
        if (part ? family_has(work->members, ITEM_PART, part) : ids_have(chosen, *id))
            LIST_ADD(&taken, *id);
        else if (object)
            json_array_remove(forces, json_array_size(forces) - 1);
    }
    work->failed |= taken.failed;
    buffer_release(&all);
    buffer_release(chosen);
    *chosen = taken;
}

static json_t *refer_by_id(void *context, item_kind kind, json_t *target) {
    gatherer *work = context;
    cairn_id id = context_resolve(work->sim, kind, target);
    if (kind == ITEM_RESOURCE) {
        if (id)
            LIST_ADD(&work->members->ids[kind], id);
        return json_incref(target);
    }
    bool reachable = work->reach != FRAGMENT_PORTABLE || family_has(work->members, kind, id);
    return id && reachable ? id_to_json(id) : NULL;
}

/* An entity that leaves its parent behind takes along the material that it had from there. */
static void inherit_material(const gatherer *work, json_t *entity) {
    cairn_id parent = context_resolve(work->sim, ITEM_ENTITY, json_object_get(entity, "parent"));
    if (work->reach != FRAGMENT_PORTABLE || family_has(work->members, ITEM_ENTITY, parent))
        return;
    while (parent && !json_object_get(entity, "material")) {
        json_t *ancestor = context_inspect(work->sim, (item){ITEM_ENTITY, parent});
        json_object_set(entity, "material", json_object_get(ancestor, "material"));
        parent = context_resolve(work->sim, ITEM_ENTITY, json_object_get(ancestor, "parent"));
        json_decref(ancestor);
    }
}

static void gather_scene(gatherer *work) {
    FOR_EACH (cairn_id, id, &work->members->ids[ITEM_ENTITY]) {
        json_t *entity = take_object(work, (item){ITEM_ENTITY, *id});
        inherit_material(work, entity);
        references_map(entity, refer_by_id, work);
    }
    byte_buffer *resources = &work->members->ids[ITEM_RESOURCE];
    ids_sort(resources);
    work->failed |= resources->failed;
    FOR_EACH (cairn_id, id, resources)
        take_object(work, (item){ITEM_RESOURCE, *id});
}

bool fragment_gather(fragment *piece, const simulation_context *sim, family *members,
                     fragment_reach reach, cairn_error *error) {
    gatherer work = {piece, sim, members, reach, false};
    for (item_kind kind = 0; kind < ITEM_KIND_COUNT; kind++)
        piece->objects[kind] = json_array();
    piece->layers = context_inspect_table(sim, CAIRN_LAYERS);
    piece->extent = NO_BOUNDS;
    gather_parts(&work);
    gather_constraints(&work);
    gather_forces(&work);
    gather_scene(&work);
    return (piece->layers && !work.failed) || error_out_of_memory(error);
}

void fragment_release(fragment *piece) {
    for (item_kind kind = 0; kind < ITEM_KIND_COUNT; kind++)
        json_decref(piece->objects[kind]);
    json_decref(piece->layers);
    *piece = (fragment){0};
}

json_t *fragment_find(const fragment *piece, item_kind kind, cairn_id id) {
    size_t low = 0, high = json_array_size(piece->objects[kind]);
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        json_t *object = json_array_get(piece->objects[kind], middle);
        if (id_of(object, "id") == id)
            return object;
        if (id_of(object, "id") < id)
            low = middle + 1;
        else
            high = middle;
    }
    return NULL;
}

bool fragment_is_empty(const fragment *piece) {
    for (item_kind kind = 0; kind < ITEM_KIND_COUNT; kind++)
        if (json_array_size(piece->objects[kind]))
            return false;
    return true;
}

bool fragment_write(const fragment *piece, byte_buffer *text) {
    json_t *const *objects = piece->objects;
    json_t *world = json_pack("{sisOsOsOsOs{s{sOsO}}}", "cairn", 1, "layers", piece->layers,
                              "parts", objects[ITEM_PART], "constraints", objects[ITEM_CONSTRAINT],
                              "forces", objects[ITEM_FORCE], "app", CAIRN_SCENE_SECTION, "entities",
                              objects[ITEM_ENTITY], "resources", objects[ITEM_RESOURCE]);
    if (!world)
        return false;
    cairn_sink sink = buffer_sink(text);
    json_writer writer;
    json_writer_start(&writer, &sink, JSON_LINES);
    json_write_value(&writer, world, 2);
    json_write_newline(&writer);
    json_decref(world);
    return json_writer_finish(&writer);
}

static void shift_point(json_t *holder, const char *key, vector offset) {
    vector point = vector_from_json(json_object_get(holder, key));
    json_object_set_new(holder, key, vector_to_json(plus(point, offset)));
}

static void shift_position(json_t *holder, vector offset) {
    shift_point(holder, "position", offset);
}

static void shift_member(json_t *object, const char *key, vector offset) {
    if (!json_object_get(object, key))
        json_object_set_new(object, key, json_object());
    shift_position(json_object_get(object, key), offset);
}

void fragment_shift(fragment *piece, vector offset) {
    static const char *const placed[] = {"transform", "model", "light", "camera", "emitter"};
    size_t index;
    json_t *object;
    if (magnitude(offset) == 0)
        return;
    json_array_foreach (piece->objects[ITEM_PART], index, object) {
        shift_position(object, offset);
        if (json_object_get(object, "target_position"))
            shift_point(object, "target_position", offset);
    }
    json_array_foreach (piece->objects[ITEM_CONSTRAINT], index, object) {
        if (!json_object_get(object, "a") && json_object_get(object, "frame_a"))
            shift_member(object, "frame_a", offset);
        if (!strcmp(text_of(object, "type"), "pulley")) {
            shift_point(object, "over_a", offset);
            shift_point(object, "over_b", offset);
        }
    }
    json_array_foreach (piece->objects[ITEM_ENTITY], index, object) {
        bool is_placed = false;
        for (size_t component = 0; component < COUNT_OF(placed); component++)
            is_placed |= json_object_get(object, placed[component]) != NULL;
        if (is_placed && !json_object_get(object, "part") &&
            !fragment_find(piece, ITEM_ENTITY, id_of(object, "parent")))
            shift_member(object, "transform", offset);
    }
    piece->extent = (bounds){plus(piece->extent.low, offset), plus(piece->extent.high, offset)};
}
