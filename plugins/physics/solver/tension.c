/* Keeps a machine stable under any tension.
 *
 * Tension makes a light link vibrate sideways far faster than a substep can follow, and that is
 * what breaks chains in other solvers. An island takes more substeps for it, up to a point. What is
 * still too fast is taken implicitly, and so damped. That is the geometric stiffness of Tournier et
 * al. (2015): dampers across a rod or rope, and for a body's turning, inertia that it is lent,
 * lumped as by Andrews et al. (2017). Stiffnesses here are times the substep's square, and so in
 * kilograms or kg m².
 *
 * Those dampers would also brake whatever whirls or swings as a whole. So the solve is repeated
 * with them set against the motion that it first found. A mode that they slow by a small share is
 * then slowed by the square of it, and one that they stop is still stopped; none is sped up.
 */
#include "solver/exact.h"

/* The second solve halves a strong damper's effect, so each is this many times what is needed. */
#define SURPLUS 2.0

static dvec3 pull_of(const system_constraint *constraint, double time) {
    dvec3 impulse = {0, 0, 0};
    FOR_EACH_ROW(row, constraint) {
        impulse = dvec3_add_scaled(impulse, vec3_widen(row->force), row->impulse);
    }
    return dvec3_scale(impulse, time);
}

/* A torque whose axis swings as its bodies turn is a stiffness too. */
static void add_bending(const row_system *system, const system_constraint *constraint) {
    FOR_EACH_ROW(row, constraint) {
        for (uint32_t i = 0; !vec3_is_zero(row->bend) && i < constraint->body_count; i++) {
            system_body *body = constraint_body(system, constraint, i);
            dvec3 own = dquat_unrotate(body->axes, vec3_widen(row->bend));
            body->turning_stiffness = dvec3_add_scaled(
                body->turning_stiffness, (dvec3){fabs(own.x), fabs(own.y), fabs(own.z)},
                fabs(row->impulse) * system->solve->substep_time);
        }
    }
}

static double lightest_inverse_mass(const row_system *system, const system_constraint *constraint) {
    return dmaximum(constraint_body(system, constraint, 0)->inverse_mass,
                    constraint_body(system, constraint, constraint->body_count - 1)->inverse_mass);
}

/* A contact that presses toward a body's centre is no stiffness, but a real instability. */
static void sum_turning_stiffness(row_system *system) {
    for (uint32_t index = 1; index < system->bodies.count; index++)
        system->bodies.items[index].turning_stiffness = (dvec3){0, 0, 0};
    FOR_EACH (constraint, system->constraints) {
        add_bending(system, constraint);
        dvec3 pull = pull_of(constraint, system->solve->substep_time);
        double strength = dvec3_length(pull);
        for (uint32_t i = 0; strength > 0 && i < constraint->body_count && i < 2; i++) {
            system_body *body = constraint_body(system, constraint, i);
            double outward = dvec3_dot(pull, constraint->levers[i]);
            outward = system_solve_index(system, constraint->bodies[i]) == constraint->source.b
                          ? outward
                          : -outward;
            if (constraint->type == CONTACTS && !(outward > 0))
                continue;
            dvec3 lever = dquat_unrotate(body->axes, constraint->levers[i]);
            dvec3 square = dvec3_multiply(lever, lever);
            dvec3 reach = {sqrt(square.y + square.z), sqrt(square.z + square.x),
                           sqrt(square.x + square.y)};
            body->turning_stiffness = dvec3_add_scaled(
                body->turning_stiffness, reach,
                constraint->type == CONTACTS ? outward / dvec3_length(lever) : strength);
        }
    }
}

static double sway_of(const row_system *system, const system_constraint *constraint) {
    return fabs(constraint->rows->impulse) * system->solve->substep_time / constraint->length;
}

/* Lent inertia brings no momentum with it, or it would bring energy too. */
static bool lend(double stiffness, double inverse_moment, double allowed, double *lent,
                 double *free_spin) {
    if (!(stiffness * inverse_moment > allowed * (1 + *lent / SURPLUS * inverse_moment)))
        return false;
    double own = 1 / inverse_moment, more = SURPLUS * (stiffness - own);
    *free_spin *= (own + *lent) / (own + more);
    *lent = more;
    return true;
}

static bool steady_body(system_body *body, double allowed) {
    dvec3 stiffness = body->turning_stiffness, inverse = body->inverse_moments;
    dvec3 *lent = &body->lent_moments, spin = dquat_unrotate(body->axes, angular_part(&body->free));
    bool x = lend(stiffness.x, inverse.x, allowed, &lent->x, &spin.x);
    bool y = lend(stiffness.y, inverse.y, allowed, &lent->y, &spin.y);
    bool z = lend(stiffness.z, inverse.z, allowed, &lent->z, &spin.z);
    if (x || y || z)
        body->free = freedoms_of(linear_part(&body->free), dquat_rotate(body->axes, spin));
    freedoms_drop(&body->free, body->locks);
    return x || y || z;
}

static system_row *sway_rows(const system_constraint *constraint) {
    return constraint->rows + constraint->row_count - SWAY_ROWS;
}

static bool steady_line(const row_system *system, const system_constraint *constraint,
                        double allowed) {
    system_row *rows = sway_rows(constraint);
    double free = FREE_SWAY / lightest_inverse_mass(system, constraint),
           sway = sway_of(system, constraint);
    if (!(sway > allowed * (free + (rows->compliance > 0 ? 1 / (SURPLUS * rows->compliance) : 0))))
        return false;
    FOR_EACH_OF (row, rows, SWAY_ROWS) {
        row->compliance = 1 / (SURPLUS * (sway - free));
        row->least = -UNLIMITED;
        row->most = UNLIMITED;
    }
    return true;
}

bool tension_steady(row_system *system, double allowed) {
    bool has_changed = false;
    sum_turning_stiffness(system);
    for (uint32_t index = 1; index < system->bodies.count; index++)
        has_changed |= steady_body(&system->bodies.items[index], allowed);
    FOR_EACH (constraint, system->constraints) {
        if (constraint->length > 0)
            has_changed |= steady_line(system, constraint, allowed);
    }
    return has_changed;
}

static bool has_borrowed(const system_body *body) {
    return body->lent_moments.x + body->lent_moments.y + body->lent_moments.z > 0;
}

static bool is_damped(const system_constraint *constraint) {
    return constraint->length > 0 && sway_rows(constraint)->compliance > 0;
}

static dvec3 own_spin(const system_body *body) {
    return dquat_unrotate(body->axes, angular_part(&body->velocity));
}

static void centre_body_dampers(system_body *body) {
    dvec3 lent = body->lent_moments, inverse = body->inverse_moments;
    body->lent_momentum = dvec3_multiply(lent, own_spin(body));
    dvec3 share = {inverse.x / (1 + lent.x * inverse.x), inverse.y / (1 + lent.y * inverse.y),
                   inverse.z / (1 + lent.z * inverse.z)};
    dvec3 more = dquat_rotate(body->axes, dvec3_multiply(body->lent_momentum, share));
    body->free = freedoms_of(linear_part(&body->free), dvec3_add(angular_part(&body->free), more));
    freedoms_drop(&body->free, body->locks);
}

void tension_centre_dampers(row_system *system) {
    for (uint32_t index = 1; index < system->bodies.count; index++)
        if (has_borrowed(&system->bodies.items[index]))
            centre_body_dampers(&system->bodies.items[index]);
    FOR_EACH (constraint, system->constraints) {
        for (uint32_t i = 0; is_damped(constraint) && i < SWAY_ROWS; i++) {
            system_row *row = &sway_rows(constraint)[i];
            row->slowest = row->fastest = row_speed(system, constraint, row);
        }
    }
}

double tension_vibration(const row_system *system) {
    double fastest = 0;
    for (uint32_t index = 1; index < system->bodies.count; index++) {
        const system_body *body = &system->bodies.items[index];
        dvec3 each = dvec3_multiply(body->turning_stiffness, body->inverse_moments);
        fastest = dmaximum(dmaximum(fastest, each.x), dmaximum(each.y, each.z));
    }
    FOR_EACH (constraint, system->constraints) {
        if (constraint->length > 0)
            fastest = dmaximum(fastest, sway_of(system, constraint) *
                                            lightest_inverse_mass(system, constraint) / FREE_SWAY);
    }
    return fastest;
}

double tension_loss(const row_system *system) {
    double loss = 0;
    for (uint32_t index = 1; index < system->bodies.count; index++) {
        const system_body *body = &system->bodies.items[index];
        if (!has_borrowed(body))
            continue;
        dvec3 spin = own_spin(body);
        loss += dvec3_dot(spin,
                          dvec3_sub(dvec3_multiply(body->lent_moments, spin), body->lent_momentum));
    }
    FOR_EACH (constraint, system->constraints) {
        for (uint32_t i = 0; is_damped(constraint) && i < SWAY_ROWS; i++) {
            const system_row *row = &sway_rows(constraint)[i];
            loss += row->impulse * (row->compliance * row->impulse - row->slowest);
        }
    }
    return fabs(loss);
}
