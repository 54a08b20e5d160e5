#include "narrowphase/surroundings.h"

#include "narrowphase/nearest.h"

/* In radians: how far a normal may lean over a neighbour. Axes on curves are found to this. */
#define EXPOSURE_SLACK 4e-3
/* Of a distance: triangles that are this much further tie with the nearest. */
#define NEAREST_TIE 1e-6

typedef struct exposure {
    terrain_query query;
    dvec3 lift;
    double slack;
} exposure;

/* A point is its own nearest on a triangle, when lifted along a normal that the triangle allows. */
static void check_neighbour(terrain_query *query, const triangle *triangle, uint32_t index) {
    (void)index;
    const exposure *test = (const exposure *)query;
    dvec3 foot = nearest_on_triangle(triangle->corners).point;
    double distance = dvec3_length(foot);
    if (distance > query->half.x)
        return;
    dvec3 slip = dvec3_add(test->lift, triangle_offset(triangle, dvec3_add(foot, test->lift)));
    if (dvec3_length(slip) > test->slack + distance)
        query->reach = -1;
}

bool terrain_exposes(const shape *terrain, dvec3 point, vec3 normal, double scale, double noise) {
    double slack = EXPOSURE_SLACK * scale + noise;
    /* Its own triangle lets the point be up to the slack from an edge, so neighbours meet it from
     * further. */
    exposure test = {.query = {point, vec3_all((float)(2 * slack)), .visit = check_neighbour},
                     .lift = dvec3_scale(vec3_widen(normal), scale),
                     .slack = slack};
    terrain_search(terrain, &test.query);
    return test.query.reach >= 0;
}

typedef struct cover {
    terrain_query query;
    double distance, height; /* from the nearest triangle, and above its plane */
    dvec3 normal;
} cover;

/* Of triangles that are equally near, the one that faces the point most squarely decides. */
static void find_nearest(terrain_query *query, const triangle *triangle, uint32_t index) {
    (void)index;
    cover *best = (cover *)query;
    dvec3 area = triangle_area(triangle);
    double distance = dvec3_length(nearest_on_triangle(triangle->corners).point);
    double tie = NEAREST_TIE * query->half.x;
    if (!(dvec3_dot(area, area) > 0) || distance > best->distance + tie)
        return;
    dvec3 normal = dvec3_unit(area);
    double height = -dvec3_dot(normal, triangle->corners[0]);
    if (distance < best->distance - tie ||
        fabs(height) + (height > 0 ? tie : -tie) > fabs(best->height)) {
        best->distance = distance;
        best->height = height;
        best->normal = normal;
    }
}

bool terrain_covers(const shape *terrain, dvec3 point, float depth, vec3 *normal) {
    cover best = {.query = {point, vec3_all(depth), .visit = find_nearest}, .distance = depth};
    terrain_search(terrain, &best.query);
    *normal = dvec3_narrow(best.normal);
    return best.height < 0;
}
