/* Solves all of an island's contact points at once, while a blow passes through it.
 *
 * Iteration would pass it on a little at a time, so a light body under a heavy one, or a pile,
 * would act as a spring: its load would bounce, and squirt it out. Friction is left to iteration.
 */
#include "core/precise.h"
#include "dynamics/workers.h"
#include "lanes/contact_batch.h"
#include "solver/direct.h"

enum { MOST_POINTS = MOST_SQUEEZED_CONTACTS * MANIFOLD_POINTS };

/* Every point gives as if this share of the island's mass were all that it moved, so that four
 * points on one face share their load. */
#define POINT_GIVE 0.001

typedef struct squeezed_point {
    const contact_batch *contact;
    point_lanes *point;
    uint32_t bodies[2];
} squeezed_point;

/* The same rule as the iteration's. */
static void start_row(const solve *solve, const squeezed_point *at, uint32_t index, link_pass pass,
                      direct_row *row) {
    const point_lanes *point = at->point;
    twist_pair pair = gather_pair(solve, at->contact, false);
    softness soft = at->bodies[0] ? solve->contact : solve->footing;
    bool presses = pass == SOLVE && point->separation <= 0;
    row->speed =
        parting_speed(at->contact, &pair) + turning_speed(at->contact, index, &pair, false);
    row->slowest = presses
                       ? minimum(-point->separation * soft.rate, solve->dynamics->tuning.push_speed)
                       : -maximum(point->separation, 0) * solve->substep_rate;
    if (pass == REBOUND)
        row->slowest = point->mass > 0 ? point->goal : -UNLIMITED;
    row->give = presses && point->mass > 0 ? soft.give / point->mass : 0;
    row->fastest = row->most = UNLIMITED;
    row->least = 0;
    row->direction = at->contact->normal;
    row->held = pass == REBOUND ? point->rebound : point->impulse;
    row->state = row->held > 0 && row->slowest > -NO_POINT ? ROW_AT_SLOWEST : ROW_SLACK;
    row->change = row->state == ROW_SLACK ? -row->held : 0;
}

static uint32_t list_points(const solve *solve, link_pass pass, squeezed_point *points,
                            direct_row *rows) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < solve->group->colourings[CONTACT_LINKS].span_count; i++) {
        link_batch batch = solve_batch(solve, CONTACT_LINKS, i);
        contact_batch *contact = batch.lanes;
        for (uint32_t k = 0; k < contact->point_count; k++, count++) {
            points[count] =
                (squeezed_point){contact, &contact->points[k], {batch.links->a, batch.links->b}};
            start_row(solve, &points[count], k, pass, &rows[count]);
            rows[count].first = 0;
            rows[count].start = (size_t)count * (count + 1) / 2;
        }
    }
    return count;
}

/* What a unit impulse at the point does to one of its two bodies. In doubles, because a heavy
 * body shows only in the last digits of its light neighbour's entries. */
static void respond(const squeezed_point *at, int side, dvec3 *velocity, dvec3 *spin) {
    const wide_mass *mass = side ? &at->contact->mass_b : &at->contact->mass_a;
    const symmetric3 *m = &mass->inverse_inertia;
    double sign = side ? 1 : -1;
    dvec3 arm = dvec3_scale(vec3_widen(side ? at->point->arm_b : at->point->arm_a), sign);
    *velocity = dvec3_scale(vec3_widen(at->contact->normal), sign * mass->inverse_mass);
    *spin = dsymmetric3_apply((dsymmetric3){m->xx, m->yy, m->zz, m->xy, m->xz, m->yz}, arm);
}

static void fill_row(const squeezed_point *points, uint32_t row, double *entries) {
    for (uint32_t column = 0; column <= row; column++)
        entries[column] = 0;
    for (int side = 0; side < 2; side++) {
        uint32_t body = points[row].bodies[side];
        dvec3 velocity, spin;
        respond(&points[row], side, &velocity, &spin);
        for (const squeezed_point *other = points; body && other <= points + row; other++) {
            bool is_b = other->bodies[1] == body;
            if (!is_b && other->bodies[0] != body)
                continue;
            vec3 arm = is_b ? other->point->arm_b : other->point->arm_a;
            double speed = dvec3_dot(vec3_widen(other->contact->normal), velocity) +
                           dvec3_dot(vec3_widen(arm), spin);
            entries[other - points] += is_b ? speed : -speed;
        }
    }
}

static void keep_impulse(point_lanes *point, link_pass pass, float impulse) {
    if (pass == REBOUND) {
        point->total += impulse - point->rebound;
        point->rebound = impulse;
    } else {
        point->impulse = impulse;
    }
}

/* Summed first: on a light body they all but cancel. */
static void apply_changes(const solve *solve, link_pass pass, const squeezed_point *points,
                          const direct_row *rows, uint32_t count) {
    dvec3 velocities[MOST_SQUEEZED_CONTACTS + 2] = {0}, spins[MOST_SQUEEZED_CONTACTS + 2] = {0};
    for (uint32_t i = 0; i < count; i++) {
        double change = rows[i].change;
        keep_impulse(points[i].point, pass, maximum((float)(rows[i].held + change), 0));
        for (int side = 0; side < 2; side++) {
            uint32_t body = points[i].bodies[side];
            dvec3 velocity, spin;
            respond(&points[i], side, &velocity, &spin);
            velocities[body] = dvec3_add_scaled(velocities[body], velocity, change);
            spins[body] = dvec3_add_scaled(spins[body], spin, change);
        }
    }
    for (uint32_t body = 1; body <= solve->group->bodies.count; body++) {
        velocity_row *row = &solve->velocities[body];
        row->velocity = vec3_add(row->velocity, dvec3_narrow(velocities[body]));
        row->spin = vec3_add(row->spin, dvec3_narrow(spins[body]));
    }
}

void squeeze_solve(const solve *solve, worker *worker, link_pass pass) {
    squeezed_point points[MOST_POINTS];
    skyline matrix = {
        .rows = worker_scratch(worker, &worker->machine_memory, MOST_POINTS * sizeof(direct_row))};
    uint32_t count = list_points(solve, pass, points, matrix.rows);
    matrix.count = count;
    skyline_lay_out(&matrix, worker, (size_t)count * (count + 1) / 2);
    for (uint32_t i = 0; i < count; i++)
        fill_row(points, i, matrix.entries + matrix.rows[i].start);
    if (skyline_solve(&matrix, POINT_GIVE / solve_island(solve, 1)->mass, 0))
        apply_changes(solve, pass, points, matrix.rows, count);
}
