/* The volume, inertia and normals of the solid that a closed surface bounds. */
#include "shapes/polyhedron.h"

/* As a share of the solid's thickness: a triangle no taller than this is only rounding. */
#define SLIVER_HEIGHT 1e-6

static dsymmetric3 outer_square(dvec3 v) {
    return (dsymmetric3){v.x * v.x, v.y * v.y, v.z * v.z, v.x * v.y, v.x * v.z, v.y * v.z};
}

/* Sums tetrahedra that share an apex. The second moment of one about its apex is
 * volume / 20 times (the sum of v v' over its corners, plus s s' for their sum s). */
solid_measures solid_measure(const triangle_list *surface) {
    box3 bounds = bounds_of(surface->vertices, surface->vertex_count);
    dvec3 apex = dvec3_scale(dvec3_add(vec3_widen(bounds.low), vec3_widen(bounds.high)), 0.5);
    double volume = 0, area = 0;
    dvec3 first = {0};
    dsymmetric3 second = {0};
    for (uint32_t i = 0; i < surface->triangle_count; i++) {
        triangle base = triangle_from(surface, i, apex);
        double weight = triangle_volume(&base);
        dvec3 sum = triangle_sum(&base);
        dsymmetric3 squares = outer_square(sum);
        for (int corner = 0; corner < 3; corner++)
            squares = dsymmetric3_add(squares, outer_square(base.corners[corner]));
        volume += weight;
        area += dvec3_length(triangle_area(&base));
        first = dvec3_add_scaled(first, sum, weight);
        second = dsymmetric3_add(second, dsymmetric3_scale(squares, weight));
    }
    if (!(volume > 0))
        return (solid_measures){0};
    dvec3 centre = dvec3_scale(first, 1 / (4 * volume));
    dsymmetric3 spread = dsymmetric3_add(dsymmetric3_scale(second, 1 / (20 * volume)),
                                         dsymmetric3_scale(outer_square(centre), -1));
    return (solid_measures){
        .volume = volume / 6,
        .area = area / 2,
        .centre = dvec3_add(apex, centre),
        .inertia = {(float)(spread.yy + spread.zz), (float)(spread.xx + spread.zz),
                    (float)(spread.xx + spread.yy), (float)-spread.xy, (float)-spread.xz,
                    (float)-spread.yz},
    };
}

dvec3 solid_normal(const triangle *triangle, double thickness) {
    dvec3 area = triangle_area(triangle);
    double length = dvec3_length(area);
    bool sliver = length <= SLIVER_HEIGHT * thickness * sqrt(triangle_longest_squared(triangle));
    return dvec3_scale(area, sliver ? 0 : 1 / length);
}
