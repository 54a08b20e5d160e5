/* How hard an island is worked at, and the errors that decide it.
 *
 * Every method measures its error, as a multiple of what is tolerated. A step whose error is over
 * one is thrown away, and taken again with more substeps or by the exact solver. So a method can
 * change what a step costs, but its result only within the tolerances, until the budget runs out.
 */
#ifndef PHYSICS_SOLVER_EFFORT_H
#define PHYSICS_SOLVER_EFFORT_H

#include "dynamics/state.h"

/* The tolerances. An error in one constraint moves all that it carries, so each counts as many
 * times as a path through the island can have constraints, times its share of the island's weight.
 */

/* A contact may be this share of the thinner body's inner radius deep, within these bounds. */
#define CONTACT_TOLERANCE 0.01f
#define LEAST_CONTACT_TOLERANCE 6e-5f /* m */
#define MOST_CONTACT_TOLERANCE 5e-3f  /* m */
/* It may sink this many times as deep within one slice, since it comes up again. */
#define SINKING_TOLERANCE 3.0f
/* A joint may be open by this share of its span, or by so many radians. */
#define JOINT_TOLERANCE 1e-3f
/* An error counts this many times before its weight does. */
#define FREE_LEVERAGE 3.0f
/* A contact's spring is damped for its own two bodies. Under more than this many times the lighter
 * one's weight it rings, and its error counts by the root of the excess. */
#define DAMPED_LOAD 16.0f
/* Radians that a body may turn in a substep, if its joints are solved directly. */
#define LONGEST_TURN 0.3f
/* Of a body's mass: the sway of a line that the substeps can follow. Two make one radian a substep.
 */
#define FREE_SWAY 0.25f
#define LEAST_GRAVITY 1.0f /* m/s²: for weights in a world without any */
/* Errors below this are not reported: they would not stop an island from halving its substeps. */
#define NEGLIGIBLE_ERROR 0.1f

static inline float weighing_gravity(const dynamics *dynamics) {
    return maximum(dynamics->fall_in_step / (dynamics->step_time * dynamics->step_time),
                   LEAST_GRAVITY);
}

static inline float contact_tolerance(float inner_radius) {
    return inner_radius > 0 ? clamp(CONTACT_TOLERANCE * inner_radius, LEAST_CONTACT_TOLERANCE,
                                    MOST_CONTACT_TOLERANCE)
                            : MOST_CONTACT_TOLERANCE; /* a particle cannot be crushed */
}

/* Errors fall with the square of the substeps. Floats that are not negative order as their bits do,
 * and one that is not a number comes last. [any worker] */
static inline void island_note_error(island *island, constraint_class type, float error) {
    uint32_t bits;
    error = fabsf(error);
    __builtin_memcpy(&bits, &error, sizeof bits);
    unsigned known = atomic_load_explicit(&island->errors[type], memory_order_relaxed);
    while (known < bits && !atomic_compare_exchange_weak(&island->errors[type], &known, bits))
        continue;
}

void island_clear_errors(island *island);

static inline bool efforts_differ(effort a, effort b) {
    return a.substeps != b.substeps || a.method != b.method || a.backoff != b.backoff ||
           a.exact_bar != b.exact_bar || a.joints_bar != b.joints_bar;
}

/* What an island starts from: the most that any of its bodies had. */
effort effort_merge(effort a, effort b);
/* Brings that within what the island can use and afford. */
void effort_fit(const dynamics *dynamics, island *island);
/* How many slices its contacts' turning asks for, within the budget. */
uint32_t effort_slices(const island *island);
/* How many more substeps it may spend on surges in one step. */
uint32_t effort_spare_substeps(const island *island);
/* Whether its last attempt has to be thrown away. If its error is too large but nothing more can be
 * afforded, it is kept, and marked as inexact. */
bool effort_rejects(const dynamics *dynamics, island *island);
/* After a rejection, the `attempts`th of this slice. */
void effort_raise(const dynamics *dynamics, island *island, uint32_t attempts);
/* Returns whether it had more than the base substeps to give up. */
bool effort_hurry(const dynamics *dynamics, island *island);
/* The island's method has proved to be beyond the budget. */
void effort_bar(const dynamics *dynamics, island *island);
/* After a step: lets islands try less, gives bodies their islands' efforts, and tells of overruns.
 */
void efforts_review(dynamics *dynamics);

#endif
