/* Memory that is taken in small pieces and released all at once. A failure sticks, so whoever
 * builds something in it checks once, at the end. */
#ifndef FORMATS_ARENA_H
#define FORMATS_ARENA_H

#include <cairn/host.h>

/* Zero is an empty arena on the C library's heap. */
typedef struct arena {
    const cairn_host *host; /* lends the memory, unless NULL */
    struct arena_block *newest;
    size_t used; /* bytes of the newest block */
    size_t size; /* bytes of all its blocks */
    bool failed;
} arena;

/* Has an empty arena use these bytes first, which are aligned for a pointer and outlive it. */
void arena_start_in(arena *memory, void *bytes, size_t size);
/* Uninitialised, and aligned for a pointer or a double; or NULL. */
void *arena_allocate(arena *memory, size_t size);
/* Makes room for one more in an array of `count` items that has grown only by this function, and
 * returns the array, which may have moved; or NULL. */
void *arena_grow(arena *memory, const void *items, size_t count, size_t item_size);
/* A copy with a zero byte after it; "" after a failure. */
const char *arena_copy(arena *memory, cairn_bytes bytes);
/* Leaves it empty and fit for use. */
void arena_release(arena *memory);

#endif
