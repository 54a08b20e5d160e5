#include "formats/arena.h"

#include <stdlib.h>
#include <string.h>

/* Bytes. Each block is twice the size of the last, up to a limit. */
enum { FIRST_BLOCK = 256, LARGEST_DOUBLED_BLOCK = 1 << 20, ALIGNMENT = 8 };

typedef struct arena_block {
    struct arena_block *older;
    size_t capacity;
    bool is_lent;
    _Alignas(ALIGNMENT) char bytes[];
} arena_block;

static bool add_block(arena *memory, size_t size) {
    size_t capacity = memory->newest ? 2 * memory->newest->capacity : FIRST_BLOCK;
    capacity = capacity > LARGEST_DOUBLED_BLOCK ? LARGEST_DOUBLED_BLOCK : capacity;
    capacity = capacity < size ? size : capacity;
    const cairn_host *host = memory->host;
    size_t whole = sizeof(arena_block) + capacity;
    arena_block *block = host ? host->allocate(host, whole) : malloc(whole);
    if (!block)
        return false;
    *block = (arena_block){memory->newest, capacity, false};
    memory->newest = block;
    memory->used = 0;
    memory->size += whole;
    return true;
}

void arena_start_in(arena *memory, void *bytes, size_t size) {
    memory->newest = bytes;
    *memory->newest = (arena_block){NULL, size - sizeof(arena_block), true};
}

void *arena_allocate(arena *memory, size_t size) {
    size = (size + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
    bool fits = memory->newest && size <= memory->newest->capacity - memory->used;
    if (!fits && !add_block(memory, size)) {
        memory->failed = true;
        return NULL;
    }
    memory->used += size;
    return memory->newest->bytes + memory->used - size;
}

/* The capacity is not stored: it is FIRST_CAPACITY, or else the count raised to a power of two. */
void *arena_grow(arena *memory, const void *items, size_t count, size_t item_size) {
    enum { FIRST_CAPACITY = 4 };
    if (count && (count < FIRST_CAPACITY || count & (count - 1)))
        return (void *)items;
    void *larger = arena_allocate(memory, (count ? 2 * count : FIRST_CAPACITY) * item_size);
    if (larger && count)
        memcpy(larger, items, count * item_size);
    return larger;
}

const char *arena_copy(arena *memory, cairn_bytes bytes) {
    char *copy = arena_allocate(memory, bytes.size + 1);
    if (!copy)
        return "";
    if (bytes.size)
        memcpy(copy, bytes.data, bytes.size);
    copy[bytes.size] = 0;
    return copy;
}

void arena_release(arena *memory) {
    for (arena_block *block = memory->newest, *older; block; block = older) {
        older = block->older;
        if (block->is_lent)
            continue;
        if (memory->host)
            memory->host->release(memory->host, block);
        else
            free(block);
    }
    *memory = (arena){.host = memory->host};
}
