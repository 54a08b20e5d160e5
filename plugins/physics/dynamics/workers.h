/* Spreads a loop over the host's threads. */
#ifndef PHYSICS_DYNAMICS_WORKERS_H
#define PHYSICS_DYNAMICS_WORKERS_H

#include "dynamics/state.h"

/* Does the items from `first` up to `end`. It may allocate only from the worker's heap. */
typedef void range_work(void *context, worker *worker, uint32_t first, uint32_t end);

/* Fewer than `grain` items are not worth handing to another thread. */
void workers_run(dynamics *dynamics, range_work *work, void *context, uint32_t count,
                 uint32_t grain);

/* The first worker, for the stepping thread to use between runs. */
worker *workers_own(dynamics *dynamics);

/* At least `size` bytes, with nothing kept of what was there. */
void *worker_scratch(worker *worker, scratch_memory *memory, size_t size);

/* Declares `name`, each in turn. */
#define FOR_EACH_WORKER(name, dynamics)         \
    for (worker * (name) = (dynamics)->workers; \
         (name) < (dynamics)->workers + (dynamics)->worker_count; (name)++)

#endif
