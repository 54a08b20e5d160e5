/* Measures how sharply a terrain bends round each of its triangles. */
#include "shapes/terrain.h"

#include <string.h>

/* Rounded up. See terrain_bends(). */
static uint8_t encode(float bend) {
    return (uint8_t)ceilf(UINT8_MAX * sqrtf(minimum(bend / ANY_BEND, 1)));
}

/* The triangles that meet at a vertex. */
typedef struct fan {
    box3 normals;
    uint32_t balance; /* zero if each edge that leaves the vertex is matched by one that arrives */
} fan;

static uint32_t scramble(uint32_t vertex) {
    vertex = (vertex ^ vertex >> 15) * 0x9e3779b1u + 1;
    return (vertex ^ vertex >> 13) * 0x85ebca6bu;
}

/* Zero for a triangle with no area, so its neighbours count as sharply bent. */
static vec3 normal_of(const triangle_list *surface, uint32_t index) {
    triangle side = triangle_from(surface, index, (dvec3){0});
    dvec3 area = triangle_area(&side);
    return dvec3_dot(area, area) > 0 ? dvec3_narrow(dvec3_unit(area)) : vec3_all(0);
}

uint8_t *bends_of_mesh(heap *heap, const triangle_list *surface) {
    uint8_t *bends = heap_allocate(heap, surface->triangle_count);
    fan *fans = heap_allocate(heap, surface->vertex_count * sizeof *fans);
    FOR_EACH_OF (each, fans, surface->vertex_count) {
        *each = (fan){{vec3_all(1), vec3_all(-1)}, 0};
    }
    for (uint32_t i = 0; i < surface->triangle_count; i++) {
        const uint32_t *corners = surface->triangles + 3 * (size_t)i;
        vec3 normal = normal_of(surface, i);
        for (int k = 0; k < 3; k++) {
            fan *around = &fans[corners[k]];
            around->normals = box3_union(around->normals, (box3){normal, normal});
            around->balance += scramble(corners[(k + 1) % 3]) - scramble(corners[(k + 2) % 3]);
        }
    }
    for (uint32_t i = 0; i < surface->triangle_count; i++) {
        const uint32_t *corners = surface->triangles + 3 * (size_t)i;
        vec3 normal = normal_of(surface, i);
        float bend = 0;
        for (int k = 0; k < 3; k++) {
            const fan *around = &fans[corners[k]];
            vec3 furthest = vec3_max(vec3_sub(around->normals.high, normal),
                                     vec3_sub(normal, around->normals.low));
            bend = maximum(bend, around->balance ? ANY_BEND : vec3_length(furthest));
        }
        bends[i] = encode(bend);
    }
    heap_release(heap, fans);
    return bends;
}

typedef struct slopes {
    float least, greatest;
} slopes;

/* Of the three by four edges along one axis that are in a cell or its eight neighbours. */
static slopes slopes_around(const float *corner, ptrdiff_t along, ptrdiff_t across) {
    slopes found = {INFINITY, -INFINITY};
    for (ptrdiff_t line = -1; line <= 2; line++) {
        for (ptrdiff_t edge = -1; edge <= 1; edge++) {
            const float *from = corner + line * across + edge * along;
            found.least = minimum(found.least, from[along] - *from);
            found.greatest = maximum(found.greatest, from[along] - *from);
        }
    }
    return found;
}

static float furthest_from(slopes around, float own) {
    return maximum(around.greatest - own, own - around.least);
}

/* Two normals differ by no more than their gradients do. */
uint8_t *bends_of_grid(heap *heap, const shape_definition *grid) {
    ptrdiff_t columns = grid->columns, rows = grid->rows;
    size_t count = 2 * (size_t)(columns - 1) * (size_t)(rows - 1);
    uint8_t *bends = memset(heap_allocate(heap, count), encode(ANY_BEND), count);
    for (ptrdiff_t row = 1; row + 2 < rows; row++) {
        for (ptrdiff_t column = 1; column + 2 < columns; column++) {
            const float *near = grid->heights + row * columns + column, *far = near + columns;
            slopes x = slopes_around(near, 1, columns), z = slopes_around(near, columns, 1);
            for (ptrdiff_t half = 0; half < 2; half++) {
                const float *line = half ? far : near;
                vec3 change = {furthest_from(x, line[1] - line[0]) / grid->spacing[0], 0,
                               furthest_from(z, far[half] - near[half]) / grid->spacing[1]};
                bends[2 * (row * (columns - 1) + column) + half] = encode(vec3_length(change));
            }
        }
    }
    return bends;
}
