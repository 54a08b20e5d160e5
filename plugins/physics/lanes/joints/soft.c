/* Soft constraints: springs, bungees and magnets. */
#include "lanes/joint_rows.h"

/* m: a magnet's force stops growing within this distance. */
#define MAGNET_CORE 0.01f

void FOR_WIDTH(measure_spring)(joint_view *view) {
    const wide_settings *settings = view->settings;
    wide length;
    joint_row *row = between(view, &length);
    spring(view, row, length - settings->high, settings->stiffness, settings->damping);
}

void FOR_WIDTH(measure_point_spring)(joint_view *view) {
    const wide_settings *settings = view->settings;
    for (int i = 0; i < 3; i++) {
        wide_vec3 axis = splat_vec3((vec3){i == 0, i == 1, i == 2});
        spring(view, pulling(view, axis, view->anchor_a), wide_vec3_dot(view->gap, axis),
               settings->stiffness, settings->damping);
    }
}

/* While it is slack it has no damping. The exact solver then pulls as soon as the stretch at the
 * substep's end calls for it, which keeps a stiff one from overshooting and snapping back. */
void FOR_WIDTH(measure_bungee)(joint_view *view) {
    const wide_settings *settings = view->settings;
    wide length;
    joint_row *row = between(view, &length);
    wide_mask taut = above(length, settings->high);
    spring(view, row, length - settings->high, settings->stiffness,
           choose(taut, settings->damping, ZERO));
    row->most = wide_min(row->most, ZERO);
    row->low = splat(-UNLIMITED);
    if (view->pass.iterates)
        row->least = choose(taut, row->least, row->most);
}

void FOR_WIDTH(measure_magnet)(joint_view *view) {
    wide distance;
    joint_row *row = between(view, &distance);
    wide apart = wide_max(distance, splat(MAGNET_CORE));
    wide pull = view->settings->stiffness * view->pass.time / (apart * apart);
    /* No more than would close the gap in a substep, so that two which meet are not flung apart. */
    pull = wide_min(pull, distance * view->pass.rate * reciprocal(row->response));
    row->slowest = row->fastest = ZERO;
    row->least = row->most = -pull;
    leave_when_relaxing(view, row);
}
