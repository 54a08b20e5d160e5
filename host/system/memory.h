/* Memory from the system. */
#ifndef HOST_SYSTEM_MEMORY_H
#define HOST_SYSTEM_MEMORY_H

#include <stddef.h>

/* Aligned to CAIRN_ALLOCATION_ALIGNMENT, and in huge pages if it is large. Give it to free. */
void *memory_allocate(size_t size);

/* Zeroed memory that this process and the children it forks all see; or NULL. */
void *memory_share(size_t size);
void memory_unshare(void *memory, size_t size);

#endif
