/* The part of a substep that takes constraints out of the lanes, and solves them to a tolerance. */
#ifndef PHYSICS_SOLVER_EXACT_H
#define PHYSICS_SOLVER_EXACT_H

#include "solver/effort.h"
#include "solver/system.h"

/* m/s or rad/s: by how much a row's speed may miss its rule. That is 4 µm in a substep, which the
 * next one's multipliers take up. */
#define SPEED_TOLERANCE 1e-3

typedef struct exact {
    row_system system;
    bool is_ordered;        /* if not, Newton's method is beyond the budget, and it is relaxed */
    double last_bend;       /* the greatest change of a curvature in the last round */
    int setbacks;           /* rounds in which that did not shrink */
    bool ignores_curvature; /* for the rest of this substep, since it did not settle */
    bool is_steadied, has_centred_dampers; /* in this substep: see tension.c */
    double dropped_work;                   /* J: surge_work() as it was then */
    double surge;                          /* the slice's worst, as a multiple of the tolerance */
} exact;

/* Returns the greatest speed by which a rule is still missed. */
static inline double exact_converge(exact *exact, newton_goal goal) {
    return exact->is_ordered ? newton_solve(&exact->system, goal)
                             : system_relax(&exact->system, true);
}

/* exact.c */

/* Once the bodies have their free velocities, but for forces. */
void exact_measure(exact *exact);
/* Applies this share of the last substep's impulses to the solve's velocities. */
void exact_apply_impulses(exact *exact, double share);
/* Leaves the velocities that take every joint along its curve, and moves what has drifted. */
void exact_solve(exact *exact);
/* Once the slice is accepted. */
void exact_keep(const exact *exact, worker *worker);

/* stride.c */

/* Sets each body's and each joint row's `ahead`: the bodies are displaced as their velocities would
 * in so many seconds, and then take the substep at their strides. */
void exact_look_ahead(row_system *system, double displacement);

/* tension.c */

/* Steadies the bodies against the tension that the rows' impulses show, unless none is past
 * `allowed`, in radians a substep, squared. Returns whether that changed anything. */
bool tension_steady(row_system *system, double allowed);
/* Once in a substep, after a solve: spares the motion that it found. */
void tension_centre_dampers(row_system *system);
/* The fastest vibration that tension would give with no help, in the same unit. */
double tension_vibration(const row_system *system);
/* J: what steadying has taken from the motion in this substep. */
double tension_loss(const row_system *system);

/* recoil.c */

/* Before the velocities are stored. Returns false, and does nothing, unless the system is free. */
bool recoil_apply(row_system *system);

/* energy.c: both are for after a solve, and before its impulses are stored. */

/* As multiples of their tolerances. */
typedef struct energy_errors {
    double drain, surge;
} energy_errors;

energy_errors energy_judge(const exact *exact);
/* J: what the joints' impulses do against their curvature, beyond what the last substep's would. */
double surge_work(const row_system *system);

/* projection.c */

/* Moves the bodies so that no lock, limit or contact ends the substep outside its bounds. */
void projection_apply(exact *exact);

/* jams.c */

/* Notes the drives that push against what projection could not put right. */
void jams_note(const row_system *system, worker *worker);
/* The same for the joints that only drives move. */
void jams_note_captives(dynamics *dynamics);

#endif
