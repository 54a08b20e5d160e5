#include "reference.h"

#include <stdio.h>

static char current_case[256];

void set_case(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(current_case, sizeof current_case, format, arguments);
    va_end(arguments);
}

void check_at_most(double value, double most, const char *text, const char *file, int line) {
    if (value <= most)
        return;
    print_error("%s is %g, above %g (%s)\n", text, value, most, current_case);
    _fail(file, line);
}

static cairn_shape_view view_of(const placed_shape *placed) {
    cairn_shape_view view;
    shape_view(&test_heap, (shape *)placed->shape, &view);
    return view;
}

static dvec3 vertex_of(const cairn_shape_view *view, uint32_t index) {
    return vec3_widen(((const vec3 *)view->vertices)[index]);
}

double surface_distance(const placed_shape *placed, dvec3 place) {
    cairn_shape_view view = view_of(placed);
    dvec3 p = pose_locate(&placed->pose, place);
    double across = hypot(p.x, p.z), along = fabs(p.y) - view.length / 2;
    switch (view.type) {
    case CAIRN_SHAPE_PLANE:
        return p.y;
    case CAIRN_SHAPE_CYLINDER:
        return fmax(across - view.radius, along);
    case CAIRN_SHAPE_BOX:
        return fmax(fabs(p.x) - view.size[0] / 2,
                    fmax(fabs(p.y) - view.size[1] / 2, fabs(p.z) - view.size[2] / 2));
    case CAIRN_SHAPE_WEDGE:
    case CAIRN_SHAPE_HULL:
        break;
    default:
        return hypot(across, fmax(along, 0)) - view.radius;
    }
    double distance = -INFINITY;
    for (const uint32_t *t = view.triangles; t < view.triangles + 3 * view.triangle_count; t += 3) {
        dvec3 first = vertex_of(&view, t[0]);
        dvec3 area = dvec3_area(first, vertex_of(&view, t[1]), vertex_of(&view, t[2]));
        distance = fmax(distance, dvec3_dot(dvec3_unit(area), dvec3_sub(p, first)));
    }
    return distance;
}

/* How far the shape reaches from its origin along a unit vector. */
static double reach_along(const placed_shape *placed, dvec3 direction) {
    cairn_shape_view view = view_of(placed);
    dvec3 d = quat_rotate_precisely(quat_conjugate(placed->pose.rotation), direction);
    double reach =
        fabs(d.y) * view.length / 2 +
        (fabs(d.x) * view.size[0] + fabs(d.y) * view.size[1] + fabs(d.z) * view.size[2]) / 2;
    if (!view.vertex_count)
        return reach + view.radius * (view.type == CAIRN_SHAPE_CYLINDER ? hypot(d.x, d.z) : 1);
    reach = -INFINITY;
    for (uint32_t i = 0; i < view.vertex_count; i++)
        reach = dmaximum(reach, dvec3_dot(vertex_of(&view, i), d));
    return reach;
}

double separation_along(const placed_shape *a, const placed_shape *b, dvec3 normal) {
    normal = dvec3_unit(normal);
    return dvec3_dot(dvec3_sub(b->pose.position, a->pose.position), normal) -
           reach_along(a, normal) - reach_along(b, dvec3_negate(normal));
}

double best_separation(const placed_shape *a, const placed_shape *b) {
    enum { ROUNDS = 24, TRIES = 24 };
    dvec3 axis = {0, 1, 0};
    double best = -INFINITY, spread = 8;
    for (int round = 0; round < ROUNDS; round++, spread *= 0.65) {
        for (int i = 0; i < TRIES; i++) {
            dvec3 next = dvec3_unit(dvec3_add_scaled(axis, vec3_widen(random_direction()), spread));
            double separation = separation_along(a, b, next);
            if (separation > best)
                best = separation, axis = next;
        }
    }
    return best;
}

collision collide_afresh(const placed_shape *a, const placed_shape *b, float margin) {
    collision found;
    collide(a, b, (collide_reach){.margin = margin}, &(collide_cache){0}, &found);
    return found;
}

float deepest_separation(const collision *found) {
    float deepest = INFINITY;
    for (uint32_t i = 0; i < found->count; i++)
        for (uint32_t k = 0; k < found->manifolds[i].count; k++)
            deepest = minimum(deepest, found->manifolds[i].points[k].separation);
    return deepest;
}
