/* Bodies in a snapshot. Once the model is as it was, so are the bodies' slots and members. */
#include "snapshots/tape.h"

static roster_list moving_parts(dynamics *dynamics) {
    return roster_read(dynamics->heap, &dynamics->model->moving_parts);
}

static bool is_anchored(const dynamics *dynamics, uint32_t part) {
    return body_at(dynamics, membership_of(dynamics, part).body)->motion_type == MOTION_STATIC;
}

void tape_anchored_parts(tape *tape) {
    dynamics *dynamics = tape->dynamics;
    if (!tape->restores) {
        roster_list parts = moving_parts(dynamics);
        FOR_EACH (entry, parts) {
            if (!is_anchored(dynamics, entry->slot))
                continue;
            tape_number(tape, entry->slot);
            TAPE(tape, part_at(dynamics, entry->slot)->motion);
        }
        tape_number(tape, NONE);
        return;
    }
    for (uint32_t slot; (slot = tape_number(tape, NONE)) != NONE;) {
        part_motion *motion = &part_at(dynamics, slot)->motion;
        const char *kept = tape_next(tape, sizeof *motion);
        /* It may have been freed meanwhile, and tied again where it had fallen to. */
        if (memcmp(&motion->pose, kept, sizeof motion->pose) != 0) { // NOLINT: its bits count
            dynamics_release_part(dynamics->world, slot);
            dynamics->world->static_revision++;
        }
        memcpy(motion, kept, sizeof *motion);
    }
}

void tape_tree(tape *tape, tree *tree) {
    uint32_t count = tape_number(tape, tree->nodes.count);
    char *nodes = tape_next(tape, count * (size_t)TREE_NODE_SIZE);
    if (tape->restores)
        tree_take_nodes(tape->dynamics->heap, tree, nodes, count);
    else if (count)
        memcpy(nodes, tree->nodes.items, count * (size_t)TREE_NODE_SIZE);
    TAPE(tape, tree->leaf_count);
    TAPE(tape, tree->wear);
    TAPE(tape, tree->too_deep);
}

static void tape_compound(tape *tape, compound *compound) {
    TAPE_ARRAY(tape, compound->members);
    TAPE_ARRAY(tape, compound->segments);
    tape_tree(tape, &compound->tree);
    tape_copy(tape, &compound->centre,
              offsetof(struct compound, workload) - offsetof(struct compound, centre));
}

static inline void tape_body(tape *tape, uint32_t slot) {
    dynamics *dynamics = tape->dynamics;
    body *body = body_at(dynamics, slot);
    compound *compound = body->compound;
    TAPE(tape, *body);
    TAPE(tape, dynamics->floor_parts.items[slot]);
    if (tape->restores) {
        body->compound = compound;
        body->first_force = NONE; /* until the forces are listed again */
        body->forced = false;
        dynamics->awake_places.items[slot] = 0; /* until that list is tidied */
    }
    if (compound)
        tape_compound(tape, compound);
    for (uint32_t i = 0; !body->has_moved && i < body_member_count(body); i++)
        TAPE(tape, member_part(dynamics, body, i)->motion);
}

void tape_bodies(tape *tape) {
    dynamics *dynamics = tape->dynamics;
    if (tape->restores) {
        for (uint32_t slot; (slot = tape_number(tape, NONE)) != NONE;)
            tape_body(tape, slot);
        return;
    }
    roster_list parts = moving_parts(dynamics);
    FOR_EACH (entry, parts) {
        const body *body = body_at(dynamics, entry->slot);
        if (body->id && body->motion_type != MOTION_STATIC)
            tape_body(tape, tape_number(tape, entry->slot));
    }
    tape_number(tape, NONE);
}
