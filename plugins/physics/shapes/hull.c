/* Convex hulls. Points are cooked into triangles once; cooked triangles, whoever made them, all
 * pass the same checks and are built the same way. */
#include "shapes/hull.h"
#include "shapes/kinds.h"
#include "shapes/polyhedron.h"

#include <cairn/exact_math.h>
#include <formats/error.h>

/* As a share of the largest coordinate: a hull thinner than this is lost in the rounding of its
 * points. */
#define LEAST_THICKNESS 2e-6
/* As a share of the largest coordinate: how far a vertex may stand out of a triangle's plane. */
#define CONVEXITY_SLACK 2e-6f

/* Testing this many triangles against every vertex costs about as much as the rest of building the
 * largest hull. */
enum { MOST_SCANNED_TRIANGLES = 1024 };

/* Every vertex is used, and every edge is run once in each direction. */
static bool is_closed(heap *heap, const triangle_list *surface) {
    vertex_fans fans = vertex_fans_create(heap, surface);
    bool closed = true;
    for (uint32_t vertex = 0; closed && vertex < surface->vertex_count; vertex++)
        closed = fans.first[vertex] < fans.first[vertex + 1];
    uint32_t *twins = find_twins(heap, surface, &fans);
    for (uint32_t corner = 0; closed && corner < 3 * surface->triangle_count; corner++)
        closed = twins[corner] != NONE && twins[corner] != corner && twins[twins[corner]] == corner;
    heap_release(heap, twins);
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

/* The largest dot(vertex, direction) among the far corners of a triangle's three neighbours. */
static double highest_neighbour(const triangle_list *surface, const uint32_t *twins, uint32_t index,
                                dvec3 direction) {
    double highest = -INFINITY;
    for (uint32_t corner = 3 * index; corner < 3 * index + 3; corner++) {
        vec3 far = surface->vertices[surface->triangles[next_corner(next_corner(twins[corner]))]];
        highest = dmaximum(highest, dvec3_dot(vec3_widen(far), direction));
    }
    return highest;
}

/* A surface that goes round its centre once and is convex at every edge is convex (Mehlhorn and
 * others, "Checking geometric programs", 1996). The slack could add up over many edges, so evenly
 * spaced triangles are also tested against every vertex. */
static bool is_convex(heap *heap, const polyhedron *hull, const solid_measures *solid,
                      float reach) {
    const triangle_list *surface = &hull->surface;
    vertex_fans fans = vertex_fans_create(heap, surface);
    uint32_t *twins = find_twins(heap, surface, &fans);
    uint32_t stride = 1 + surface->triangle_count / MOST_SCANNED_TRIANGLES;
    double angle = 0;
    bool convex = true;
    for (uint32_t i = 0; convex && i < surface->triangle_count; i++) {
        triangle side = triangle_from(surface, i, solid->centre);
        angle += solid_angle(&side);
        dvec3 normal = solid_normal(&side, solid_thickness(solid));
        double offset = dvec3_dot(normal, dvec3_add(side.corners[0], solid->centre));
        double highest = i % stride ? highest_neighbour(surface, twins, i, normal)
                                    : polyhedron_scan(hull, dvec3_narrow(normal));
        convex = highest <= offset + CONVEXITY_SLACK * reach;
    }
    heap_release(heap, twins);
    heap_release(heap, fans.first);
    return convex && fabs(angle - 4 * PI) < PI;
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
    return is_convex(heap, shape->polyhedron, &solid, reach) ||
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
