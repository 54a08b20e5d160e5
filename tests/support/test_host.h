/* A host whose allocator counts and can be made to fail, and whose log can be read. */
#ifndef TESTS_SUPPORT_TEST_HOST_H
#define TESTS_SUPPORT_TEST_HOST_H

#include <cairn/host.h>

typedef struct test_host {
    cairn_host host;
    struct job_pool *pool;
    _Atomic size_t allocations; /* calls so far */
    _Atomic size_t live_blocks;
    size_t failing_allocation; /* the call that gives NULL, counting from 1; zero for none */
    size_t largest_allocation; /* larger ones give NULL; zero for no limit */
    char log[4096];            /* the first entries, a line each */
} test_host;

/* Zero threads means one. It must not move afterwards. */
void test_host_start(test_host *host, uint32_t threads);
void test_host_stop(test_host *host);

#endif
