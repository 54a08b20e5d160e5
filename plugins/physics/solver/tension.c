/* Keeps a machine stable under any tension.
 *
 * Tension makes a light link vibrate sideways far faster than a substep can follow, and that is
 * what breaks chains in other solvers. Here the island takes the substeps that the vibration needs;
 * and whatever is still too fast is slowed, in this solve alone. That is the "geometric stiffness"
 * of Tournier et al. (2015): dampers across a rod or rope, and for a link's turning, inertia that
 * it is lent, lumped as by Andrews et al. (2017).
 */
#include "solver/direct.h"

/* Radians a substep, squared. Inertia is lent down to one, and lent again if a solve ends past
 * this, beyond which the vibration would grow. */
#define UNSTABLE 3.0f
/* Of a body's mass: the sway that a line may be left, so that two of them make one radian. */
#define FREE_SWAY 0.25f

float machine_joint_force(const workspace *work, const direct_joint *joint) {
    vec3 force = {0};
    for (uint32_t i = 0; i < joint->row_count; i++) {
        const direct_row *row = &work->matrix.rows[joint->first_row + i];
        force = vec3_add_scaled(force, row->direction, *row->force);
    }
    return vec3_length(force);
}

void tension_measure(const workspace *work) {
    float time = work->solve->substep_time;
    for (uint32_t i = 0; i < work->body_count; i++) {
        work->bodies[work->body_list[i]].turning_stiffness = vec3_all(0);
        work->bodies[work->body_list[i]].swaying_stiffness = 0;
        work->bodies[work->body_list[i]].undamped_stiffness = 0;
    }
    for (direct_joint *joint = work->joints; joint < work->joints + work->machine->count; joint++) {
        float pull = machine_joint_force(work, joint) * time * time;
        joint->sway = joint->length > 0 ? pull / maximum(joint->length, SMALLEST_MACHINE) : 0;
        for (int end = 0; end < 2; end++) {
            machine_body *body = &work->bodies[joint->bodies[end]];
            if (!joint->bodies[end])
                continue;
            vec3 squares = vec3_squared_levers(quat_unrotate(body->axes, joint->anchors[end]));
            vec3 levers = {sqrtf(squares.x), sqrtf(squares.y), sqrtf(squares.z)};
            body->turning_stiffness = vec3_add_scaled(body->turning_stiffness, levers, pull);
            body->swaying_stiffness += 2 * joint->sway;
            body->undamped_stiffness += 2 * (joint->sway - joint->damped_sway);
        }
    }
}

/* Radians a substep, squared. */
static float fastest_vibration(const machine_body *body, vec3 inverse_moments, float swaying) {
    vec3 turning = vec3_multiply(body->turning_stiffness, inverse_moments);
    return maximum(maximum(turning.x, turning.y), maximum(turning.z, swaying * body->inverse_mass));
}

static float lend(float inverse, float stiffness) {
    return inverse * stiffness > 1 ? 1 / stiffness : inverse;
}

static void lend_inertia(const workspace *work) {
    for (uint32_t i = 0; i < work->body_count; i++) {
        machine_body *body = &work->bodies[work->body_list[i]];
        vec3 inverse = body->inverse_moments, stiffness = body->turning_stiffness;
        body->inverse_moments = (vec3){lend(inverse.x, stiffness.x), lend(inverse.y, stiffness.y),
                                       lend(inverse.z, stiffness.z)};
        body->inverse_inertia = symmetric3_from_principal(body->axes, body->inverse_moments);
    }
}

static void add_braking(const workspace *work, double share) {
    for (direct_row *row = work->matrix.rows; row < work->matrix.rows + work->matrix.count; row++)
        for (const row_term *term = row->terms; term < row->terms + row->term_count; term++)
            row->speed += share * vec3_dot(term->angular, work->bodies[term->body].braking);
}

/* Inertia that is lent brings no momentum with it, or it would bring energy too. */
static void brake_spins(const workspace *work) {
    add_braking(work, -1);
    for (const uint32_t *index = work->body_list; index < work->body_list + work->body_count;
         index++) {
        machine_body *body = &work->bodies[*index];
        vec3 own = solve_body(work->solve, *index)->inverse_inertia, lent = body->inverse_moments;
        if (own.x == 0)
            continue;
        vec3 spin = quat_unrotate(body->axes, work->solve->velocities[*index].spin);
        vec3 kept = vec3_multiply(spin, (vec3){lent.x / own.x, lent.y / own.y, lent.z / own.z});
        body->braking = quat_rotate(body->axes, vec3_sub(kept, spin));
    }
    add_braking(work, 1);
}

static void damp_sway(const workspace *work) {
    for (direct_joint *joint = work->joints; joint < work->joints + work->machine->count; joint++) {
        float lightest = 0;
        for (int end = 0; end < 2; end++)
            if (joint->bodies[end])
                lightest = maximum(lightest, work->bodies[joint->bodies[end]].inverse_mass);
        if (!(joint->sway - FREE_SWAY / lightest > joint->damped_sway))
            continue;
        joint->damped_sway = joint->sway - FREE_SWAY / lightest;
        for (uint32_t i = 1; i <= SWAY_ROWS; i++) {
            direct_row *row = &work->matrix.rows[joint->first_row + i];
            row->give = 1.0 / joint->damped_sway;
            row->least = -UNLIMITED;
            row->most = UNLIMITED;
            row->state = ROW_AT_SLOWEST;
        }
    }
}

bool tension_is_stable(const workspace *work) {
    for (uint32_t i = 0; i < work->body_count; i++) {
        const machine_body *body = &work->bodies[work->body_list[i]];
        if (fastest_vibration(body, body->inverse_moments, body->undamped_stiffness) > UNSTABLE)
            return false;
    }
    return true;
}

void tension_steady(const workspace *work, bool relaxing) {
    lend_inertia(work);
    if (!relaxing)
        brake_spins(work);
    damp_sway(work);
}

void tension_ask_for_substeps(const workspace *work) {
    const solve *solve = work->solve;
    for (uint32_t i = 0; i < work->body_count; i++) {
        const body *body = solve_body(solve, work->body_list[i]);
        const machine_body *own = &work->bodies[work->body_list[i]];
        float square = fastest_vibration(own, body->inverse_inertia, own->swaying_stiffness);
        substeps_follow(solve, work->body_list[i], sqrtf(square) * solve->substep_rate);
    }
}
