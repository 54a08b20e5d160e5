/* What the host lends to every plugin: memory, threads, a clock and the log. */
#ifndef CAIRN_HOST_H
#define CAIRN_HOST_H

#include "base.h"

#define CAIRN_ALLOCATION_ALIGNMENT 64

typedef enum cairn_log_level {
    CAIRN_LOG_DEBUG,
    CAIRN_LOG_INFO,
    CAIRN_LOG_WARNING,
    CAIRN_LOG_ERROR
} cairn_log_level;

/* `worker` is below worker_count, and no two tasks of one run hold the same value at once. */
typedef void cairn_task(void *context, uint32_t index, uint32_t worker);

typedef struct cairn_host cairn_host;

struct cairn_host {
    uint32_t size;
    uint32_t worker_count; /* at least 1; the thread that calls run_tasks is worker 0 */
    void *context;         /* the host's own */

    /* Uninitialised memory aligned to CAIRN_ALLOCATION_ALIGNMENT, or NULL. [any thread] */
    void *(*allocate)(const cairn_host *host, size_t size);
    /* Accepts NULL. [any thread] */
    void (*release)(const cairn_host *host, void *memory);

    /* Calls `task` once for each index below `count`, and returns when all are done. Tasks must not
     * wait for each other or call run_tasks. [any thread] */
    void (*run_tasks)(const cairn_host *host, cairn_task *task, void *context, uint32_t count);

    /* A monotonic clock, for profiles only. [any thread] */
    uint64_t (*nanoseconds)(const cairn_host *host);

    /* `message` is plain text, one entry. It is shown on one line, whatever it holds. [any thread]
     */
    void (*log)(const cairn_host *host, cairn_log_level level, const char *message);

    /* Another of the host's tables, or a loaded plugin's, by id; or NULL. [any thread] */
    const void *(*find_interface)(const cairn_host *host, const char *id);
};

#endif
