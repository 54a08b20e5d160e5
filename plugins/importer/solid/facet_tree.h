/* A bounding volume hierarchy over facets, for nearest points and for lines along z. */
#ifndef IMPORTER_SOLID_FACET_TREE_H
#define IMPORTER_SOLID_FACET_TREE_H

#include "boundary.h"
#include "effort.h"

typedef struct facet_tree {
    byte_buffer facets; /* at least one; building the tree reorders them */
    byte_buffer nodes;
    effort *work; /* is charged for each query */
} facet_tree;

/* False if memory runs out. */
bool facet_tree_build(facet_tree *tree);
void facet_tree_release(facet_tree *tree);

dbox3 facet_tree_bounds(const facet_tree *tree);

/* Any facet that is within `reach` of the point, or NULL. Much quicker than the nearest. */
const facet *facet_tree_any_within(const facet_tree *tree, dvec3 point, double reach);
const facet *facet_tree_nearest(const facet_tree *tree, dvec3 point, double *distance);

/* Visits each facet, sheets aside, that the ray from `start` along +z crosses. `turn` is 1 where it
 * leaves by a facet's front, and -1 where it enters. */
typedef void crossing_visitor(void *context, double z, int turn);
void facet_tree_cross(const facet_tree *tree, dvec3 start, crossing_visitor *visit, void *context);

#endif
