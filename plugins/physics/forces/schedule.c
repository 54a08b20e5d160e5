/* Lists, body by body, the forces of the coming step. */
#include "dynamics/registry.h"
#include "dynamics/workers.h"
#include "forces/kind.h"
#include "readout.h"

/* Pushes follow a body's forces, whose ids are all below this. */
#define FIRST_PUSH ((uint64_t)1 << 63)

static void consider(dynamics *dynamics, uint32_t part, uint64_t order, uint32_t index) {
    uint32_t body = membership_of(dynamics, part).body;
    if (body != NONE && body_is_dynamic(body_at(dynamics, body)))
        *ARRAY_ADD(dynamics->heap, dynamics->ranking) =
            (rank){body_at(dynamics, body)->id, order, part, index};
}

static void rank_forces(dynamics *dynamics) {
    dynamics->ranking.count = 0;
    for (uint32_t slot = 0; slot < dynamics->model->forces.count; slot++) {
        const force *force = &dynamics->model->forces.items[slot];
        if (force->id && force->part != NONE)
            consider(dynamics, force->part, force->id, slot);
    }
    for (uint32_t i = 0; i < dynamics->pushes.count; i++)
        consider(dynamics, world_slot(dynamics->world, CAIRN_PART, dynamics->pushes.items[i].part),
                 FIRST_PUSH + i, i);
    ranking_sort(&dynamics->ranking);
}

static void list_forces(dynamics *dynamics) {
    FOR_EACH (old, dynamics->applied_forces) {
        body *body = body_at(dynamics, old->body);
        body->first_force = NONE;
        body->forced = false;
    }
    dynamics->applied_forces.count = 0;
    waters_list(dynamics);
    rank_forces(dynamics);
    FOR_EACH (entry, dynamics->ranking) {
        applied_force applied = {.body = membership_of(dynamics, entry->slot).body,
                                 .part = entry->slot,
                                 .force = entry->other};
        if (entry->second >= FIRST_PUSH) {
            const push *push = &dynamics->pushes.items[entry->other];
            applied.force = NONE;
            applied.wrench = (cairn_wrench){{push->force.x, push->force.y, push->force.z},
                                            {push->torque.x, push->torque.y, push->torque.z}};
        }
        body *body = body_at(dynamics, applied.body);
        const force *force = force_of(dynamics, &applied);
        body->forced |= !force || force->function ||
                        (force_kind_of(force)->propels && force_kind_of(force)->propels(force));
        if (body->first_force == NONE)
            body->first_force = dynamics->applied_forces.count;
        *ARRAY_ADD(dynamics->heap, dynamics->applied_forces) = applied;
    }
    dynamics->forces_stale = false;
    dynamics->plan.stale = true;
}

static cairn_wrench ask(dynamics *dynamics, const force *custom) {
    const registered_function *found = registry_find(dynamics, custom->function);
    if (!found || !found->force)
        return (cairn_wrench){{0}, {0}};
    cairn_part_state state = readout_part_state(dynamics->world, custom->part);
    cairn_wrench wrench =
        found->force(found->context, model_time_at(dynamics->model, dynamics->model->step), &state,
                     custom->parameters, custom->parameter_count);
    bool is_finite = true;
    for (int i = 0; i < 3; i++)
        is_finite &= isfinite(wrench.force[i]) && isfinite(wrench.torque[i]);
    if (is_finite)
        return wrench;
    worker *worker = workers_own(dynamics);
    *ARRAY_ADD(&worker->heap, worker->unsound_bodies) = membership_of(dynamics, custom->part).body;
    return (cairn_wrench){{0}, {0}};
}

void forces_begin_step(dynamics *dynamics) {
    if (dynamics->forces_stale || dynamics->pushes.count)
        list_forces(dynamics);
    FOR_EACH (applied, dynamics->applied_forces) {
        const force *force = force_of(dynamics, applied);
        if (force && force->function)
            applied->wrench = ask(dynamics, force);
    }
}

void forces_end_step(dynamics *dynamics) {
    dynamics->forces_stale |= dynamics->pushes.count > 0;
    dynamics->pushes.count = 0;
}
