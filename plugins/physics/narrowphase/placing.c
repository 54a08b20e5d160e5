#include "narrowphase/placing.h"

/* How far outside each pair of faces a point is. */
static dvec3 beyond_faces(const shape *box, dvec3 local) {
    return dvec3_sub((dvec3){fabs(local.x), fabs(local.y), fabs(local.z)},
                     vec3_widen(box->bounds.high));
}

static double largest_of(dvec3 v) {
    return dmaximum(v.x, dmaximum(v.y, v.z));
}

bool find_only_face(const placed_shape *box, dvec3 local, double room, half_space *face) {
    dvec3 beyond = beyond_faces(box->shape, local);
    double height = largest_of(beyond);
    /* From inside, every other way out must be longer. */
    double clear = dminimum(height, 0) - room;
    bool near_x = beyond.x >= clear, near_y = beyond.y >= clear, near_z = beyond.z >= clear;
    if (near_x + near_y + near_z != 1)
        return false;
    vec3 normal = {near_x ? copysignf(1, (float)local.x) : 0,
                   near_y ? copysignf(1, (float)local.y) : 0,
                   near_z ? copysignf(1, (float)local.z) : 0};
    *face = (half_space){quat_rotate(box->pose.rotation, normal), (float)-height};
    return true;
}

void pair_place_box_part(convex_pair *pair, const placed_shape *box, dvec3 local, double room) {
    /* The faces that the cut makes are too far away to be the nearest, or the way out. */
    double depth = dmaximum(-largest_of(beyond_faces(box->shape, local)), 0);
    double keep = 3 * (room + depth) + pair->b.size;
    vec3 high = box->shape->bounds.high;
    const double place[3] = {local.x, local.y, local.z}, half[3] = {high.x, high.y, high.z};
    double offset[3], kept[3];
    for (int i = 0; i < 3; i++) {
        double inside = dclamp(place[i], -half[i], half[i]);
        double low = dmaximum(inside - keep, -half[i]), top = dminimum(inside + keep, half[i]);
        offset[i] = (low + top) / 2 - place[i];
        kept[i] = (top - low) / 2;
    }
    dvec3 position =
        quat_rotate_precisely(box->pose.rotation, (dvec3){offset[0], offset[1], offset[2]});
    convex_place(&pair->a, box->shape, dvec3_narrow(position), box->pose.rotation, TAG_OF_A);
    pair->a.half = dvec3_narrow((dvec3){kept[0], kept[1], kept[2]});
    pair->a.extent = vec3_length(pair->a.half);
    pair_measure(pair);
}

box3 convex_bounds(const convex *b, const shape *shape) {
    const mat3 *axes = &b->axes;
    mat3 spans = {vec3_abs(axes->x), vec3_abs(axes->y), vec3_abs(axes->z)};
    vec3 middle = vec3_scale(vec3_add(shape->bounds.low, shape->bounds.high), 0.5f);
    vec3 half = b->kind == CORE_POLYHEDRON ? vec3_sub(shape->bounds.high, middle) : b->half;
    half = vec3_add(mat3_apply(&spans, half), vec3_all(b->rounding));
    middle = convex_point(b, middle);
    vec3 centre = convex_point(b, shape->centre), ball = vec3_all(shape->outer_radius);
    return (box3){vec3_max(vec3_sub(middle, half), vec3_sub(centre, ball)),
                  vec3_min(vec3_add(middle, half), vec3_add(centre, ball))};
}
