#include "forms/angles.h"

/* In degrees. A rotation stored in floats is no finer than this, so angles are rounded to it and 90
 * does not show as 89.99999. */
#define FINEST_ANGLE 1e-4
/* Gimbal lock: below this cosine of the pitch, floats cannot tell yaw from roll. */
#define UPRIGHT 1e-5

turn turn_from_degrees(vector degrees) {
    vector radians = times(degrees, 1 / DEGREES_IN_A_RADIAN);
    return turn_after(
        turn_about(unit_axis(1), radians.y),
        turn_after(turn_about(unit_axis(0), radians.x), turn_about(unit_axis(2), radians.z)));
}

vector degrees_from_turn(turn rotation) {
    vector x = turned(rotation, unit_axis(0)), y = turned(rotation, unit_axis(1));
    vector z = turned(rotation, unit_axis(2));
    double level = hypot(z.x, z.z);
    vector angles = level > UPRIGHT ? VECTOR(atan2(-z.y, level), atan2(z.x, z.z), atan2(x.y, y.y))
                                    : VECTOR(atan2(-z.y, 0), atan2(-x.z, x.x), 0);
    for (int axis = 0; axis < 3; axis++)
        angles.at[axis] = snap(angles.at[axis] * DEGREES_IN_A_RADIAN, FINEST_ANGLE);
    return angles;
}
