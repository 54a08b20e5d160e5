/* A slider: no turning, and travel along one axis, with a motor and limits. */
#include "lanes/joint_rows.h"

void FOR_WIDTH(measure_slider)(joint_view *view) {
    const wide_settings *settings = view->settings;
    wide_mat3 a = wide_quat_matrix(view->frame_a);
    wide travel = wide_vec3_dot(view->gap, a.x);
    power(view, along(view, a.x), travel, settings->motor_speed, settings->motor_force,
          settings->motor_position);
    limit(view, along(view, a.x), travel, settings->low, settings->high);

    wide_quat turn = wide_quat_multiply(wide_quat_conjugate(view->frame_a), view->frame_b);
    wide twice = choose(above(ZERO, turn.w), splat(-2), splat(2));
    lock(view, about(view, a.x), twice * turn.x);
    lock(view, about(view, a.y), twice * turn.y);
    lock(view, about(view, a.z), twice * turn.z);
    guide(view, a.y);
    guide(view, a.z);
}
