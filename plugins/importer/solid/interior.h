/* Which points are within a model. Closed surfaces hold those whose winding number is not zero, so
 * parts that overlap count once. Sheets hold whatever they seal off together, as the loose patches
 * of a CAD export do. */
#ifndef IMPORTER_SOLID_INTERIOR_H
#define IMPORTER_SOLID_INTERIOR_H

#include "facet_tree.h"

/* The side of a voxel of the grid that finds what sheets seal off. Cracks narrower than half of it
 * do not leak. */
#define VOXEL_SIDE (1.0 / 96)

typedef struct interior {
    facet_tree surface;
    byte_buffer sealed_voxels; /* dvec3: the centre of each that sheets seal off */
    byte_buffer grid;          /* empty unless there are some */
    dvec3 grid_corner;
    int32_t grid_sides[3];
} interior;

/* `surface` is built already. False if memory runs out or the work must stop. */
bool interior_find_sealed(interior *model);
void interior_release(interior *model);

/* Within two voxels of sheets that seal something off, it errs towards true. */
bool interior_contains(const interior *model, dvec3 point);
/* The point's distance from the model, or `least` if that is more. It is quick to give `least`. */
double interior_clearance(const interior *model, dvec3 point, double least);

#endif
