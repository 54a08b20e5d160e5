/* What run_tasks costs: benchmark_pool [THREADS...]. Each figure is the median of many rounds, with
 * the mean beside it, which also counts the rounds that the system interrupted. */
#include "services/pool.h"
#include "system/clock.h"

#include <stdio.h>
#include <stdlib.h>

enum { ROUNDS = 301, RUNS_PER_ROUND = 20 };

static void spin(void *context, uint32_t index, uint32_t worker) {
    (void)index, (void)worker;
    double chain = 1;
    for (uint32_t i = *(const uint32_t *)context; i > 0; i--)
        chain = chain * 0.5 + 1;
    volatile double result = chain;
    (void)result;
}

static int compare(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static void measure(job_pool *pool, uint32_t tasks, uint32_t work) {
    double times[ROUNDS], total = 0;
    for (int round = 0; round < ROUNDS; round++) {
        double start = clock_seconds();
        for (int run = 0; run < RUNS_PER_ROUND; run++)
            pool_run(pool, spin, &work, tasks);
        total += times[round] = 1e6 * (clock_seconds() - start) / RUNS_PER_ROUND;
    }
    qsort(times, ROUNDS, sizeof *times, compare);
    printf(" %9.2f (%7.2f)", times[ROUNDS / 2], total / ROUNDS);
}

int main(int count, char **arguments) {
    printf("microseconds a run  %19s %19s %19s\n", "2 empty tasks", "2 short tasks",
           "16 short tasks");
    for (int i = 1; i < (count > 1 ? count : 3); i++) {
        uint32_t threads = count > 1 ? (uint32_t)strtoul(arguments[i], NULL, 10) : (uint32_t)i;
        job_pool *pool = threads && threads <= POOL_WORKER_LIMIT ? pool_create(threads) : NULL;
        if (!pool)
            return EXIT_FAILURE;
        printf("%3u threads        ", threads);
        measure(pool, 2, 0);
        measure(pool, 2, 1500);
        measure(pool, 16, 1500);
        printf("\n");
        pool_destroy(pool);
    }
    return EXIT_SUCCESS;
}
