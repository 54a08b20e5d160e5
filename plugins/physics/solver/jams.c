/* Finds the hard constraints that drive against something that cannot give.
 *
 * A jam shows as an error that projection can do nothing about. Each such error pulls on its
 * constraint's two ends like a spring, and bodies/drives.c stalls whichever drive those pulls
 * oppose.
 */
#include "dynamics/workers.h"
#include "joints/joints.h"
#include "solver/exact.h"

typedef struct wrench {
    vec3 force, torque;
} wrench;

/* A row is jammed if its error shrinks by less than a tenth of the least that counts. */
static wrench strain_of(const system_constraint *constraint) {
    wrench sum = {{0, 0, 0}, {0, 0, 0}};
    FOR_EACH_ROW(row, constraint) {
        double error = row_excess(row, row->ahead), before = row_excess(row, row->position);
        if (fabs(error) > JAMMED_ERROR && fabs(error) > fabs(before) - 0.1 * JAMMED_ERROR) {
            sum.force = vec3_sub_scaled(sum.force, row->force, (float)error);
            sum.torque = vec3_sub_scaled(sum.torque, row->torque, (float)error);
        }
    }
    return sum;
}

static void note_end(const solve *solve, worker *worker, membership held, dvec3 at, wrench strain,
                     float sign) {
    if (held.body == NONE || !is_awake(solve->dynamics, held.body) ||
        !body_has_drives(body_at(solve->dynamics, held.body)))
        return;
    *ARRAY_ADD(&worker->heap, worker->jams) =
        (jam){solve->group ? solve_body(solve, 1)->id : 0, held, at, vec3_scale(strain.force, sign),
              vec3_scale(strain.torque, sign)};
}

static void note_constraint(const solve *solve, worker *worker,
                            const system_constraint *constraint) {
    const dynamics *dynamics = solve->dynamics;
    wrench strain = strain_of(constraint);
    if (vec3_is_zero(strain.force) && vec3_is_zero(strain.torque))
        return;
    if (constraint->type == CONTACTS) {
        const pair *pair = pair_at(dynamics, constraint->source.slot);
        const contact *contact = constraint->source.item;
        dvec3 at = dvec3_offset(body_at(dynamics, pair->b)->position, contact->centre);
        note_end(solve, worker, (membership){pair->a, contact->member_a}, at, strain, -1);
        note_end(solve, worker, (membership){pair->b, contact->member_b}, at, strain, 1);
    } else if (((const joint *)constraint->source.item)->prescribed) {
        const struct constraint *held = constraint_at(dynamics, constraint->source.slot);
        dvec3 at = constraint_frame(dynamics, held->b, held->frame_b).position;
        note_end(solve, worker, membership_of(dynamics, held->a), at, strain, -1);
        note_end(solve, worker, membership_of(dynamics, held->b), at, strain, 1);
    }
}

void jams_note(const row_system *system, worker *worker) {
    if (!system->solve->slice.is_last)
        return;
    FOR_EACH (constraint, system->constraints) {
        note_constraint(system->solve, worker, constraint);
    }
}

/* Each is measured by itself, in a system that has no bodies. */
void jams_note_captives(dynamics *dynamics) {
    solve solve = {.dynamics = dynamics,
                   .slice = whole_step(dynamics, 1),
                   .substep_time = dynamics->step_time,
                   .substep_rate = 1 / dynamics->step_time};
    system_row rows[MOST_CONSTRAINT_ROWS];
    freedoms jacobian;
    FOR_EACH (slot, dynamics->captive_joints) {
        joint *joint = joint_at(dynamics, *slot);
        row_system system = {.solve = &solve, .rows.items = rows, .jacobians.items = &jacobian};
        system_constraint constraint = {.source = {joint, .slot = *slot, .kind = joint->kind},
                                        .type = JOINTS};
        constraint_measure(&system, &constraint);
        joint_measure_ahead(&system, &constraint);
        note_constraint(&solve, workers_own(dynamics), &constraint);
    }
}
