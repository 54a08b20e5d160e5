/* Lists, body by body, the forces of the coming step. */
#include "dynamics/registry.h"
#include "dynamics/workers.h"
#include "forces/kind.h"
#include "readout.h"

static void rank_forces(dynamics *dynamics) {
    dynamics->ranking.count = 0;
    for (uint32_t slot = 0; slot < dynamics->model->forces.count; slot++) {
        const force *force = &dynamics->model->forces.items[slot];
        uint32_t body = force->id ? membership_of(dynamics, force->part).body : NONE;
        if (body != NONE && body_is_dynamic(body_at(dynamics, body)))
            *ARRAY_ADD(dynamics->heap, dynamics->ranking) =
                (rank){body_at(dynamics, body)->id, force->id, force->part, slot};
    }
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
        body *body = body_at(dynamics, applied.body);
        const force *force = force_of(dynamics, &applied);
        body->forced |= force->function ||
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

/* A part may have been removed, or tied to others, since it was pushed. */
static void sum_pushes(dynamics *dynamics) {
    ARRAY_RESIZE(dynamics->heap, dynamics->push_rows, (size_t)dynamics->awake.count + 1);
    memset(dynamics->push_rows.items, 0, dynamics->push_rows.count * sizeof(push_row));
    FOR_EACH (push, dynamics->pushes) {
        membership held =
            membership_of(dynamics, world_slot(dynamics->world, CAIRN_PART, push->part));
        if (held.body == NONE || !is_awake(dynamics, held.body))
            continue;
        push_row *row = push_row_of(dynamics, held.body);
        row->count++;
        row->force = vec3_add(row->force, push->force);
        row->torque = vec3_add(row->torque, push->torque);
        if (body_at(dynamics, held.body)->compound)
            row->torque =
                vec3_add(row->torque, vec3_cross(member_centre(dynamics, held), push->force));
    }
}

void forces_begin_step(dynamics *dynamics) {
    if (dynamics->forces_stale)
        list_forces(dynamics);
    if (dynamics->pushes.count)
        sum_pushes(dynamics);
    FOR_EACH (applied, dynamics->applied_forces) {
        const force *force = force_of(dynamics, applied);
        if (force->function)
            applied->wrench = ask(dynamics, force);
    }
}

void forces_end_step(dynamics *dynamics) {
    dynamics->pushes.count = 0;
}
