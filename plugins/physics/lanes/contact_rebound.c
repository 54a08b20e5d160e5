/* The contacts' passes in a rebound: see solver/rebound.c.
 *
 * A point that was hit has a goal above zero. One that takes no part is given no mass, so that no
 * pass pushes it.
 */
#include "lanes/contact_batch.h"

/* The goal of a point that is to carry nothing. */
#define LET_GO (-NO_POINT)

INLINE wide faded_restitution(const solve *solve, const contact_batch *batch, wide approach) {
    return batch->restitution *
           wide_clamp(approach * (1 / solve->dynamics->dead_speed) - 1.0f, ZERO, splat(1));
}

/* The speed at which a point leaves. The hit's own speed is found from energy, since the point was
 * stopped somewhere within the step; and velocities lag positions by half a substep. */
INLINE wide rebound_speed(const solve *solve, const contact_batch *batch,
                          const point_lanes *point) {
    vec3 gravity = solve->dynamics->model->settings.gravity;
    wide pull = choose(above(batch->mass_a.inverse_mass, ZERO), ZERO,
                       -wide_vec3_dot(batch->normal, splat_vec3(gravity)));
    wide lag = pull * (0.5f * solve->substep_time), before = point->approach + lag;
    wide fall = point->first_separation - point->separation;
    wide speed = wide_sqrt(wide_max(before * before + (pull + pull) * fall, ZERO));
    wide rebound = faded_restitution(solve, batch, point->approach) * speed;
    return choose(both(above(point->total, ZERO), above(rebound, ZERO)),
                  wide_max(rebound + lag, splat(TINY)), ZERO);
}

INLINE wide_mask lanes_hit(const contact_batch *batch) {
    wide fastest = ZERO;
    for (uint32_t i = 0; i < batch->point_count; i++)
        fastest = wide_max(fastest, batch->points[i].goal);
    return above(fastest, ZERO);
}

/* Returns a bit for each lane that was hit. */
INLINE unsigned aim(const solve *solve, contact_batch *batch, bool braced) {
    for (point_lanes *point = batch->points; point < batch->points + batch->point_count; point++) {
        point->goal = rebound_speed(solve, batch, point);
        point->rebound = ZERO;
        wide_mask hit = above(point->goal, ZERO);
        wide_mask touches =
            above(wide_max(point->total, splat(TOUCHING_GAP) - point->separation), ZERO);
        point->mass = choose(braced ? touches : hit, point->mass, ZERO);
        point->impulse = choose(hit, ZERO, point->impulse);
    }
    wide_mask hit = lanes_hit(batch);
    batch->slide_impulse = choose_vec3(hit, ZERO3, batch->slide_impulse);
    return mask_bits(hit);
}

void FOR_WIDTH(aim_contacts)(solve *solve, worker *worker, uint32_t first, uint32_t end) {
    (void)worker;
    bool braced = solve->group->rebound != REBOUND_LONE;
    for (uint32_t index = first; index < end; index++) {
        contact_batch *batch = solve_batch(solve, CONTACT_LINKS, index).lanes;
        bool is_hit = (braced || batch->bounces) && aim(solve, batch, braced);
        batch->bounces = braced || is_hit;
        if (is_hit)
            solve_note_bounce(solve);
    }
}

/* A lane that was hit has no friction to warm start, so it sums the rebound's in that place. */
INLINE void grip(const solve *solve, contact_batch *batch, twist_pair *pair, wide load,
                 bool footing) {
    wide_mask hit = lanes_hit(batch);
    wide_vec3 kept = choose_vec3(hit, ZERO3, batch->slide_impulse);
    batch->slide_impulse = choose_vec3(hit, batch->slide_impulse, ZERO3);
    resist_sliding(pair, batch, choose(hit, batch->friction * load, ZERO), footing);
    batch->slide_impulse = solve->last_round ? kept : choose_vec3(hit, batch->slide_impulse, kept);
}

INLINE void rebound(const solve *solve, contact_batch *batch, bool footing) {
    normal_pass pass = begin_pass(solve, batch, footing);
    wide load = ZERO;
    for (uint32_t i = 0; i < batch->point_count; i++) {
        point_lanes *point = &batch->points[i];
        wide_mask hit = above(point->goal, ZERO);
        wide speed = (pass.parting - point->goal) + turning_speed(batch, i, &pass.pair, footing);
        wide impulse = wide_max(point->rebound - point->mass * speed, ZERO);
        if (solve->stage == GUESS_HITS)
            impulse =
                choose(hit, faded_restitution(solve, batch, point->approach) * point->total, ZERO);
        if (solve->stage == HOLD_HITS)
            impulse = choose(hit, point->rebound, impulse);
        wide change = impulse - point->rebound;
        push_point(&pass, batch, point, change, footing);
        point->rebound = impulse;
        point->total = point->total + change;
        load = load + impulse;
    }
    end_pass(&pass, batch, footing);
    if (solve->grips)
        grip(solve, batch, &pass.pair, load, footing);
    scatter_pair(solve, batch, &pass.pair, footing);
}

void FOR_WIDTH(rebound_contacts)(solve *solve, worker *worker, uint32_t first, uint32_t end) {
    (void)worker;
    for (uint32_t index = first; index < end; index++) {
        contact_batch *batch = solve_batch(solve, CONTACT_LINKS, index).lanes;
        if (batch->bounces && batch->footing)
            rebound(solve, batch, true);
        else if (batch->bounces)
            rebound(solve, batch, false);
    }
}

/* Between two loose bodies, and lively. */
INLINE wide_mask relays(const contact_batch *batch) {
    return both(above(batch->mass_a.inverse_mass, ZERO),
                above(batch->restitution, splat(nextafterf(LIVELY, 0))));
}

/* Every point may give back all that it took in this step, and a relay that was not hit has to. */
void FOR_WIDTH(release_contacts)(solve *solve, worker *worker, uint32_t first, uint32_t end) {
    (void)worker;
    for (uint32_t index = first; index < end; index++) {
        contact_batch *batch = solve_batch(solve, CONTACT_LINKS, index).lanes;
        for (uint32_t i = 0; i < batch->point_count; i++) {
            point_lanes *point = &batch->points[i];
            point->rebound = point->total;
            point->goal = choose(above(point->goal, ZERO), point->goal,
                                 choose(relays(batch), splat(LET_GO), ZERO));
        }
    }
}

/* Aims the next wave, at the points that are closing now. One that is parting holds nothing up. */
void FOR_WIDTH(relay_contacts)(solve *solve, worker *worker, uint32_t first, uint32_t end) {
    (void)worker;
    wide slow = splat(solve->dynamics->dead_speed);
    for (uint32_t index = first; index < end; index++) {
        contact_batch *batch = solve_batch(solve, CONTACT_LINKS, index).lanes;
        twist_pair pair = gather_pair(solve, batch, false);
        wide parting = parting_speed(batch, &pair);
        for (uint32_t i = 0; i < batch->point_count; i++) {
            point_lanes *point = &batch->points[i];
            wide approach = -(parting + turning_speed(batch, i, &pair, false));
            wide_mask hit = both(above(point->mass, ZERO), above(approach, slow));
            wide idle = choose(relays(batch), splat(LET_GO),
                               choose(above(-approach, slow), splat(LET_GO), ZERO));
            point->goal = choose(hit, faded_restitution(solve, batch, approach) * approach, idle);
            point->approach = choose(hit, wide_max(point->approach, approach), point->approach);
            point->rebound = ZERO;
            if (mask_bits(hit))
                solve_note_bounce(solve);
        }
    }
}
