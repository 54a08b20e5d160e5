/* Convex hulls. Points are cooked into triangles once; cooked triangles, whoever made them, all
 * pass the same checks and are built the same way. */
#include "shapes/hull.h"
#include "shapes/kinds.h"
#include "shapes/polyhedron.h"

#include <cairn/exact_math.h>
#include <formats/error.h>

/* Of the furthest coordinate: a hull thinner than this is lost in the rounding of its points. */
#define LEAST_THICKNESS 2e-6
/* Of the furthest coordinate: how far a vertex may stand out of a triangle's plane. */
#define CONVEXITY_SLACK 2e-6f

/* Every vertex is used, and every edge is run once in each direction. */
static bool is_closed(heap *heap, const triangle_list *surface) {
    vertex_fans fans = vertex_fans_create(heap, surface);
    bool closed = true;
    for (uint32_t vertex = 0; closed && vertex < surface->vertex_count; vertex++)
        closed = fans.first[vertex] < fans.first[vertex + 1];
    for (uint32_t corner = 0; closed && corner < 3 * surface->triangle_count; corner++) {
        uint32_t from = surface->triangles[corner], to = surface->triangles[next_corner(corner)];
        closed = from != to && find_edge(surface, &fans, to, from) != NONE;
    }
    heap_release(heap, fans.first);
    return closed;
}

/* Van Oosterom and Strackee's formula. */
static double solid_angle(const triangle *side) {
    const dvec3 *p = side->corners;
    double a = dvec3_length(p[0]), b = dvec3_length(p[1]), c = dvec3_length(p[2]);
    return 2 * cairn_atan2(triangle_volume(side), a * b * c + dvec3_dot(p[0], p[1]) * c +
                                                      dvec3_dot(p[1], p[2]) * a +
                                                      dvec3_dot(p[2], p[0]) * b);
}

/* No vertex is outside any triangle's plane, and the triangles go round the centre once. */
static bool is_convex(const polyhedron *hull, const solid_measures *solid, float reach) {
    double angle = 0;
    for (uint32_t i = 0; i < hull->surface.triangle_count; i++) {
        triangle side = triangle_from(&hull->surface, i, solid->centre);
        angle += solid_angle(&side);
        dvec3 normal = solid_normal(&side, solid_thickness(solid));
        double offset = dvec3_dot(normal, dvec3_add(side.corners[0], solid->centre));
        if (polyhedron_scan(hull, dvec3_narrow(normal)) > offset + CONVEXITY_SLACK * reach)
            return false;
    }
    return fabs(angle - 4 * PI) < PI;
}

static float largest_component(vec3 v) {
    return maximum(v.x, maximum(v.y, v.z));
}

static bool build_cooked(heap *heap, shape *shape, cairn_error *error) {
    triangle_list surface = definition_triangles(&shape->definition);
    if (!is_closed(heap, &surface))
        return error_set(error, "triangles: they do not form one closed surface on the points");

    box3 bounds = bounds_of(surface.vertices, surface.vertex_count);
    float reach = largest_component(vec3_max(vec3_abs(bounds.low), vec3_abs(bounds.high)));
    if (largest_component(vec3_sub(bounds.high, bounds.low)) < SMALLEST_SHAPE_SIZE)
        return error_set(error, "points: the hull is less than %g m across", SMALLEST_SHAPE_SIZE);
    solid_measures solid = solid_measure(&surface);
    if (!(solid.volume > 0) || solid_thickness(&solid) < LEAST_THICKNESS * reach)
        return error_set(error, "points: the hull has no volume: it is flat, inside out, or too "
                                "thin for its distance from the origin");

    polyhedron_build(heap, &surface, shape);
    return is_convex(shape->polyhedron, &solid, reach) ||
           error_set(error, "triangles: they do not form a convex surface");
}

static bool hull_build(heap *heap, const shape_definition *given, shape *shape,
                       cairn_error *error) {
    bool cooked = given->triangle_count > 0;
    if (!check_count("points", given->vertex_count, 4,
                     cooked ? MOST_HULL_VERTICES : MOST_HULL_POINTS, error))
        return false;
    if (cooked && given->triangle_count != 2 * given->vertex_count - 4)
        return error_set(error, "triangles: a closed hull on %u points has %u, not %u",
                         given->vertex_count, 2 * given->vertex_count - 4, given->triangle_count);
    if (!check_vertices("points", given, error) || !check_triangles(given, error))
        return false;
    if (cooked)
        keep_triangles(heap, given, shape);
    else if (!hull_cook(heap, given->vertices, given->vertex_count, &shape->definition, error))
        return false;
    return build_cooked(heap, shape, error);
}

const shape_traits hull_traits = {.core = CORE_POLYHEDRON, .build = hull_build};
