#include "system/memory.h"

#include <cairn/host.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

#define HUGE_PAGE ((size_t)2 << 20)
/* A request past this is a miscalculation, and a sanitizer would abort on it. */
#define LARGEST_ALLOCATION ((size_t)1 << 39)
/* From here up, asking the kernel what is left costs little beside touching the memory. */
#define CHECKED_ALLOCATION ((size_t)16 << 20)

/* Linux grants more than it has, and kills the process that then uses it. A refusal is an error
 * that a plugin can report. */
static bool is_available(size_t size) {
    FILE *report = fopen("/proc/meminfo", "re");
    if (!report)
        return true;
    uint64_t kibibytes = 0;
    for (char line[128]; fgets(line, sizeof line, report);)
        if (strstr(line, "MemAvailable:") || strstr(line, "SwapFree:"))
            kibibytes += strtoull(strchr(line, ':') + 1, NULL, 10);
    fclose(report);
    return !kibibytes || size >> 10 <= kibibytes;
}

void *memory_allocate(size_t size) {
    bool is_large = size >= HUGE_PAGE;
    void *memory = NULL;
    if (size > LARGEST_ALLOCATION || (size >= CHECKED_ALLOCATION && !is_available(size)) ||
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
