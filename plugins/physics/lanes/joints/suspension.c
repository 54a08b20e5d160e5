/* A wheel on a sprung strut. The frames' x is the axle, and the strut lies in their xy plane. */
#include "lanes/joint_rows.h"

typedef struct strut {
    wide_mat3 frame;
    wide_vec3 axis, outward; /* outward is the axle's part across the strut, when not steered */
    wide_vec3 axle;
} strut;

INLINE strut measure_strut(const joint_view *view) {
    wide_mat3 a = wide_quat_matrix(view->frame_a);
    wide x = view->settings->travel_x, y = view->settings->travel_y;
    return (strut){a, wide_vec3_add_scaled(wide_vec3_scale(a.x, x), a.y, y),
                   wide_vec3_sub_scaled(wide_vec3_scale(a.x, y), a.y, x),
                   wide_quat_matrix(view->frame_b).x};
}

INLINE void add_travel(joint_view *view, const strut *strut, wide_vec3 spin_axis) {
    const wide_settings *settings = view->settings;
    wide travel = wide_vec3_dot(view->gap, strut->axis);
    wide angle = twist_angle(view->frame_a, view->frame_b);
    joint_row *axle = about(view, spin_axis);
    power(view, axle, angle, settings->motor_speed, settings->motor_force,
          settings->motor_position);
    axle->is_rate = true; /* its angle is known only within a turn */
    spring(view, along(view, strut->axis), travel, settings->stiffness, settings->damping);
    limit(view, along(view, strut->axis), travel, settings->low, settings->high);
    guide(view, strut->outward);
    guide(view, strut->frame.z);
}

void FOR_WIDTH(measure_suspension)(joint_view *view) {
    strut strut = measure_strut(view);
    add_travel(view, &strut, strut.axle);
    align_axes(view, &strut.frame, strut.axle);
}

void FOR_WIDTH(measure_steered_suspension)(joint_view *view) {
    const wide_settings *settings = view->settings;
    strut strut = measure_strut(view);
    /* Strut and axle need not be square, so each one's rate is read along the other's normal. */
    wide cosine = settings->travel_x, scale = reciprocal(settings->travel_y * settings->travel_y);
    wide_vec3 steer_axis =
        wide_vec3_scale(wide_vec3_sub_scaled(strut.axis, strut.axle, cosine), scale);
    add_travel(view, &strut,
               wide_vec3_scale(wide_vec3_sub_scaled(strut.axle, strut.axis, cosine), scale));

    wide angle = wide_atan2(-wide_vec3_dot(strut.axle, strut.frame.z),
                            wide_vec3_dot(strut.axle, strut.outward));
    power(view, about(view, steer_axis), angle, settings->steer_speed, settings->steer_force,
          settings->steer_position);
    limit(view, about(view, steer_axis), angle, settings->steer_low, settings->steer_high);
    lock(view, about(view, wide_vec3_cross(strut.axle, strut.axis)),
         wide_vec3_dot(strut.axle, strut.axis) - cosine);
}
