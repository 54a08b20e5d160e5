/* Moves apart what was built overlapping, without giving it speed.
 *
 * A contact's spring would do it too, but in a tangle the relaxing pass cannot take back all that
 * the springs gave. So before the substeps, a solve of its own moves the bodies and leaves their
 * velocities alone; and what overlap remains is hidden from the springs for this step.
 */
#include "lanes/contact_batch.h"

/* Of the thinner inner radius, but at least so many metres: the most that is undone in a step. */
#define LONGEST_DEPENETRATION 0.25f
#define SHORTEST_DEPENETRATION 2e-3f

INLINE wide thinner_radius(const contact_batch *batch) {
    return wide_min(batch->mass_a.inner_radius, batch->mass_b.inner_radius);
}

/* What a separation would be, but for the sag that the point's load accounts for. */
INLINE wide unloaded(const solve *solve, const contact_batch *batch, const point_lanes *point,
                     wide separation) {
    wide sag = choose(above(batch->mass_a.inverse_mass, ZERO),
                      splat(solve->contact.compliance / solve->contact.rate),
                      splat(solve->static_contact.compliance / solve->static_contact.rate));
    return separation + sag * point->impulse * reciprocal(point->mass);
}

/* One round. Here the solve's velocities are displacements, and `total` holds what caused them. */
void FOR_WIDTH(depenetrate_contacts)(solve *solve, worker *worker, uint32_t first, uint32_t end) {
    (void)worker;
    wide furthest = splat(solve->dynamics->tuning.push_speed * solve->dynamics->step_time);
    for (uint32_t index = first; index < end; index++) {
        contact_batch *batch = solve_batch(solve, CONTACTS, index).lanes;
        wide most = wide_min(furthest, wide_max(thinner_radius(batch) * LONGEST_DEPENETRATION,
                                                splat(SHORTEST_DEPENETRATION)));
        normal_pass pass = begin_pass(solve, batch, false);
        for (point_lanes *point = batch->points; point < batch->points + batch->point_count;
             point++) {
            wide gap = wide_max(unloaded(solve, batch, point, point->separation), -most) +
                       pass.parting +
                       (wide_vec3_dot(point->arm_b, pass.pair.b.spin) -
                        wide_vec3_dot(point->arm_a, pass.pair.a.spin));
            wide push = wide_max(point->total - point->mass * gap, ZERO);
            push_point(&pass, batch, point, push - point->total, false);
            point->total = push;
        }
        end_pass(&pass, batch, false);
        scatter_pair(solve, batch, &pass.pair, false);
    }
}

/* Once the bodies have moved. Returns a bit for each lane that was still overlapping. */
INLINE unsigned hide_overlap(const solve *solve, contact_batch *batch) {
    wide_motion a = gather_motion(solve, &batch->a), b = gather_motion(solve, &batch->b);
    wide shift = wide_vec3_dot(batch->normal, wide_vec3_sub(b.shift, a.shift)), deepest = ZERO;
    for (point_lanes *point = batch->points; point < batch->points + batch->point_count; point++) {
        deepest = wide_min(deepest, unloaded(solve, batch, point, point->separation));
        wide now = point->separation + (shift + turning_gap(point, a.turn, b.turn, false));
        wide excess = wide_min(unloaded(solve, batch, point, now), ZERO);
        point->first_separation = point->first_separation - excess;
        point->separation = now - excess;
        point->total = ZERO;
    }
    return mask_bits(above(-deepest, thinner_radius(batch) * SLIGHT_OVERLAP + TOUCHING_GAP));
}

void FOR_WIDTH(hide_overlaps)(solve *solve, worker *worker, uint32_t first, uint32_t end) {
    (void)worker;
    for (uint32_t index = first; index < end; index++) {
        constraint_batch batch = solve_batch(solve, CONTACTS, index);
        unsigned overlapping = hide_overlap(solve, batch.lanes);
        for (uint32_t lane = 0; lane < batch.count; lane++)
            if (overlapping >> lane & 1)
                atomic_store_explicit(&solve_island(solve, batch.constraints[lane].b)->overlaps,
                                      true, memory_order_relaxed);
    }
}

/* After the substeps: brings back what was hidden, so that the true separations are stored. */
void FOR_WIDTH(restore_overlaps)(solve *solve, worker *worker, uint32_t first, uint32_t end) {
    (void)worker;
    for (uint32_t index = first; index < end; index++) {
        constraint_batch constraints = solve_batch(solve, CONTACTS, index);
        contact_batch *batch = constraints.lanes;
        wide found[ROW_FLOATS];
        gather_stored_points(constraints, found);
        for (uint32_t i = 0; i < batch->point_count; i++) {
            point_lanes *point = &batch->points[i];
            point->separation = found[i] + (point->separation - point->first_separation);
            point->first_separation = found[i];
        }
    }
}
