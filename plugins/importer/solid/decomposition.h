/* Approximate convex decomposition: convex pieces that stand for a triangle mesh and keep its
 * hollows and holes, and the mass properties of the mesh itself. docs/importing.md has the method.
 *
 * The mesh may be open, inside out or self-crossing, and its vertices may be split. The same input
 * gives the same bits. [any thread] */
#ifndef IMPORTER_SOLID_DECOMPOSITION_H
#define IMPORTER_SOLID_DECOMPOSITION_H

#include <cairn/importer.h>
#include <formats/arena.h>
#include <formats/dvector.h>

/* Of a surface that has no inside, as a share of the mesh's longest side: enough for physics to
 * hold things on, and too little to see. */
#define SHEET_THICKNESS 0.004

/* In metres. The points are finite, and the indices are in range. */
typedef struct indexed_mesh {
    const vec3 *points;
    const uint32_t *indices; /* three a triangle */
    size_t point_count, triangle_count;
} indexed_mesh;

/* `report` is told the share that is done, and returns false to cancel. It may be NULL. */
typedef struct progress_meter {
    bool (*report)(void *context, double share);
    void *context;
} progress_meter;

/* For an even density. */
typedef struct mass_properties {
    double volume; /* m³ */
    dvec3 centre;
    dvec3 moments; /* principal, about the centre, for 1 kg: m² */
    dquat axes;    /* turns the mesh's axes to those of the moments */
} mass_properties;

/* The corners of a hull that physics accepts, in the mesh's frame. */
typedef struct convex_piece {
    const vec3 *points;
    size_t point_count;
} convex_piece;

typedef struct decomposition {
    const convex_piece *pieces; /* at least one; the largest is first */
    size_t piece_count;
    mass_properties mass;
    double concavity; /* m: the furthest that a piece was found to stand out of the mesh */
    bool was_hurried; /* the mesh is so intricate that its budget of work ran out */
} decomposition;

/* Aims at a concavity of 1 / (6 detail²) of the mesh's longest side, with at most 4 detail² pieces.
 * A `detail` of zero is the usual one. The pieces lie in `memory`. */
bool decompose(const indexed_mesh *mesh, unsigned detail, progress_meter progress, arena *memory,
               decomposition *result, cairn_error *error);

#endif
