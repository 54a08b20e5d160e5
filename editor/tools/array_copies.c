#include "tools/array_copies.h"

#include "document/carry.h"
#include "tools/array_joints.h"

#include <formats/error.h>
#include <formats/list.h>

static bool check_size(const fragment *unit, const array_layout *layout, cairn_error *error) {
    if (fragment_is_empty(unit))
        return error_set(error, "select the parts to repeat");
    if (array_count(layout) < 2)
        return error_set(error, "a count of 1 is only the original");
    for (item_kind kind = 0; kind < ITEM_KIND_COUNT; kind++) {
        double total = (double)array_count(layout) * (double)value_count(&unit->objects[kind]);
        if (total > ARRAY_MOST_OBJECTS)
            return error_set(error, "the %s count would be %.0f, and the limit is %d",
                             item_key(kind), total, ARRAY_MOST_OBJECTS);
    }
    return true;
}

/* A joint's end on a part that stays behind goes along with the copy, over that part. */
static void move_outer_ends(const simulation_context *sim, fragment *copy, dtransform motion) {
    EDIT_EACH_VALUE (joint, copy->memory, &copy->objects[ITEM_CONSTRAINT]) {
        for (int end = 0; end < constraint_frame_count(text_of(joint, "type")); end++) {
            cairn_id part = id_of(joint, end ? "b" : "a");
            if (!part || fragment_find(copy, ITEM_PART, part))
                continue;
            dtransform owner = world_part_pose(sim, part);
            dtransform frame =
                dtransform_compose(owner, pose_from_value(value_get(joint, frame_key(end))));
            value_set(copy->memory, joint, frame_key(end),
                      pose_value(copy->memory,
                                 dtransform_relative(owner, dtransform_compose(motion, frame))));
        }
    }
}

static void list_parts(byte_buffer *ids, const fragment *copy) {
    FOR_EACH_VALUE (part, &copy->objects[ITEM_PART]) {
        cairn_id id = id_of(part, "id");
        LIST_ADD(ids, id);
    }
}

/* `ids` has the `part_count` parts of each copy in turn. */
static void add_bridge(draft *plan, const array_bridge *bridge, const cairn_id *ids,
                       size_t part_count) {
    const array_layout *layout = plan->request;
    for (size_t index = 0, next; index < array_count(layout); index++) {
        if (!array_neighbour(layout, index, bridge->offset, &next))
            continue;
        cairn_value joint = bridge->joint;
        value_set(plan->memory, &joint, "a", VALUE_INTEGER(ids[index * part_count + bridge->a]));
        value_set(plan->memory, &joint, "b", VALUE_INTEGER(ids[next * part_count + bridge->b]));
        draft_add(plan, ITEM_CONSTRAINT, joint);
    }
}

static bool plan_array(draft *plan, cairn_error *error) {
    const array_layout *layout = plan->request;
    family members = family_of(plan->sim, plan->memory, &plan->chosen);
    fragment unit;
    if (!fragment_gather(&unit, plan->memory, plan->sim, &members, FRAGMENT_JOINED, error))
        return false;
    unit.objects[ITEM_RESOURCE] = EMPTY_LIST; /* the world has them, and the copies share them */
    if (!check_size(&unit, layout, error))
        return false;

    byte_buffer bridges = array_find_bridges(plan, &unit, layout), ids = {.memory = plan->memory};
    list_parts(&ids, &unit);
    for (size_t index = 1; index < array_count(layout) && !plan->memory->failed; index++) {
        dtransform motion = array_motion(layout, array_place_at(layout, index));
        fragment copy = unit;
        fragment_move(&copy, motion);
        move_outer_ends(plan->sim, &copy, motion);
        fragment_insert(&copy, plan);
        list_parts(&ids, &copy);
    }
    if (plan->memory->failed)
        return error_out_of_memory(error);
    if (!ids.data)
        return true; /* entities alone have no joints */
    FOR_EACH_IN (array_bridge, bridge, &bridges)
        add_bridge(plan, bridge, LIST_ITEMS(&ids, cairn_id), value_count(&unit.objects[ITEM_PART]));
    return true;
}

void document_array(document *self, const array_layout *layout) {
    document_plan(self, &(edit){plan_array, "Array", .selects = true, .activity = "Repeating",
                                .request = layout, .request_size = sizeof *layout});
}
