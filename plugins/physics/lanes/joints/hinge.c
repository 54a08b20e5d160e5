/* A hinge: a pin, two rows that keep the axis, a motor and limits. */
#include "lanes/joint_rows.h"

void FOR_WIDTH(measure_hinge)(joint_view *view) {
    const wide_settings *settings = view->settings;
    wide_mat3 a = wide_quat_matrix(view->frame_a);
    wide angle = count_turns(view);
    power(view, about(view, a.x), angle, settings->motor_speed, settings->motor_force,
          settings->motor_position);
    limit(view, about(view, a.x), angle, settings->low, settings->high);
    align_axes(view, &a, wide_quat_matrix(view->frame_b).x);
}
