#include "runner/shared.h"

#include <stdatomic.h>
#include <stdlib.h>

typedef struct header {
    _Alignas(max_align_t) atomic_size_t holders;
    void (*dispose)(void *memory);
} header;

void *shared_allocate(size_t size, void (*dispose)(void *memory)) {
    header *block = calloc(1, sizeof *block + size);
    if (!block)
        return NULL;
    atomic_init(&block->holders, 1);
    block->dispose = dispose;
    return block + 1;
}

const void *shared_hold(const void *memory) {
    if (memory)
        atomic_fetch_add(&((header *)memory - 1)->holders, 1);
    return memory;
}

void shared_drop(const void *memory) {
    if (!memory)
        return;
    header *block = (header *)memory - 1;
    if (atomic_fetch_sub(&block->holders, 1) != 1)
        return;
    if (block->dispose)
        block->dispose(block + 1);
    free(block);
}
