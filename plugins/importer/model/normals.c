#include "model/normals.h"

#include <cairn/renderer.h>
#include <formats/dvector.h>
#include <formats/list.h>

#define CREASE_COSINE 0.766 /* of 40 degrees: faces that meet at more stay apart */
/* Of a larger fan, as at the tip of a fine cone, evenly spaced faces speak for the rest. */
enum { MOST_FACES_CONSULTED = 64 };

typedef struct corner {
    vec3 position, normal; /* the normal is its triangle's */
    float angle;
    uint32_t vertex, index;
} corner;

static int compare_positions(const corner *a, const corner *b) {
    for (int axis = 0; axis < 3; axis++) {
        double first = dvec3_at(vec3_widen(a->position), axis),
               second = dvec3_at(vec3_widen(b->position), axis);
        if (first != second)
            return first < second ? -1 : 1;
    }
    return 0;
}

static int compare_corners(const void *first, const void *second) {
    const corner *a = first, *b = second;
    int order = compare_positions(a, b);
    return order ? order : (a->index > b->index) - (a->index < b->index);
}

static void list_bare_corners(const cairn_vertex *vertices, const byte_buffer *indices,
                              byte_buffer *corners) {
    const uint32_t *all = LIST_ITEMS(indices, uint32_t);
    for (uint32_t i = 0; i < LIST_COUNT(indices, uint32_t); i++) {
        const cairn_vertex *own = &vertices[all[i]];
        if (vec3_length(vec3_load(own->normal)) > 0)
            continue;
        dvec3 edges[2];
        for (uint32_t k = 0; k < 2; k++)
            edges[k] =
                dvec3_sub(dvec3_load_floats(vertices[all[i - i % 3 + (i + k + 1) % 3]].position),
                          dvec3_load_floats(own->position));
        dvec3 cross = dvec3_cross(edges[0], edges[1]);
        corner made = {vec3_load(own->position), dvec3_narrow(dvec3_normalize(cross)),
                       (float)cairn_atan2(dvec3_length(cross), dvec3_dot(edges[0], edges[1])),
                       all[i], i};
        LIST_ADD(corners, made);
    }
}

/* Weighted by angle, so that it does not depend on how faces were cut into triangles. */
static vec3 smooth_normal(const corner *own, const corner *fan, size_t count) {
    dvec3 sum = DVEC3_ZERO;
    for (size_t i = 0; i < count; i += 1 + count / MOST_FACES_CONSULTED)
        if (vec3_dot(own->normal, fan[i].normal) > CREASE_COSINE)
            sum = dvec3_add_scaled(sum, vec3_widen(fan[i].normal), fan[i].angle);
    sum = dvec3_length(sum) > 0 ? sum : vec3_widen(own->normal);
    return dvec3_narrow(dvec3_length(sum) > 0 ? dvec3_normalize(sum) : DVEC3_UP);
}

/* The corners of a fan share a position. Each takes its vertex, or a recent copy, if that suits. */
static void smooth_fan(const corner *fan, size_t count, byte_buffer *vertices, uint32_t *indices) {
    for (size_t i = 0; i < count && !vertices->failed; i++) {
        cairn_vertex *all = LIST_ITEMS(vertices, cairn_vertex), wanted = all[fan[i].vertex];
        bool is_first = !(vec3_length(vec3_load(wanted.normal)) > 0);
        vec3 normal = smooth_normal(&fan[i], fan, count);
        memcpy(wanted.normal, &normal, sizeof wanted.normal);
        if (is_first) {
            all[fan[i].vertex] = wanted;
            continue;
        }
        uint32_t chosen = LIST_COUNT(vertices, cairn_vertex);
        for (size_t k = i > MOST_FACES_CONSULTED ? i - MOST_FACES_CONSULTED : 0; k < i; k++)
            if (fan[k].vertex == fan[i].vertex &&
                vec3_length(vec3_sub(vec3_load(all[indices[fan[k].index]].normal), normal)) == 0)
                chosen = indices[fan[k].index];
        if (chosen == LIST_COUNT(vertices, cairn_vertex))
            LIST_ADD(vertices, wanted);
        indices[fan[i].index] = chosen;
    }
}

bool normals_complete(byte_buffer *vertices, byte_buffer *indices) {
    byte_buffer corners = {0};
    list_bare_corners(LIST_ITEMS(vertices, cairn_vertex), indices, &corners);
    LIST_SORT(&corners, corner, compare_corners);
    const corner *all = LIST_ITEMS(&corners, corner);
    for (size_t first = 0, end = 0, count = LIST_COUNT(&corners, corner); first < count;
         first = end) {
        while (end < count && !compare_positions(&all[first], &all[end]))
            end++;
        smooth_fan(&all[first], end - first, vertices, LIST_ITEMS(indices, uint32_t));
    }
    bool done = !corners.failed && !vertices->failed;
    buffer_release(&corners);
    return done;
}
