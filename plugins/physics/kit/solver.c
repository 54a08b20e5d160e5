/* The life of the solver's own world, and when it is told of changes. */
#include "kit/kit.h"

#include "model/objects.h"

static void add_body(dynamics *dynamics, body *body) {
    if (!body || body->is_in_solver)
        return;
    if (SOLVER->add_body && !SOLVER->add_body(dynamics->solver, &body->shown))
        world_run_out_of_memory(dynamics->world);
    body->is_in_solver = true;
}

void solver_update(dynamics *dynamics) {
    cairn_world *world = dynamics->world;
    dynamics_prepare(world);
    bool is_new = !dynamics->is_solver_open;
    if (is_new && SOLVER->open && !(dynamics->solver = SOLVER->open(world->heap.host)))
        world_run_out_of_memory(world);
    dynamics->is_solver_open = true;

    roster_list bodies = roster_read(dynamics->heap, &dynamics->new_bodies),
                joints = roster_read(dynamics->heap, &dynamics->new_joints);
    if (is_new) {
        bodies = objects_in_order(world, CAIRN_PART);
        joints = objects_in_order(world, CAIRN_CONSTRAINT);
    }
    FOR_EACH (entry, bodies)
        if (part_at(dynamics, entry->slot)->id == entry->id)
            add_body(dynamics, body_of(dynamics, entry->slot));
    FOR_EACH (entry, joints)
        if (constraint_at(dynamics, entry->slot)->id == entry->id)
            joint_add(dynamics, entry->slot);
    dynamics->new_bodies.sorted.count = dynamics->new_joints.sorted.count = 0;
}

void solver_close(dynamics *dynamics) {
    if (!dynamics->is_solver_open)
        return;
    joints_remove_all(dynamics);
    for (uint32_t slot = dynamics->parts.count; slot-- > 0;) {
        body *body = body_of(dynamics, slot);
        if (!body || !body->is_in_solver)
            continue;
        if (SOLVER->remove_body)
            SOLVER->remove_body(dynamics->solver, &body->shown);
        body->is_in_solver = false;
    }
    if (SOLVER->close)
        SOLVER->close(dynamics->solver);
    dynamics->is_solver_open = false;
}

void dynamics_commit(cairn_world *world) {
    if (world->dynamics->has_solver_stepped)
        solver_update(world->dynamics);
}

/* The kit puts nothing off, so it need not know of a body that grows. */

void dynamics_expect_tie(cairn_world *world, uint32_t a, uint32_t b) {
    (void)world, (void)a, (void)b;
}

void dynamics_commit_growth(cairn_world *world) {
    dynamics_commit(world);
}

void dynamics_catch_up(cairn_world *world) {
    (void)world;
}
