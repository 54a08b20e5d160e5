/* From constraints to joints, and back. */
#ifndef PHYSICS_JOINTS_JOINTS_H
#define PHYSICS_JOINTS_JOINTS_H

#include "dynamics/state.h"

enum { MOST_JOINT_BODIES = 4 };

static inline joint *joint_at(const dynamics *dynamics, uint32_t slot) {
    return &dynamics->joints.items[slot];
}

static inline float within_a_turn(double angle) {
    return (float)(angle - 2 * PI * floor(angle / (2 * PI) + 0.5));
}

/* joint.c */

/* Asks for the constraint's joint to be made again at the next joints_refresh(). */
void joint_touch(dynamics *dynamics, uint32_t slot);
void joints_refresh(dynamics *dynamics);
void joint_release(dynamics *dynamics, uint32_t slot);
/* The dynamic bodies that it acts on; one may come twice. Returns how many. */
uint32_t joint_bodies(const dynamics *dynamics, uint32_t slot, uint32_t bodies[MOST_JOINT_BODIES]);
/* Takes a step's mean force, and how far a counted angle went. [any worker] */
void joint_record(const dynamics *dynamics, worker *worker, uint32_t slot, float carried,
                  float travel);
/* Breaks the joints that the step overloaded. */
void joints_break(dynamics *dynamics);

/* readout.c */

/* One of the constraint's two frames, in the world. */
pose constraint_frame(const dynamics *dynamics, uint32_t part, pose frame);

/* active.c */

/* Lists the awake joints, and the machines among them. */
void joints_list_active(dynamics *dynamics);

/* machines.c */

void machines_find(dynamics *dynamics);

/* ropes.c */

void ropes_begin_step(dynamics *dynamics);
void ropes_end_step(dynamics *dynamics);

#endif
