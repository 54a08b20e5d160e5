/* The second stage: joins clusters while that stays within the tolerance, and then until there are
 * few enough, always the pair whose union is least concave. */
#ifndef IMPORTER_SOLID_MERGING_H
#define IMPORTER_SOLID_MERGING_H

#include "cluster.h"

/* Those that it joins stay in the list, empty. It reports progress from `first_share` on. False if
 * memory runs out or the caller cancels. */
bool merge_clusters(decomposer *job, byte_buffer *clusters, double first_share);

#endif
