#include "forms/angles.h"

/* In degrees. A rotation stored in floats is no finer than this, so angles are rounded to it and 90
 * does not show as 89.99999. */
#define FINEST_ANGLE 1e-4
/* Gimbal lock: below this cosine of the pitch, floats cannot tell yaw from roll. */
#define UPRIGHT 1e-5

dquat rotation_from_degrees(dvec3 degrees) {
    dvec3 radians = dvec3_scale(degrees, 1 / DEGREES_IN_A_RADIAN);
    return dquat_multiply(dquat_about(dvec3_axis(1), radians.y),
                          dquat_multiply(dquat_about(dvec3_axis(0), radians.x),
                                         dquat_about(dvec3_axis(2), radians.z)));
}

dvec3 degrees_from_rotation(dquat rotation) {
    dvec3 x = dquat_rotate(rotation, dvec3_axis(0)), y = dquat_rotate(rotation, dvec3_axis(1));
    dvec3 z = dquat_rotate(rotation, dvec3_axis(2));
    double level = hypot(z.x, z.z);
    dvec3 angles = level > UPRIGHT ? DVEC3(atan2(-z.y, level), atan2(z.x, z.z), atan2(x.y, y.y))
                                   : DVEC3(atan2(-z.y, 0), atan2(-x.z, x.x), 0);
    for (int axis = 0; axis < 3; axis++)
        *dvec3_element(&angles, axis) =
            snap(dvec3_at(angles, axis) * DEGREES_IN_A_RADIAN, FINEST_ANGLE);
    return angles;
}
