/* A world's memory, borrowed from the host.
 *
 * An allocation never returns NULL: it jumps to the heap's `escape`, which each entry into the
 * plugin sets. The heap knows every block, so closing it frees whatever a jump left behind. One
 * thread uses a heap at a time.
 */
#ifndef PHYSICS_CORE_HEAP_H
#define PHYSICS_CORE_HEAP_H

#include <cairn/host.h>
#include <formats/array.h>
#include <setjmp.h>

/* No slot. */
#define NONE UINT32_MAX

enum { CACHE_LINE = CAIRN_ALLOCATION_ALIGNMENT }; /* bytes */

/* For a function that only prefetches: gcc finds that it has no effect, and drops calls to it. */
#define PREFETCHER static inline __attribute__((always_inline)) void

typedef struct heap {
    const cairn_host *host;
    struct heap_block *blocks;
    size_t bytes; /* in use */
    jmp_buf *escape;
} heap;

/* Aligned to a cache line, and so too heavy for very many very small things. */
void *heap_allocate(heap *heap, size_t size);
void *heap_allocate_zeroed(heap *heap, size_t size);
void heap_release(heap *heap, void *memory);
void heap_close(heap *heap);

/* A host that only allocates, and from this heap: for arenas and buffers. */
cairn_host heap_lender(heap *heap);

/* Runs `work`; false if memory ran out in it. */
bool heap_guard(heap *heap, void (*work)(void *context), void *context);

/* A growable array, empty when zeroed. Growing moves the items. */
#define ARRAY(type)               \
    struct {                      \
        type *items;              \
        uint32_t count, capacity; \
    }

typedef ARRAY(uint32_t) slot_list;

void *array_grow(heap *heap, void *items, uint32_t count, uint32_t *capacity, size_t wanted,
                 size_t item_size);

#define ARRAY_RESERVE(heap, array, wanted)                                                      \
    ((size_t)(wanted) > (array).capacity                                                        \
         ? (void)((array).items = array_grow(heap, (array).items, (array).count,                \
                                             &(array).capacity, wanted, sizeof *(array).items)) \
         : (void)0)

/* New items are not initialised. */
#define ARRAY_RESIZE(heap, array, wanted) \
    (ARRAY_RESERVE(heap, array, wanted), (void)((array).count = (uint32_t)(wanted)))

/* States, for the static analyser, what an invariant guarantees. */
#define ASSUME(fact) ((fact) ? (void)0 : __builtin_unreachable())

/* The address of a new last item, not initialised. */
#define ARRAY_ADD(heap, array)                                                     \
    (ARRAY_RESERVE(heap, array, (size_t)(array).count + 1), ASSUME((array).items), \
     &(array).items[(array).count++])

#define ARRAY_RELEASE(heap, array)                            \
    (heap_release(heap, (array).items), (array).items = NULL, \
     (void)((array).count = (array).capacity = 0))

#endif
