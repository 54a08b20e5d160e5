/* Soft links: springs, bungees and magnets. */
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

void FOR_WIDTH(measure_bungee)(joint_view *view) {
    FOR_WIDTH(measure_spring)(view);
    joint_row *row = view->rows;
    row->most = wide_min(row->most, ZERO);
    row->least =
        choose(above(wide_vec3_length(view->gap), view->settings->high), row->least, row->most);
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
