#include "system/memory.h"

#include <cairn/host.h>
#include <stdlib.h>
#include <sys/mman.h>

#define HUGE_PAGE ((size_t)2 << 20)
/* A request past this is a miscalculation, and a sanitizer would abort on it. */
#define LARGEST_ALLOCATION ((size_t)1 << 39)

void *memory_allocate(size_t size) {
    bool is_large = size >= HUGE_PAGE;
    void *memory = NULL;
    if (size > LARGEST_ALLOCATION ||
        posix_memalign(&memory, is_large ? HUGE_PAGE : CAIRN_ALLOCATION_ALIGNMENT, size + !size))
        return NULL;
    /* The solver gathers from all over its arrays, and would miss the TLB with small pages. */
    if (is_large)
        madvise(memory, size / HUGE_PAGE * HUGE_PAGE, MADV_HUGEPAGE);
    return memory;
}

void *memory_share(size_t size) {
    void *memory = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    return memory == MAP_FAILED ? NULL : memory;
}

void memory_unshare(void *memory, size_t size) {
    munmap(memory, size);
}
