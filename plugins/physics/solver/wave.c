/* One wave of an impact, by Poisson's law: the rows that are hit are stopped, and then get their
 * restitution times that impulse again.
 *
 * Joints, and contacts that touch but are not hit, take part as supports. One with no restitution
 * is rigid, so a ball comes off a plate as it would off the floor. A perfectly elastic one is not
 * there: it is left closing, and is hit in the next wave, as in a Newton's cradle (Smith, Kaufman,
 * Vouga, Tamstorf and Grinspun, "Reflections on Simultaneous Impact", 2012). Between the two it is
 * compliant, so the outcome follows restitution smoothly.
 *
 * A wave is relaxed outward from the hits, only as far as it changes anything. If that does not
 * converge, Newton's method takes the whole island.
 */
#include "solver/impacts.h"

enum { MOST_SWEEPS = 24 };

/* Of the fastest hit: the speed by which a row may miss its rule. The substeps take up what a dead
 * hit leaves. A rebound keeps it, and one that is shared among points turns it into spin. */
#define DEAD_TOLERANCE 1.5e-2
#define REBOUND_TOLERANCE 4e-3
#define SHARED_REBOUND_TOLERANCE 5e-4
/* Newton's method is held to this share of that, which costs it little. */
#define NEWTON_SHARE 0.02

static impact_row *part_of(const impacts *impacts, const system_row *row) {
    return &impacts->rows.items[row - impacts->system.rows.items];
}

/* From rigid at zero to absent at one. */
static void soften(system_row *row, double share) {
    double firmness = (1 - share) * (1 - share);
    if (firmness > 0)
        row->compliance = row->response * share / firmness;
    else
        row->least = row->most = 0;
}

/* A hit that is under half as fast as the wave's fastest shades into a support, and is left to a
 * later wave; less so as it nears perfect elasticity, which only a whole reflection keeps.
 * Restitution fades out as a hit slows from twice the dead speed to that. */
static void aim_hit(const impacts *impacts, system_row *row, approach coming) {
    const solve *solve = impacts->system.solve;
    impact_row *part = part_of(impacts, row);
    double speed = fabs(coming.speed), slowest = slowest_hit(solve->dynamics, row->restitution);
    double lead = speed < impacts->fastest
                      ? dminimum(2 * (speed - slowest) / (impacts->fastest - slowest), 1)
                      : 1;
    double square = (double)row->restitution * row->restitution;
    lead += (1 - lead) * (square * square) * (square * square);
    double deferred = (1 - lead) * row->restitution;
    part->lag = coming.acceleration * (0.5 * solve->substep_time + impacts->time);
    part->restitution =
        lead * row->restitution * dclamp(speed / solve->dynamics->dead_speed - 1, 0, 1);
    *(coming.speed < 0 ? &row->slowest : &row->fastest) = deferred * coming.speed - part->lag;
    soften(row, deferred);
}

/* It may go on as it does, or close its gap within the tick. */
static void aim_support(const impacts *impacts, system_row *row, approach coming) {
    double speed = coming.speed, position = coming.position, rate = 1 / impacts_tick(impacts);
    row->slowest = dminimum(speed, -dmaximum(position - row->low - TOUCHING_GAP, 0) * rate);
    row->fastest = dmaximum(speed, dmaximum(row->high - position - TOUCHING_GAP, 0) * rate);
    soften(row, row->restitution);
}

static void aim_row(impacts *impacts, uint32_t index, system_row *row) {
    const system_constraint *constraint = &impacts->system.constraints.items[index];
    approach coming = row_approach(impacts, constraint, row);
    *part_of(impacts, row) = (impact_row){.before = coming.speed};
    row->impulse = 0;
    if (constraint->type == CONTACTS && row >= constraint->rows + constraint->point_count)
        return; /* friction */
    if (row->low == row->high || !row_is_bounded(row)) {
        /* A lock that kept the speed at which it is opening would do work, as a motor does. */
        row->slowest = row->fastest = row_is_bounded(row) ? 0 : coming.speed;
        return;
    }
    row->compliance = 0;
    row->slowest = row->least = -UNLIMITED;
    row->fastest = row->most = UNLIMITED;
    if (coming.time <= impacts->time + impacts_tick(impacts)) {
        aim_hit(impacts, row, coming);
        float *fastest = &impacts->system.constraints.items[index].approach;
        *fastest = maximum(*fastest, (float)fabs(coming.speed));
    } else {
        aim_support(impacts, row, coming);
    }
}

/* Brings a constraint and its bodies into the wave. */
static system_constraint *enlist(impacts *impacts, uint32_t index) {
    system_constraint *constraint = impacts_reach(impacts, index);
    heap *heap = impacts->system.heap;
    if (impacts->constraints.items[index].wave == impacts->now.wave)
        return constraint;
    impacts->constraints.items[index].wave = impacts->now.wave;
    *ARRAY_ADD(heap, impacts->wave_constraints) = index;
    for (uint32_t i = 0; i < constraint->body_count; i++) {
        impact_body *body = &impacts->bodies.items[constraint->bodies[i]];
        if (body->visit.wave == impacts->now.wave)
            continue;
        body->visit.wave = impacts->now.wave;
        body->compressed = constraint_body(&impacts->system, constraint, i)->velocity;
        *ARRAY_ADD(heap, impacts->wave_bodies) = constraint->bodies[i];
    }
    FOR_EACH_ROW(row, constraint) {
        aim_row(impacts, index, row);
    }
    return constraint;
}

/* The next sweep is of all the constraints of the bodies that the last one shook. */
static void list_next_sweep(impacts *impacts) {
    impacts->sweep_constraints.count = 0;
    FOR_EACH (index, impacts->shaken_bodies) {
        const impact_body *body = &impacts->bodies.items[*index];
        for (uint32_t at = body->first_incident; at < body[1].first_incident; at++) {
            uint32_t constraint = impacts->incident.items[at];
            if (impacts->constraints.items[constraint].sweep == impacts->now.sweep)
                continue;
            impacts->constraints.items[constraint].sweep = impacts->now.sweep;
            *ARRAY_ADD(impacts->system.heap, impacts->sweep_constraints) = constraint;
        }
    }
}

static void sweep(impacts *impacts) {
    impacts->now.sweep++;
    impacts->shaken_bodies.count = 0;
    FOR_EACH (index, impacts->sweep_constraints) {
        system_constraint *constraint = enlist(impacts, *index);
        if (!(constraint_relax(&impacts->system, constraint) > impacts->tolerance))
            continue;
        FOR_EACH_OF (body, constraint->bodies, constraint->body_count) {
            if (impacts->bodies.items[*body].visit.sweep != impacts->now.sweep)
                *ARRAY_ADD(impacts->system.heap, impacts->shaken_bodies) = *body;
            impacts->bodies.items[*body].visit.sweep = impacts->now.sweep;
        }
    }
    list_next_sweep(impacts);
}

static bool solve_whole(impacts *impacts) {
    row_system *system = &impacts->system;
    if (!(impacts->may_order = impacts->may_order && system_order(system)) ||
        system->work >= system->budget)
        return false;
    for (uint32_t index = 1; index < system->bodies.count; index++)
        impacts_load_body(impacts, index); /* in mid-step, one may have lost all its constraints */
    for (uint32_t index = 0; index < system->constraints.count; index++)
        enlist(impacts, index);
    return newton_solve(system, (newton_goal){.tolerance = NEWTON_SHARE * impacts->tolerance}) <=
           impacts->tolerance;
}

static void converge(impacts *impacts) {
    impacts->sweep_constraints.count = 0;
    FOR_EACH (index, impacts->wave_constraints) {
        *ARRAY_ADD(impacts->system.heap, impacts->sweep_constraints) = *index;
    }
    for (int sweeps = 0; sweeps < MOST_SWEEPS && impacts->sweep_constraints.count; sweeps++)
        sweep(impacts);
    if (impacts->sweep_constraints.count && !solve_whole(impacts))
        impacts->system.island->is_inexact = true;
}

/* Returns whether anything is to rebound. */
static bool aim_expansion(impacts *impacts) {
    row_system *system = &impacts->system;
    bool rebounds = false;
    FOR_EACH (index, impacts->wave_constraints) {
        const system_constraint *constraint = &system->constraints.items[*index];
        FOR_EACH_ROW(row, constraint) {
            impact_row *part = part_of(impacts, row);
            part->compressed_impulse = row->impulse;
            if (!(part->restitution > 0) || row->impulse == 0)
                continue;
            *(row->impulse > 0 ? &row->least : &row->most) = (1 + part->restitution) * row->impulse;
            rebounds = true;
        }
    }
    FOR_EACH (index, impacts->wave_bodies) {
        impacts->bodies.items[*index].compressed = system->bodies.items[*index].velocity;
    }
    return rebounds;
}

/* The share of the expansion that gives back no more than the compression took. Unequal
 * restitutions, or friction, could otherwise do so. An impulse's work is itself times its row's
 * mean speed, which counts a moving wall's or a motor's work as theirs to give. */
static double affordable_share(const impacts *impacts) {
    const row_system *system = &impacts->system;
    double constant = 0, linear = 0, square = 0; /* twice the work, in powers of the share */
    FOR_EACH (index, impacts->wave_constraints) {
        const system_constraint *constraint = &system->constraints.items[*index];
        FOR_EACH_ROW(row, constraint) {
            const impact_row *part = part_of(impacts, row);
            double compressed = row->imposed;
            for (uint32_t i = 0; i < constraint->body_count; i++)
                compressed += freedoms_dot(
                    &row->jacobian[i], &impacts->bodies.items[constraint->bodies[i]].compressed);
            double speeds = part->before + compressed + 2 * part->lag;
            double faster = row_speed(system, constraint, row) - compressed;
            double harder = row->impulse - part->compressed_impulse;
            constant += part->compressed_impulse * speeds;
            linear += part->compressed_impulse * faster + harder * speeds;
            square += harder * faster;
        }
    }
    if (!(constant + linear + square > 0))
        return 1;
    if (!(constant < 0))
        return 0;
    return -2 * constant / (linear + sqrt(linear * linear - 4 * square * constant));
}

static void shorten_expansion(impacts *impacts, double share) {
    FOR_EACH (index, impacts->wave_constraints) {
        FOR_EACH_ROW(row, &impacts->system.constraints.items[*index]) {
            row->impulse +=
                (1 - share) * (part_of(impacts, row)->compressed_impulse - row->impulse);
        }
    }
    FOR_EACH (index, impacts->wave_bodies) {
        freedoms *velocity = &impacts->system.bodies.items[*index].velocity;
        freedoms back = impacts->bodies.items[*index].compressed;
        freedoms_add_scaled(&back, velocity, -1);
        freedoms_add_scaled(velocity, &back, 1 - share);
    }
}

/* Each body keeps its place at the present time, as its velocity changes. */
static void conclude(impacts *impacts) {
    FOR_EACH (index, impacts->wave_constraints) {
        constraint_tally(&impacts->system.constraints.items[*index]);
    }
    FOR_EACH (index, impacts->wave_bodies) {
        impact_body *own = &impacts->bodies.items[*index];
        system_body *body = &impacts->system.bodies.items[*index];
        freedoms_add_scaled(&body->free, &body->velocity, -1);
        freedoms_add_scaled(&own->head_start, &body->free, impacts->time);
        body->free = body->velocity;
        if (!own->has_moved)
            *ARRAY_ADD(impacts->system.heap, impacts->moved_bodies) = *index;
        own->has_moved = true;
    }
}

static uint32_t count_rebounds(const impacts *impacts) {
    uint32_t count = 0;
    FOR_EACH (index, impacts->wave_constraints) {
        FOR_EACH_ROW(row, &impacts->system.constraints.items[*index]) {
            count += part_of(impacts, row)->restitution > 0;
        }
    }
    return count;
}

void wave_run(impacts *impacts, const slot_list *hit_constraints, double fastest) {
    impacts->now.wave++;
    impacts->wave_constraints.count = impacts->wave_bodies.count = 0;
    impacts->fastest = fastest;
    FOR_EACH (index, *hit_constraints) {
        enlist(impacts, *index);
    }
    uint32_t rebounds = count_rebounds(impacts);
    impacts->tolerance = fastest * (rebounds > 1 ? SHARED_REBOUND_TOLERANCE
                                    : rebounds   ? REBOUND_TOLERANCE
                                                 : DEAD_TOLERANCE);
    converge(impacts);
    if (aim_expansion(impacts)) {
        converge(impacts);
        double share = affordable_share(impacts);
        if (share < 1)
            shorten_expansion(impacts, share);
    }
    conclude(impacts);
}
