/* Finds the hard constraints that drive against something that cannot give.
 *
 * A jam shows as an error that projection can do nothing about. Each such error pulls on its link's
 * two ends like a spring, and bodies/drives.c stalls whichever drive those pulls oppose.
 */
#include "dynamics/workers.h"
#include "joints/joints.h"
#include "solver/exact.h"

typedef struct wrench {
    vec3 force, torque;
} wrench;

/* A row is jammed if its error shrinks by less than a tenth of the least that counts. */
static wrench strain_of(const system_link *link) {
    wrench sum = {{0, 0, 0}, {0, 0, 0}};
    FOR_EACH_ROW(row, link) {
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

static void note_link(const solve *solve, worker *worker, const system_link *link) {
    const dynamics *dynamics = solve->dynamics;
    wrench strain = strain_of(link);
    if (vec3_is_zero(strain.force) && vec3_is_zero(strain.torque))
        return;
    if (link->type == CONTACT_LINKS) {
        const pair *pair = pair_at(dynamics, link->source.slot);
        const contact *contact = link->source.item;
        dvec3 at = dvec3_offset(body_at(dynamics, pair->b)->position, contact->centre);
        note_end(solve, worker, (membership){pair->a, contact->member_a}, at, strain, -1);
        note_end(solve, worker, (membership){pair->b, contact->member_b}, at, strain, 1);
    } else if (((const joint *)link->source.item)->prescribed) {
        const constraint *constraint = constraint_at(dynamics, link->source.slot);
        dvec3 at = constraint_frame(dynamics, constraint->b, constraint->frame_b).position;
        note_end(solve, worker, membership_of(dynamics, constraint->a), at, strain, -1);
        note_end(solve, worker, membership_of(dynamics, constraint->b), at, strain, 1);
    }
}

void jams_note(const row_system *system, worker *worker) {
    if (!system->solve->slice.is_last)
        return;
    FOR_EACH (link, system->links) {
        note_link(system->solve, worker, link);
    }
}

/* Each is measured by itself, in a system that has no bodies. */
void jams_note_captives(dynamics *dynamics) {
    solve solve = {.dynamics = dynamics,
                   .slice = whole_step(dynamics, 1),
                   .substep_time = dynamics->step_time,
                   .substep_rate = 1 / dynamics->step_time};
    system_row rows[MOST_LINK_ROWS];
    freedoms jacobian;
    FOR_EACH (slot, dynamics->captive_joints) {
        joint *joint = joint_at(dynamics, *slot);
        row_system system = {.solve = &solve, .rows.items = rows, .jacobians.items = &jacobian};
        system_link link = {.source = {joint, .slot = *slot, .kind = joint->kind},
                            .type = JOINT_LINKS};
        link_measure(&system, &link);
        joint_measure_ahead(&system, &link);
        note_link(&solve, workers_own(dynamics), &link);
    }
}
