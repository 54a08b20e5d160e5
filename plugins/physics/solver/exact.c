/* One substep of SHAKE (Ryckaert, Ciccotti and Berendsen, 1977). Impulses act along the rows as the
 * substep begins, and are those that leave each joint as closed at its end as it was. So momentum
 * is kept, and energy does not drift, however the joints curve. */
#include "solver/exact.h"

/* A change of a row's curvature is worth another round if it is over this share of it, and over so
 * many m/s or rad/s. */
#define LEAST_BEND 1e-4
#define CURVATURE_TOLERANCE 2e-3
/* Radians a substep, squared. Tension is steadied down to one as a substep begins, and again if
 * the solve takes it past this: at four, the vibration would grow. */
#define UNSTABLE_VIBRATION 3.0
/* m/s or rad/s: rules that are missed by this much cannot all be met, as in a jam. */
#define HOPELESS_MISS 0.01
/* Beyond so many substeps, vibration is slowed instead of followed, unless that drains energy. */
#define MOST_TAUT_SUBSTEPS 16.0

/* A change of friction's bounds moves the curvature too, which is no sign that it will not settle.
 */
enum { MOST_SETBACKS = 2 };

#define FOR_EACH_BODY(index, system) \
    for (uint32_t(index) = 1; (index) < (system)->bodies.count; (index)++)

void exact_measure(exact *exact) {
    row_system *system = &exact->system;
    system_drop_rows(system);
    FOR_EACH_BODY(index, system) {
        system_load_body(system, index);
    }
    FOR_EACH (constraint, system->constraints) {
        constraint_measure(system, constraint);
        FOR_EACH_OF (point, constraint->rows, constraint->point_count) {
            constraint->approach =
                maximum(constraint->approach, (float)-row_speed(system, constraint, point));
        }
    }
}

void exact_apply_impulses(exact *exact, double share) {
    row_system *system = &exact->system;
    FOR_EACH_BODY(index, system) {
        system_load_velocity(system, index);
    }
    FOR_EACH (constraint, system->constraints) {
        FOR_EACH_ROW(row, constraint) {
            row_push(system, constraint, row, share * row->impulse);
        }
    }
    FOR_EACH_BODY(index, system) {
        system_store_velocity(system, index);
    }
}

/* Makes each followed row's speed the mean rate of its position over the substep. Returns the
 * greatest change of that which bears on an impulse. */
static double follow_curvature(row_system *system) {
    double worst = 0;
    FOR_EACH_BODY(index, system) {
        system->bodies.items[index].stride = system->bodies.items[index].velocity;
    }
    exact_look_ahead(system, 0);
    FOR_EACH (constraint, system->constraints) {
        for (system_row *row = constraint->rows;
             constraint->type == JOINTS && row < constraint->rows + constraint->row_count; row++) {
            if (row->is_rate)
                continue;
            double rate = (row->ahead - row->position) * system->solve->substep_rate;
            double change = rate - row_speed(system, constraint, row);
            row->imposed += change;
            row->curvature += change;
            bool bears = row->impulse != 0 || rate < row->slowest || rate > row->fastest;
            if (bears && !(fabs(change) <= CURVATURE_TOLERANCE * fabs(row->curvature)))
                worst = fabs(change) < worst ? worst : fabs(change);
        }
    }
    return worst;
}

static bool is_settled(const exact *exact) {
    return exact->last_bend <= HOPELESS_MISS && exact->setbacks <= MOST_SETBACKS;
}

static enum newton_change revise(void *context) {
    exact *exact = context;
    if (exact->setbacks > MOST_SETBACKS)
        return NOTHING_CHANGED;
    if (tension_steady(&exact->system, UNSTABLE_VIBRATION)) {
        exact->is_steadied = true;
        return MATRIX_CHANGED;
    }
    double bend = exact->ignores_curvature ? 0 : follow_curvature(&exact->system);
    exact->setbacks += !(bend < exact->last_bend || bend <= LEAST_BEND);
    exact->last_bend = bend;
    if (exact->is_steadied && !exact->has_centred_dampers && is_settled(exact)) {
        tension_centre_dampers(&exact->system);
        exact->has_centred_dampers = true;
        return SPEEDS_CHANGED;
    }
    return bend <= LEAST_BEND ? NOTHING_CHANGED : SPEEDS_CHANGED;
}

/* Returns the greatest speed by which a rule is still missed. */
static double solve_velocities(exact *exact, bool ignores_curvature) {
    row_system *system = &exact->system;
    FOR_EACH_BODY(index, system) {
        system_load_velocity(system, index);
    }
    exact->last_bend = INFINITY;
    exact->setbacks = 0;
    exact->ignores_curvature = ignores_curvature;
    exact->has_centred_dampers = false;
    exact->is_steadied = exact->is_ordered && tension_steady(system, 1);
    if (!ignores_curvature)
        follow_curvature(system);
    return exact_converge(exact, (newton_goal){SPEED_TOLERANCE, revise, exact});
}

/* Each of these is one where the substep is just short enough, and falls with its square. */
static void judge(exact *exact, bool is_met) {
    row_system *system = &exact->system;
    const solve *solve = system->solve;
    double spin_square = 0, share = solve->dynamics->step_time * solve->substep_rate;
    FOR_EACH (constraint, system->constraints) {
        for (uint32_t i = 0; constraint->type == JOINTS && i < constraint->body_count; i++) {
            dvec3 spin = angular_part(&constraint_body(system, constraint, i)->velocity);
            spin_square = dmaximum(spin_square, dvec3_dot(spin, spin));
        }
    }
    double turn = solve->substep_time / LONGEST_TURN, spare = MOST_TAUT_SUBSTEPS / share;
    energy_errors energy =
        exact->is_ordered && is_met ? energy_judge(exact) : (energy_errors){0, 0};
    double strain = dminimum(dmaximum(tension_vibration(system), exact->ignores_curvature ? 2 : 0),
                             dmaximum(0.99 * spare * spare, energy.drain));
    island *island = system->island;
    island_note_error(island, JOINTS, (float)dmaximum(spin_square * turn * turn, strain));
    island->is_inexact |= !is_met;
    exact->surge = dmaximum(exact->surge, energy.surge);
}

void exact_solve(exact *exact) {
    row_system *system = &exact->system;
    double miss = solve_velocities(exact, false);
    /* Curvature that does not settle has no solution nearby: the substep is too long, or the
     * machine is jammed. Rows that are taken as straight always have one, and only lose energy. */
    if (exact->is_ordered && !is_settled(exact)) {
        exact->dropped_work = surge_work(system);
        exact_measure(exact);
        miss = solve_velocities(exact, true);
    }
    bool is_met = miss <= HOPELESS_MISS;
    judge(exact, is_met);
    bool recoils = exact->is_steadied && recoil_apply(system);

    /* Impulses that could not meet their rules would only grow from substep to substep. */
    FOR_EACH (constraint, system->constraints) {
        constraint_tally(constraint);
        FOR_EACH_ROW(row, constraint) {
            constraint->impulses[row->slot] = is_met || !exact->is_ordered ? row->impulse : 0;
        }
    }
    FOR_EACH_BODY(index, system) {
        system->bodies.items[index].stride = system->bodies.items[index].velocity;
        system_store_velocity(system, index);
    }
    if (exact->ignores_curvature || !is_met || recoils)
        exact_look_ahead(system, 0);
    projection_apply(exact);
}

void exact_keep(const exact *exact, worker *worker) {
    FOR_EACH (constraint, exact->system.constraints) {
        if (constraint->type == CONTACTS)
            contact_keep(&exact->system, constraint, worker);
        else
            joint_keep(&exact->system, constraint);
    }
    jams_note(&exact->system, worker);
}
