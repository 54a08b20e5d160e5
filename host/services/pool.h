/* The threads behind cairn_host.run_tasks. */
#ifndef HOST_SERVICES_POOL_H
#define HOST_SERVICES_POOL_H

#include <cairn/host.h>

#define POOL_WORKER_LIMIT 256u

typedef struct job_pool job_pool;

/* The caller of pool_run counts as a worker. The others start when first needed. */
job_pool *pool_create(uint32_t worker_count);
/* Accepts NULL. */
void pool_destroy(job_pool *pool);

/* A caller that finds the pool in use runs its tasks alone. [any thread] */
void pool_run(job_pool *pool, cairn_task *task, void *context, uint32_t count);

#endif
