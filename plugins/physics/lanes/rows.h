/* Moves the solver's rows in and out of lanes. */
#ifndef PHYSICS_LANES_ROWS_H
#define PHYSICS_LANES_ROWS_H

#include "lanes/wide.h"
#include "solver/effort.h"
#include "solver/solve.h"

typedef struct wide_twist {
    wide_vec3 velocity, spin;
} wide_twist;

typedef struct wide_motion {
    wide_vec3 shift;
    wide_quat turn;
    wide leverage;
} wide_motion;

/* A body for each lane, as its rows' offset in bytes. A spare lane has body 0. */
typedef struct lane_bodies {
    uint32_t offsets[LANES];
} lane_bodies;

INLINE wide wide_load(const float each[LANES]) {
    wide loaded;
    memcpy(&loaded, each, sizeof loaded);
    return loaded;
}

INLINE void lanes_of_constraints(const solver_constraint *constraints, uint32_t count,
                                 lane_bodies *a, lane_bodies *b) {
    for (uint32_t lane = 0; lane < LANES; lane++) {
        a->offsets[lane] = lane < count ? constraints[lane].a * sizeof(velocity_row) : 0;
        b->offsets[lane] = lane < count ? constraints[lane].b * sizeof(velocity_row) : 0;
    }
}

INLINE void gather_rows(const void *rows, const lane_bodies *bodies, wide columns[ROW_FLOATS]) {
    const void *records[LANES];
    UNROLL for (int lane = 0; lane < LANES; lane++) records[lane] =
        (const char *)rows + bodies->offsets[lane];
    gather(records, 0, columns);
}

INLINE wide_twist gather_twist(const solve *solve, const lane_bodies *bodies) {
    wide columns[ROW_FLOATS];
    gather_rows(solve->velocities, bodies, columns);
    return (wide_twist){vec3_in(columns), vec3_in(columns + 4)};
}

INLINE wide_motion gather_motion_from(const motion_row *motions, const lane_bodies *bodies) {
    wide columns[ROW_FLOATS];
    gather_rows(motions, bodies, columns);
    return (wide_motion){vec3_in(columns), quat_in(columns + 4), columns[3]};
}

INLINE wide_motion gather_motion(const solve *solve, const lane_bodies *bodies) {
    return gather_motion_from(solve->motions, bodies);
}

INLINE wide_mass gather_mass(const solve *solve, const lane_bodies *bodies) {
    wide c[ROW_FLOATS];
    gather_rows(solve->inertias, bodies, c);
    return (wide_mass){{c[0], c[1], c[2], c[3], c[4], c[5]}, c[6], c[7]};
}

INLINE void scatter_twist_to(void *const records[LANES], wide_twist twist) {
    wide_vec3 v = twist.velocity, w = twist.spin;
    scatter(records, 0, (wide[ROW_FLOATS]){v.x, v.y, v.z, v.z, w.x, w.y, w.z, w.z});
}

/* Body 0 is shared by every thread, so it is never written. */
INLINE void scatter_twist(const solve *solve, const lane_bodies *bodies, wide_twist twist) {
    velocity_row nowhere;
    void *records[LANES];
    UNROLL for (int lane = 0; lane < LANES; lane++) {
        uint32_t offset = bodies->offsets[lane];
        records[lane] = __builtin_expect_with_probability(offset != 0, 1, 0.5)
                            ? (void *)((char *)solve->velocities + offset)
                            : &nowhere;
    }
    scatter_twist_to(records, twist);
}

INLINE wide_vec3 wide_twist_at(wide_twist twist, wide_vec3 lever) {
    return wide_vec3_add(twist.velocity, wide_vec3_cross(twist.spin, lever));
}

/* A constraint's impulse pushes its b forward, and its a back. */
INLINE void push_forward(wide_twist *twist, const wide_mass *mass, wide_vec3 linear,
                         wide_vec3 angular) {
    twist->velocity = wide_vec3_add_scaled(twist->velocity, linear, mass->inverse_mass);
    twist->spin = wide_vec3_add(twist->spin, wide_symmetric3_apply(mass->inverse_inertia, angular));
}

INLINE void push_back(wide_twist *twist, const wide_mass *mass, wide_vec3 linear,
                      wide_vec3 angular) {
    twist->velocity = wide_vec3_sub_scaled(twist->velocity, linear, mass->inverse_mass);
    twist->spin = wide_vec3_sub(twist->spin, wide_symmetric3_apply(mass->inverse_inertia, angular));
}

/* Those whose islands the impact stage has just moved. */
INLINE wide_mask displaced_lanes(const solve *solve, constraint_batch batch) {
    float flags[LANES] = {0};
    for (uint32_t lane = 0; lane < batch.count; lane++)
        flags[lane] = constraint_island(solve, &batch.constraints[lane])->is_displaced;
    return above(wide_load(flags), ZERO);
}

/* Reports each lane's error to its island. */
INLINE void note_errors(const solve *solve, constraint_class type, uint32_t batch, wide errors) {
    unsigned notable = ~mask_bits(above(splat(NEGLIGIBLE_ERROR), errors));
    constraint_batch constraints = solve_batch(solve, type, batch);
    if (!(notable & ((1u << constraints.count) - 1)))
        return;
    float each[LANES];
    memcpy(each, &errors, sizeof each);
    for (uint32_t lane = 0; lane < constraints.count; lane++)
        if (notable >> lane & 1)
            island_note_error(constraint_island(solve, &constraints.constraints[lane]), type,
                              each[lane]);
}

extern const body_kernels FOR_WIDTH(body_kernels);
extern const constraint_kernels FOR_WIDTH(contact_kernels), FOR_WIDTH(joint_kernels);
extern const articulation_kernels FOR_WIDTH(articulation_kernels);

#endif
