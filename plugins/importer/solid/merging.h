/* The second stage: joins clusters while that stays within the tolerance, and then until there are
 * few enough, always the pair whose union is least concave. */
#ifndef IMPORTER_SOLID_MERGING_H
#define IMPORTER_SOLID_MERGING_H

#include "cluster.h"

/* Those that it joins stay in the list, empty. False if memory runs out or the work must stop. */
bool merge_clusters(decomposer *job, byte_buffer *clusters);

#endif
