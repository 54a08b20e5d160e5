#include "shapes/terrain.h"

terrain *terrain_create(heap *heap, shape *shape, box3 bounds) {
    shape->bounds = bounds;
    shape->outer_radius = vec3_length(vec3_max(vec3_abs(bounds.low), vec3_abs(bounds.high)));
    shape->sweep_radius = shape->outer_radius;
    return shape->terrain = heap_allocate_zeroed(heap, sizeof(terrain));
}

void terrain_destroy(heap *heap, terrain *terrain) {
    if (!terrain)
        return;
    heap_release(heap, terrain->nodes);
    heap_release(heap, terrain->bends);
    heap_release(heap, terrain->leaf_triangles);
    heap_release(heap, (void *)terrain->view.vertices);
    heap_release(heap, (void *)terrain->view.triangles);
    heap_release(heap, terrain);
}

float terrain_clearance(const shape *shape, dvec3 point) {
    vec3 low = shape->bounds.low, high = shape->bounds.high;
    dvec3 nearest = {dclamp(point.x, low.x, high.x), dclamp(point.y, low.y, high.y),
                     dclamp(point.z, low.z, high.z)};
    double clearance = dvec3_length(dvec3_sub(point, nearest));
    if (shape->traits->clearance)
        clearance = dmaximum(clearance, shape->traits->clearance(shape, point));
    return (float)clearance;
}

bool terrain_query_span(const shape *shape, const terrain_query *query, double slack, double *enter,
                        double *leave) {
    dvec3 half = dvec3_add(vec3_widen(query->half), (dvec3){slack, slack, slack});
    dvec3 low = dvec3_sub(vec3_widen(shape->bounds.low), half);
    dvec3 high = dvec3_add(vec3_widen(shape->bounds.high), half);
    *enter = 0;
    *leave = query->reach;
    return clip_to_slab(query->origin.x, query->travel.x, low.x, high.x, enter, leave) &&
           clip_to_slab(query->origin.y, query->travel.y, low.y, high.y, enter, leave) &&
           clip_to_slab(query->origin.z, query->travel.z, low.z, high.z, enter, leave);
}
