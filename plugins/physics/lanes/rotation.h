/* How a free body turns. */
#ifndef PHYSICS_LANES_ROTATION_H
#define PHYSICS_LANES_ROTATION_H

#include "lanes/wide.h"

INLINE wide_mask is_uneven(wide_vec3 a) {
    return above(wide_abs(a.x - a.y) + wide_abs(a.x - a.z), ZERO);
}

/* tan(angle / 2) / angle, from the angle's square. Past half a turn it levels off, harmlessly. */
INLINE wide half_tangent_ratio(wide square) {
    square = wide_min(square, splat(1e3f));
    return 0.5f + square * (1.0f / 24 + square * (1.0f / 240 + square * (17.0f / 40320)));
}

/* Not normalised. */
INLINE wide_quat turn_by(wide_vec3 angle) {
    angle = wide_vec3_without_dust(angle);
    wide_vec3 half = wide_vec3_scale(angle, half_tangent_ratio(wide_vec3_dot(angle, angle)));
    return (wide_quat){half.x, half.y, half.z, splat(1)};
}

/* The body turns by `angle` about one of its axes, so its momentum's other two components turn
 * back. Returns the tangent of half the angle. */
INLINE wide turn_about_axis(wide angle, wide *second, wide *third) {
    angle = wide_without_dust(angle);
    wide tangent = angle * half_tangent_ratio(angle * angle);
    wide sine = (tangent + tangent) / (1.0f + tangent * tangent), versine = sine * tangent;
    wide a = *second, b = *third;
    *second = a + (sine * b - versine * a);
    *third = b - (sine * a + versine * b);
    return tangent;
}

/* Free rotation, gyroscopic term and all. The kinetic energy is split into a round part and one
 * part for each axis, and each is followed exactly (Dullweber, Leimkuhler and McLachlan, 1997). So
 * angular momentum is kept to rounding, and energy does not drift. `inverse` has the reciprocals of
 * the moments about `axes`. Returns the turn. */
INLINE wide_quat tumble(wide_quat axes, wide_vec3 inverse, wide time, wide_vec3 *spin) {
    wide median = wide_max(wide_min(inverse.x, inverse.y),
                           wide_min(wide_max(inverse.x, inverse.y), inverse.z));
    wide_vec3 own = wide_quat_unrotate(axes, wide_vec3_without_dust(*spin));
    wide_vec3 momentum = {own.x / (inverse.x + TINY), own.y / (inverse.y + TINY),
                          own.z / (inverse.z + TINY)};
    wide_vec3 round_spin = wide_quat_rotate(axes, wide_vec3_scale(momentum, median));

    wide x = turn_about_axis(time * (inverse.x - median) * momentum.x, &momentum.y, &momentum.z);
    wide y = turn_about_axis(time * (inverse.y - median) * momentum.y, &momentum.z, &momentum.x);
    wide z = turn_about_axis(time * (inverse.z - median) * momentum.z, &momentum.x, &momentum.y);
    wide_vec3 local = wide_quat_rotate(axes, (wide_vec3){x + y * z, y - x * z, z + x * y});
    wide_quat turn = wide_quat_normalize(
        wide_quat_multiply(turn_by(wide_vec3_scale(round_spin, time)),
                           (wide_quat){local.x, local.y, local.z, 1.0f - x * y * z}));
    *spin = wide_quat_rotate(wide_quat_multiply(turn, axes), wide_vec3_multiply(momentum, inverse));
    return turn;
}

#endif
