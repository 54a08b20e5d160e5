#include "core/heap.h"

#include <string.h>

typedef struct heap_block {
    _Alignas(CAIRN_ALLOCATION_ALIGNMENT) struct heap_block *next;
    struct heap_block *previous;
    size_t size;
} heap_block;

enum { SMALLEST_ARRAY = 4 };

void *heap_allocate(heap *heap, size_t size) {
    heap_block *block =
        size < SIZE_MAX / 2 ? heap->host->allocate(heap->host, sizeof *block + size) : NULL;
    if (!block)
        longjmp(*heap->escape, 1);
    *block = (heap_block){.next = heap->blocks, .size = size};
    if (block->next)
        block->next->previous = block;
    heap->blocks = block;
    heap->bytes += size;
    return block + 1;
}

void *heap_allocate_zeroed(heap *heap, size_t size) {
    return memset(heap_allocate(heap, size), 0, size);
}

void heap_release(heap *heap, void *memory) {
    if (!memory)
        return;
    heap_block *block = (heap_block *)memory - 1;
    *(block->previous ? &block->previous->next : &heap->blocks) = block->next;
    if (block->next)
        block->next->previous = block->previous;
    heap->bytes -= block->size;
    heap->host->release(heap->host, block);
}

void heap_close(heap *heap) {
    while (heap->blocks)
        heap_release(heap, heap->blocks + 1);
}

static void *lend(const cairn_host *lender, size_t size) {
    return heap_allocate(lender->context, size);
}

static void take_back(const cairn_host *lender, void *memory) {
    heap_release(lender->context, memory);
}

cairn_host heap_lender(heap *heap) {
    return (cairn_host){
        .size = sizeof(cairn_host), .context = heap, .allocate = lend, .release = take_back};
}

bool heap_guard(heap *heap, void (*work)(void *context), void *context) {
    jmp_buf escape, *outer = heap->escape;
    heap->escape = &escape;
    if (setjmp(escape)) {
        heap->escape = outer;
        return false;
    }
    work(context);
    heap->escape = outer;
    return true;
}

void *array_grow(heap *heap, void *items, uint32_t count, uint32_t *capacity, size_t wanted,
                 size_t item_size) {
    size_t grown = (size_t)*capacity + *capacity / 2 + SMALLEST_ARRAY;
    if (grown < wanted)
        grown = wanted;
    if (grown >= NONE)
        longjmp(*heap->escape, 1);
    void *moved = heap_allocate(heap, grown * item_size);
    if (count)
        memcpy(moved, items, count * item_size);
    heap_release(heap, items);
    *capacity = (uint32_t)grown;
    return moved;
}
