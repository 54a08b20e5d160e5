#include "tools/array_copies.h"

#include "document/carry.h"
#include "tools/array_bridges.h"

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

static bool plan_array(draft *plan, cairn_error *error) {
    const array_layout *layout = plan->request;
    family members = family_of(plan->sim, plan->memory, &plan->chosen);
    fragment unit;
    if (!fragment_gather(&unit, plan->memory, plan->sim, &members, FRAGMENT_JOINED, error))
        return false;
    unit.objects[ITEM_RESOURCE] = EMPTY_LIST; /* the world has them, and the copies share them */
    if (!check_size(&unit, layout, error))
        return false;

    byte_buffer bridges = array_find_bridges(plan, &unit, layout);
    array_piers piers = array_piers_start(plan, &unit);
    for (size_t index = 1; index < array_count(layout) && !plan->memory->failed; index++) {
        dtransform motion = array_motion(layout, array_place_at(layout, index));
        fragment copy = unit;
        fragment_move(&copy, motion);
        move_outer_ends(plan->sim, &copy, motion);
        fragment_insert(&copy, plan);
        array_piers_add(&piers, &copy);
    }
    if (plan->memory->failed)
        return error_out_of_memory(error);
    array_draft_bridges(plan, layout, &bridges, &piers);
    return true;
}

void document_array(document *self, const array_layout *layout) {
    document_plan(self, &(edit){plan_array, "Array", .selects = true, .activity = "Repeating",
                                .request = layout, .request_size = sizeof *layout});
}
