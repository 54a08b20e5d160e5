/* From constraints to joints, and back. */
#ifndef PHYSICS_JOINTS_JOINTS_H
#define PHYSICS_JOINTS_JOINTS_H

#include "dynamics/state.h"

static inline joint *joint_at(const dynamics *dynamics, uint32_t slot) {
    return &dynamics->joints.items[slot];
}

static inline double within_a_turn(double angle) {
    return angle - 2 * PI * floor(angle / (2 * PI) + 0.5);
}

/* Adds impulses to the step's mean load. [any worker] */
static inline void joint_add_load(const dynamics *dynamics, joint *joint, vec3 linear,
                                  vec3 angular) {
    float rate = 1 / dynamics->step_time;
    joint->force = usable_vector(vec3_add_scaled(joint->force, linear, rate));
    joint->torque = usable_vector(vec3_add_scaled(joint->torque, angular, rate));
}

/* joint.c */

/* Asks for the constraint's joint to be made again at the next joints_refresh(). */
void joint_touch(dynamics *dynamics, uint32_t slot);
void joints_refresh(dynamics *dynamics);
/* The dynamic bodies that it acts on; one may come twice. Returns how many. */
uint32_t joint_bodies(const dynamics *dynamics, uint32_t slot, uint32_t bodies[MOST_JOINT_BODIES]);
/* Breaks the joints that the step overloaded. */
void joints_break(dynamics *dynamics);

/* readout.c */

/* One of the constraint's two frames, in the world. */
pose constraint_frame(const dynamics *dynamics, uint32_t part, pose frame);

/* active.c */

/* Lists the awake joints. */
void joints_list_active(dynamics *dynamics);

/* winches.c */

void winches_turn(dynamics *dynamics);

#endif
