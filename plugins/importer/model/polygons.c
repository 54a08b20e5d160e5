/* Ear clipping (Meisters, "Polygons have ears", 1975), in the plane that the face is nearest to. */
#include "model/polygons.h"

#include <formats/dvector.h>
#include <formats/list.h>

/* Of a ring that runs counter-clockwise. */
typedef struct corner {
    double x, y;
    unsigned vertex;
    struct corner *before, *after;
} corner;

static dvec3 position_of(const struct aiMesh *mesh, unsigned vertex) {
    return DVEC3(mesh->mVertices[vertex].x, mesh->mVertices[vertex].y, mesh->mVertices[vertex].z);
}

static void lay_flat(const struct aiMesh *mesh, const struct aiFace *face, corner *ring) {
    const unsigned count = face->mNumIndices, *vertices = face->mIndices;
    dvec3 first = position_of(mesh, vertices[0]), normal = DVEC3_ZERO;
    for (unsigned i = 2; i < count; i++)
        normal = dvec3_add(normal, dvec3_cross(dvec3_sub(position_of(mesh, vertices[i - 1]), first),
                                               dvec3_sub(position_of(mesh, vertices[i]), first)));
    int axis = dvec3_longest_axis(normal);
    for (unsigned i = 0; i < count; i++) {
        dvec3 at = position_of(mesh, vertices[i]);
        ring[i] = (corner){dvec3_at(at, (axis + 1) % 3),
                           copysign(1, dvec3_at(normal, axis)) * dvec3_at(at, (axis + 2) % 3),
                           vertices[i], &ring[(i + count - 1) % count], &ring[(i + 1) % count]};
    }
}

/* Positive if `point` is to the left of the line. */
static double side_of(const corner *from, const corner *to, const corner *point) {
    return (to->x - from->x) * (point->y - from->y) - (to->y - from->y) * (point->x - from->x);
}

static bool coincide(const corner *a, const corner *b) {
    return a->x == b->x && a->y == b->y;
}

/* A corner on the ear's edge blocks it. One on its own corners does not: a face with a hole passes
 * twice along the bridge to it. */
static bool is_ear(const corner *tip) {
    const corner *a = tip->before, *b = tip->after;
    if (side_of(a, tip, b) <= 0)
        return coincide(a, tip) || coincide(tip, b) || coincide(a, b);
    for (const corner *other = b->after; other != a; other = other->after)
        if (side_of(b, a, other) >= 0 && side_of(a, tip, other) >= 0 &&
            side_of(tip, b, other) >= 0 && !coincide(other, a) && !coincide(other, tip) &&
            !coincide(other, b))
            return false;
    return true;
}

void polygon_triangulate(const struct aiMesh *mesh, const struct aiFace *face,
                         byte_buffer *triangles) {
    if (face->mNumIndices <= 3) {
        buffer_append(triangles, face->mIndices,
                      face->mNumIndices == 3 ? 3 * sizeof *face->mIndices : 0);
        return;
    }
    corner *ring = malloc(face->mNumIndices * sizeof *ring);
    triangles->failed |= !ring;
    if (!ring)
        return;
    lay_flat(mesh, face, ring);
    corner *tip = &ring[1];
    bool has_ears = true; /* one that crosses itself may run out, and is then cut as it comes */
    for (unsigned left = face->mNumIndices; left >= 3; left--) {
        for (unsigned tried = 1; has_ears && !is_ear(tip); tip = tip->after)
            has_ears = tried++ < left;
        const unsigned ear[3] = {tip->before->vertex, tip->vertex, tip->after->vertex};
        LIST_ADD(triangles, ear);
        tip->before->after = tip->after;
        tip->after->before = tip->before;
        tip =
            tip->after->after; /* skipping one keeps the triangles from forming a fan of slivers */
    }
    free(ring);
}
