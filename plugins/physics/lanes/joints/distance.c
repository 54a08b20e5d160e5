/* Rods and ropes. */
#include "lanes/joint_rows.h"

void FOR_WIDTH(measure_rod)(joint_view *view) {
    wide length;
    joint_row *row = between(view, &length);
    lock(view, row, length - view->settings->high);
}

void FOR_WIDTH(measure_rope)(joint_view *view) {
    wide length;
    joint_row *row = between(view, &length);
    wide winch = view->settings->motor_speed;
    wide allowed = wide_max(view->settings->high + winch * view->pass.elapsed, ZERO);
    limit(view, row, length, splat(-UNLIMITED), allowed);
    row->fastest = row->fastest + choose(above(allowed, ZERO), winch, ZERO);
    if (view->pass.relaxing) /* a snap belongs to the next substep, and its impact stage */
        row->least = choose(both(above(allowed - TOUCHING_GAP, length),
                                 above(view->impulses[0], splat(-TINY))),
                            ZERO, row->least);
}
