/* Closed forms for spheres and capsules. */
#include "narrowphase/pairs.h"
#include "narrowphase/patch.h"

/* Where a point is, from a core's surface, in the core's frame. */
typedef struct bearing {
    vec3 outward;
    float distance; /* negative inside */
    bool on_face;
} bearing;

static bearing bearing_along(vec3 offset, vec3 otherwise) {
    float length = vec3_length(offset);
    return (bearing){length > 1e-15f ? vec3_scale(offset, 1 / length) : otherwise, length, false};
}

static bearing from_box(vec3 half, vec3 point) {
    vec3 beyond = vec3_sub(vec3_abs(point), half);
    if ((beyond.x > 0) + (beyond.y > 0) + (beyond.z > 0) > 1) {
        vec3 inside = vec3_min(vec3_max(point, vec3_negate(half)), half);
        return bearing_along(vec3_sub(point, inside), (vec3){0, 1, 0});
    }
    if (beyond.y >= maximum(beyond.x, beyond.z))
        return (bearing){{0, copysignf(1, point.y), 0}, beyond.y, true};
    if (beyond.x >= beyond.z)
        return (bearing){{copysignf(1, point.x), 0, 0}, beyond.x, true};
    return (bearing){{0, 0, copysignf(1, point.z)}, beyond.z, true};
}

static bearing from_cylinder(vec3 half, vec3 point) {
    bearing side = bearing_along((vec3){point.x, 0, point.z}, (vec3){1, 0, 0});
    side.distance -= half.x;
    bearing cap = {{0, copysignf(1, point.y), 0}, fabsf(point.y) - half.y, true};
    if (side.distance <= 0 || cap.distance <= 0)
        return side.distance > cap.distance ? side : cap;
    return bearing_along(
        vec3_add_scaled(vec3_scale(side.outward, side.distance), cap.outward, cap.distance),
        cap.outward);
}

static bearing from_core(const convex *core, vec3 point) {
    vec3 offset = vec3_sub(point, core->position);
    if (core->kind == CORE_POINT)
        return bearing_along(offset, (vec3){0, 1, 0});
    vec3 local = mat3_apply_transposed(&core->axes, offset);
    bearing found;
    if (core->kind == CORE_SEGMENT) {
        local.y -= clamp(local.y, -core->half.y, core->half.y);
        found = bearing_along(local, (vec3){1, 0, 0});
    } else {
        found =
            core->kind == CORE_BOX ? from_box(core->half, local) : from_cylinder(core->half, local);
    }
    found.outward = mat3_apply(&core->axes, found.outward);
    return found;
}

void collide_point_core(const convex_pair *pair, collision *result) {
    bool b_is_point = pair->b.kind == CORE_POINT;
    const convex *point = b_is_point ? &pair->b : &pair->a;
    bearing found = from_core(b_is_point ? &pair->a : &pair->b, point->position);
    vec3 normal = b_is_point ? found.outward : vec3_negate(found.outward);
    float separation = found.distance - pair_rounding(pair);
    if (!(separation <= reach_along(pair->reach, normal))) {
        report_gap(separation, result);
        return;
    }
    float onward = (b_is_point ? 0 : found.distance) - pair->b.rounding;
    manifold *manifold = result->manifolds;
    result->count = manifold->count = 1;
    result->gap = 0;
    manifold->normal = normal;
    manifold->on_face = found.on_face;
    manifold->points[0] =
        (manifold_point){vec3_add_scaled(point->position, normal, onward), separation, 0};
}

/* In doubles: between long, nearly parallel segments the sums cancel. */
void collide_segments(const convex_pair *pair, collision *result) {
    const convex *a = &pair->a, *b = &pair->b;
    dvec3 u = vec3_widen(a->axes.y), v = vec3_widen(b->axes.y);
    dvec3 offset = vec3_widen(vec3_sub(b->position, a->position));
    double uu = dvec3_dot(u, u), uv = dvec3_dot(u, v), vv = dvec3_dot(v, v);
    double along_u = dvec3_dot(offset, u), along_v = dvec3_dot(offset, v);
    double skew = uu * vv - uv * uv;
    double s = skew > 1e-12 ? (along_u * vv - along_v * uv) / skew : along_u;
    double t =
        dclamp((dclamp(s, -a->half.y, a->half.y) * uv - along_v) / vv, -b->half.y, b->half.y);
    s = dclamp((t * uv + along_u) / uu, -a->half.y, a->half.y);

    vec3 between = dvec3_narrow(dvec3_sub_scaled(dvec3_add_scaled(offset, v, t), u, s));
    float distance = vec3_length(between);
    vec3 normal = distance > pair->noise
                      ? vec3_scale(between, 1 / distance)
                      : vec3_direction(vec3_cross(a->axes.y, b->axes.y), a->axes.x);
    if (!(distance - pair_rounding(pair) <= reach_along(pair->reach, normal))) {
        report_gap(distance - pair_rounding(pair), result);
        return;
    }
    separation found = {normal, distance,
                        .on_b = vec3_add_scaled(b->position, b->axes.y, (float)t)};
    patch patch;
    patch_from_separation(&patch, pair, &found);
    patch_finish(&patch, result);
}
