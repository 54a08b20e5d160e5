/* A share of a model with the hull round it: what cutting makes and merging joins. */
#ifndef IMPORTER_SOLID_CLUSTER_H
#define IMPORTER_SOLID_CLUSTER_H

#include "convex_hull.h"
#include "interior.h"

/* What the stages of a decomposition share. */
typedef struct decomposer {
    interior model;
    double tolerance; /* the concavity that is good enough */
    size_t most_pieces;
    uint64_t random_state;
    effort *work;
} decomposer;

/* From 0 up to 1. The sequence is the same for every model. */
double decomposer_random(decomposer *job);

/* A point of the model's surface, and the way from it into the open. */
typedef struct surface_sample {
    dvec3 point, normal;
} surface_sample;

/* Zero is empty. */
typedef struct cluster {
    convex_hull hull;
    byte_buffer samples; /* surface_sample */
    double concavity;    /* the hull's greatest distance from the model, as sampled */
    plane across_hollow; /* through the place of that, and across the span that covers it */
} cluster;

/* Each is false if memory runs out. */
bool cluster_wrap(const decomposer *job, cluster *made, const byte_buffer *points);
bool cluster_sample(decomposer *job, cluster *made, const byte_buffer *facets);

/* Needs its hull and samples. It raises the concavity from what that is known to be at least, and
 * may stop at any above `enough`. */
void cluster_measure(decomposer *job, cluster *made, double enough);
void cluster_release(cluster *released);

#endif
