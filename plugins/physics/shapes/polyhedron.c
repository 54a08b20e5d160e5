#include "shapes/polyhedron.h"

#include <string.h>

enum { CLIMB_STARTS = 16 };

vertex_fans vertex_fans_create(heap *heap, const triangle_list *surface) {
    uint32_t vertices = surface->vertex_count, corners = 3 * surface->triangle_count;
    vertex_fans fans;
    fans.first = heap_allocate_zeroed(heap, (vertices + 1 + corners) * sizeof(uint32_t));
    fans.corners = fans.first + vertices + 1;
    for (uint32_t corner = 0; corner < corners; corner++)
        fans.first[surface->triangles[corner]]++;
    for (uint32_t vertex = 0; vertex < vertices; vertex++)
        fans.first[vertex + 1] += fans.first[vertex];
    for (uint32_t corner = corners; corner-- > 0;)
        fans.corners[--fans.first[surface->triangles[corner]]] = corner;
    return fans;
}

/* The edges that leave a vertex and those that arrive at it are both in its fan. */
uint32_t *find_twins(heap *heap, const triangle_list *surface, const vertex_fans *fans) {
    const uint32_t *vertex_of = surface->triangles;
    uint32_t *twins = heap_allocate(heap, surface->triangle_count * sizeof(uint32_t[3]));
    /* By vertex: the latest corner whose edge leads there. */
    uint32_t *leading = heap_allocate_zeroed(heap, surface->vertex_count * sizeof *leading);
    for (uint32_t vertex = 0; vertex < surface->vertex_count; vertex++) {
        for (uint32_t i = fans->first[vertex]; i < fans->first[vertex + 1]; i++)
            leading[vertex_of[next_corner(fans->corners[i])]] = fans->corners[i];
        for (uint32_t i = fans->first[vertex]; i < fans->first[vertex + 1]; i++) {
            uint32_t arriving = next_corner(next_corner(fans->corners[i]));
            uint32_t neighbour = vertex_of[arriving], twin = leading[neighbour];
            bool fits = vertex_of[twin] == vertex && vertex_of[next_corner(twin)] == neighbour;
            twins[arriving] = fits ? twin : NONE;
        }
    }
    heap_release(heap, leading);
    return twins;
}

static polyhedron_spoke spoke_at(const triangle_list *surface, const face_list *faces,
                                 uint32_t corner, uint32_t twin) {
    uint32_t from = surface->triangles[corner], to = surface->triangles[next_corner(corner)];
    return (polyhedron_spoke){
        vec3_direction(vec3_sub(surface->vertices[to], surface->vertices[from]), vec3_all(0)),
        (uint16_t)to,
        {(uint16_t)faces->face_of[corner / 3], (uint16_t)faces->face_of[twin / 3]}};
}

/* The next piece of an allocation, with `content` in it if there is any. */
static void *carve(char **rest, const void *content, size_t size) {
    void *piece = *rest;
    *rest += size;
    return content ? memcpy(piece, content, size) : piece;
}

static polyhedron *pack(heap *heap, const triangle_list *surface, const vertex_fans *fans,
                        const face_list *faces) {
    uint32_t vertices = surface->vertex_count, corners = 3 * surface->triangle_count;
    uint32_t block_count = (vertices + 3) / 4;
    size_t head = (sizeof(polyhedron) + sizeof(float4) - 1) / sizeof(float4) * sizeof(float4);
    size_t block_bytes = block_count * sizeof(vec3x4), vertex_bytes = vertices * sizeof(vec3);
    size_t face_bytes = faces->faces.count * sizeof(polyhedron_face);
    size_t first_bytes = (vertices + 1) * sizeof(uint32_t);
    size_t spoke_bytes = corners * sizeof(polyhedron_spoke);
    size_t triangle_bytes = corners * sizeof(uint32_t);
    size_t corner_bytes = faces->corners.count * sizeof(corner_block);
    char *rest = heap_allocate(heap, head + block_bytes + vertex_bytes + face_bytes + first_bytes +
                                         spoke_bytes + triangle_bytes + corner_bytes);

    polyhedron *made = carve(&rest, NULL, head);
    *made =
        (polyhedron){block_count, faces->faces.count, faces->sliver_height, .surface = *surface};
    vec3x4 *blocks = carve(&rest, NULL, block_bytes);
    made->corners = carve(&rest, faces->corners.items, corner_bytes);
    polyhedron_spoke *spokes = carve(&rest, NULL, spoke_bytes);
    made->blocks = blocks;
    made->spokes = spokes;
    made->surface.vertices = carve(&rest, surface->vertices, vertex_bytes);
    made->faces = carve(&rest, faces->faces.items, face_bytes);
    made->first_spoke = carve(&rest, fans->first, first_bytes);
    made->surface.triangles = carve(&rest, surface->triangles, triangle_bytes);

    for (uint32_t i = 0; i < 4 * block_count; i++)
        vec3x4_set_lane(&blocks[i / 4], i % 4, surface->vertices[i < vertices ? i : vertices - 1]);
    uint32_t *twins = find_twins(heap, surface, fans);
    for (uint32_t i = 0; i < corners; i++)
        spokes[i] = spoke_at(surface, faces, fans->corners[i], twins[fans->corners[i]]);
    heap_release(heap, twins);
    return made;
}

static void measure_radii(const triangle_list *surface, const solid_measures *solid, shape *shape) {
    double inner = INFINITY, outer = 0;
    for (uint32_t i = 0; i < surface->triangle_count; i++) {
        triangle side = triangle_from(surface, i, solid->centre);
        double distance = dvec3_dot(solid_normal(&side, solid_thickness(solid)), side.corners[0]);
        if (distance > 0)
            inner = dminimum(inner, distance);
    }
    for (uint32_t i = 0; i < surface->vertex_count; i++) {
        dvec3 arm = dvec3_sub(vec3_widen(surface->vertices[i]), vec3_widen(shape->centre));
        outer = dmaximum(outer, dvec3_length(arm));
    }
    shape->inner_radius = (float)inner;
    shape->outer_radius = shape->sweep_radius = (float)outer;
}

void polyhedron_build(heap *heap, const triangle_list *surface, shape *shape) {
    solid_measures solid = solid_measure(surface);
    shape->bounds = bounds_of(surface->vertices, surface->vertex_count);
    shape->volume = (float)solid.volume;
    shape->centre = dvec3_narrow(solid.centre);
    shape->inertia = solid.inertia;
    measure_radii(surface, &solid, shape);

    vertex_fans fans = vertex_fans_create(heap, surface);
    face_list faces = face_list_create(heap, surface, &fans, solid_thickness(&solid));
    shape->polyhedron = pack(heap, surface, &fans, &faces);
    face_list_destroy(heap, &faces);
    heap_release(heap, fans.first);
}

/* In doubles, or an edge a few roundings long could pass for a summit. */
uint32_t polyhedron_climb(const polyhedron *polyhedron, vec3 direction) {
    const vec3 *vertices = polyhedron->surface.vertices;
    dvec3 along = vec3_widen(direction);
    uint32_t best = 0;
    double height = -INFINITY;
    for (uint32_t i = 0; i < CLIMB_STARTS; i++) {
        uint32_t vertex = i * polyhedron->surface.vertex_count / CLIMB_STARTS;
        double reach = dvec3_dot(vec3_widen(vertices[vertex]), along);
        if (reach > height)
            best = vertex, height = reach;
    }
    for (uint32_t from = NONE; from != best;) {
        from = best;
        for (uint32_t i = polyhedron->first_spoke[from]; i < polyhedron->first_spoke[from + 1];
             i++) {
            uint32_t vertex = polyhedron->spokes[i].vertex;
            double reach = dvec3_dot(vec3_widen(vertices[vertex]), along);
            if (reach > height)
                best = vertex, height = reach;
        }
    }
    return best;
}
