/* A ball joint's cone and twist limits. Its pin does the rest. */
#include "lanes/joint_rows.h"

/* The twist has no meaning when the axes are opposed; this keeps its row finite there. */
#define LEAST_ALIGNMENT 0.1f
/* Radians: a narrower cone has no room for a vibration to grow in. */
#define NARROWEST_CONE 0.05f

void FOR_WIDTH(measure_limited_ball)(joint_view *view) {
    const wide_settings *settings = view->settings;
    wide_mat3 a = wide_quat_matrix(view->frame_a);
    wide_vec3 axis_b = wide_quat_matrix(view->frame_b).x, across = wide_vec3_cross(a.x, axis_b);
    wide sine = wide_vec3_length(across), cosine = wide_vec3_dot(a.x, axis_b);

    wide_vec3 between_axes = wide_vec3_scale(
        wide_vec3_add(a.x, axis_b), 1.0f / wide_max(1.0f + cosine, splat(LEAST_ALIGNMENT)));
    limit(view, about(view, between_axes), count_turns(view), settings->low, settings->high);

    across =
        choose_vec3(above(sine, splat(1e-6f)), wide_vec3_scale(across, 1.0f / (sine + TINY)), a.y);
    joint_row *cone = about(view, across);
    cone->bend = wide_vec3_scale(wide_vec3_cross(between_axes, across),
                                 1.0f / wide_max(sine, splat(NARROWEST_CONE)));
    limit(view, cone, wide_atan2(sine, cosine), splat(-UNLIMITED), settings->cone);
}
