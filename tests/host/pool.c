#include "services/pool.h"
#include "expect.h"
#include "system/threads.h"

#include <time.h>

enum { TASK_LIMIT = 97, WORKER_LIMIT = 9 };

/* Plain memory, so that ThreadSanitizer checks the pool's ordering. */
typedef struct tally {
    job_pool *pool;
    uint32_t worker_count;
    uint32_t runs[TASK_LIMIT];
    _Atomic bool is_held[WORKER_LIMIT];
    _Atomic uint32_t faults;
} tally;

static void count_task(void *context, uint32_t index, uint32_t worker) {
    tally *counts = context;
    if (worker >= counts->worker_count ||
        atomic_exchange_explicit(&counts->is_held[worker], true, memory_order_relaxed)) {
        counts->faults++;
        return;
    }
    counts->runs[index]++;
    if (index % 16 == 5 && counts->runs[index] % 64 == 1)
        thread_yield();
    atomic_store_explicit(&counts->is_held[worker], false, memory_order_relaxed);
}

static void run_many(void *context) {
    tally *counts = context;
    uint32_t expected[TASK_LIMIT] = {0};
    uint64_t seed = counts->worker_count;
    for (int run = 0; run < 3000; run++) {
        uint32_t count = (uint32_t)(next_random(&seed) % (run % 2 ? 5 : TASK_LIMIT + 1));
        pool_run(counts->pool, count_task, counts, count);
        for (uint32_t i = 0; i < TASK_LIMIT; i++)
            counts->faults += counts->runs[i] != (expected[i] += i < count);
    }
}

TEST(each_task_runs_once_on_a_worker_of_its_own) {
    for (uint32_t workers = 1; workers <= WORKER_LIMIT; workers += 1 + workers / 3) {
        tally counts = {.pool = pool_create(workers), .worker_count = workers};
        run_many(&counts);
        assert_int_equal(counts.faults, 0);
        pool_destroy(counts.pool);
    }
}

TEST(two_callers_may_share_a_pool) {
    job_pool *pool = pool_create(3);
    tally first = {.pool = pool, .worker_count = 3}, second = {.pool = pool, .worker_count = 3};
    cairn_thread *other = thread_start("other caller", run_many, &second);
    run_many(&first);
    thread_join(other);
    assert_int_equal(first.faults + second.faults, 0);
    pool_destroy(pool);
}

/* Ends only if every task is under way at once. Real tasks may not wait like this. */
static void meet(void *context, uint32_t index, uint32_t worker) {
    _Atomic uint32_t *missing = context;
    (void)index, (void)worker;
    for (--*missing; *missing;)
        thread_yield();
}

TEST(workers_that_have_gone_to_sleep_wake) {
    job_pool *pool = pool_create(4);
    for (long round = 0; round < 40; round++) {
        _Atomic uint32_t missing = 4;
        pool_run(pool, meet, &missing, 4);
        assert_int_equal(missing, 0);
        nanosleep(&(struct timespec){.tv_nsec = round * 50000}, NULL);
    }
    pool_destroy(pool);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_task_runs_once_on_a_worker_of_its_own),
        cmocka_unit_test(two_callers_may_share_a_pool),
        cmocka_unit_test(workers_that_have_gone_to_sleep_wake),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
