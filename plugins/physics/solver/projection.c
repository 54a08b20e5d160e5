/* Undoes drift and overlap by the least displacement, weighed by mass, and gives nothing any speed.
 *
 * The velocities leave every error as they find it. So their equations agree even in a redundant
 * loop whose parts do not quite fit, and its forces are the real ones. Here the same rows are
 * solved again, with the displacement over the substep's time in place of the velocity.
 */
#include "solver/exact.h"

/* m or rad: errors are left until one of them is this large. It is a hundred roundings. */
#define JOINT_SLOP 1e-5
/* Of the thinner inner radius, and at most the gap at which parts touch. */
#define CONTACT_SLOP 2e-3
/* Radians: beyond this the rows no longer say where a turn leads. */
#define LONGEST_PROJECTED_TURN 0.1

enum { MOST_HALVINGS = 4 };

static double slop_of(const row_system *system, const system_constraint *constraint) {
    if (constraint->type == JOINTS)
        return JOINT_SLOP;
    const inertia_row *inertias = system->solve->inertias;
    float thinner = minimum(inertias[constraint->source.a].inner_radius,
                            inertias[constraint->source.b].inner_radius);
    return dclamp(CONTACT_SLOP * thinner, JOINT_SLOP, TOUCHING_GAP);
}

/* Also finds where the contacts' points will end. */
static bool has_drifted(const row_system *system) {
    bool has_drifted = false;
    FOR_EACH (constraint, system->constraints) {
        double slop = slop_of(system, constraint);
        FOR_EACH_OF (point, constraint->rows, constraint->point_count) {
            point->ahead = point->position +
                           row_speed(system, constraint, point) * system->solve->substep_time;
        }
        FOR_EACH_ROW(row, constraint) {
            has_drifted |= fabs(row_excess(row, row->ahead)) > slop;
        }
    }
    return has_drifted;
}

/* A motor holds its place, as far as its force lets it. Friction and springs take no part. */
static void aim_row(const system_constraint *constraint, system_row *row, double fastest,
                    double rate) {
    bool is_motor = constraint->type == JOINTS && !row_is_bounded(row) && row->compliance == 0 &&
                    row->least < row->most;
    row->imposed = row->compliance = row->impulse = row->friction = 0;
    if (is_motor) {
        row->slowest = row->fastest = 0;
        return;
    }
    row->slowest = dminimum((row->low - row->ahead) * rate, fastest);
    row->fastest = dmaximum((row->high - row->ahead) * rate, -fastest);
    row->most = row_is_bounded(row) ? UNLIMITED : 0;
    row->least = -row->most;
}

static void aim(row_system *system) {
    const solve *solve = system->solve;
    for (uint32_t index = 1; index < system->bodies.count; index++)
        system->bodies.items[index].velocity = system->bodies.items[index].free = (freedoms){{0}};
    FOR_EACH (constraint, system->constraints) {
        double fastest =
            constraint->type == JOINTS ? FASTEST_CORRECTION : solve->dynamics->tuning.push_speed;
        FOR_EACH_ROW(row, constraint) {
            aim_row(constraint, row, fastest, solve->substep_rate);
        }
    }
}

static double longest_turn(const row_system *system) {
    double square = 0;
    for (uint32_t index = 1; index < system->bodies.count; index++) {
        dvec3 spin = angular_part(&system->bodies.items[index].velocity);
        square = dmaximum(square, dvec3_dot(spin, spin));
    }
    return sqrt(square) * system->solve->substep_time;
}

/* The sum of the squared errors, with the contacts' points moved on for `time`. */
static double error_after(const row_system *system, double time) {
    double sum = 0;
    FOR_EACH (constraint, system->constraints) {
        FOR_EACH_ROW(row, constraint) {
            bool is_point = row < constraint->rows + constraint->point_count;
            double error = row_excess(
                row, row->ahead +
                         (is_point && time > 0 ? time * row_speed(system, constraint, row) : 0));
            sum += error * error;
        }
    }
    return sum;
}

/* For how long the displacement can be followed. Near a dead centre the rows promise too much. */
static double choose_time(row_system *system) {
    double before = error_after(system, 0), time = system->solve->substep_time;
    time /= dmaximum(longest_turn(system) / LONGEST_PROJECTED_TURN, 1);
    for (int halving = 0; halving <= MOST_HALVINGS; halving++, time /= 2) {
        exact_look_ahead(system, time);
        if (error_after(system, time) < before)
            return time;
    }
    exact_look_ahead(system, 0);
    return 0;
}

void projection_apply(exact *exact) {
    row_system *system = &exact->system;
    if (!has_drifted(system))
        return;
    aim(system);
    exact_converge(exact,
                   (newton_goal){.tolerance = 0.1 * JOINT_SLOP * system->solve->substep_rate});
    double time = choose_time(system);
    if (time == 0)
        return;
    FOR_EACH (constraint, system->constraints) {
        FOR_EACH_OF (point, constraint->rows, constraint->point_count) {
            point->ahead += time * row_speed(system, constraint, point);
        }
    }
    for (uint32_t index = 1; index < system->bodies.count; index++)
        system_displace(system, index, &system->bodies.items[index].velocity, time);
    system->solve->was_displaced = true;
}
