/* A rope over two fixed points. Its row is the rate of a's run plus the ratio times b's. */
#define LANES_PRECISE
#include "lanes/joint_rows.h"

/* m: an end that is drawn up stops this far from its fixed point, as a hook does at its block. At
 * the point itself its run would have no direction, and the rope could hold nothing. */
#define SHEAVE_RADIUS 0.01

/* From a fixed point toward an anchor. */
static dvec3 run_direction(dvec3 over, dvec3 anchor, double *length) {
    dvec3 run = dvec3_sub(anchor, over);
    *length = dvec3_length(run);
    return *length > TINY ? dvec3_scale(run, 1 / *length) : (dvec3){0, -1, 0};
}

/* Its speed is of_a . a's anchor's velocity + of_b . b's. */
static joint_row *add_runs(joint_view *view, dvec3 of_a, dvec3 of_b) {
    joint_row *row =
        add_row(view, of_b, dvec3_cross(of_a, view->anchor_a), dvec3_cross(view->anchor_b, of_b),
                dvec3_dot(of_a, of_a) * view->mass_a->inverse_mass +
                    dvec3_dot(of_b, of_b) * view->mass_b->inverse_mass);
    row->linear_a = dvec3_negate(of_a);
    return row;
}

void measure_pulley(joint_view *view, const constraint *pulley) {
    double run_a, run_b;
    dvec3 to_a = run_direction(pulley->over_a, view->place, &run_a);
    dvec3 to_b = run_direction(pulley->over_b, dvec3_add(view->place, view->gap), &run_b);
    rope(view, add_runs(view, to_a, dvec3_scale(to_b, pulley->ratio)),
         run_a + pulley->ratio * run_b);
    if (view->mass_a->inverse_mass > 0)
        limit(view, add_runs(view, to_a, ZERO3), run_a, SHEAVE_RADIUS, UNLIMITED);
    if (view->mass_b->inverse_mass > 0)
        limit(view, add_runs(view, ZERO3, to_b), run_b, SHEAVE_RADIUS, UNLIMITED);
}
