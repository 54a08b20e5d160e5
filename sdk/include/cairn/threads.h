/* Threads that outlive a task, for a plugin that needs one. The host provides this table. Unlike
 * C11's threads, these wait on a monotonic clock and ThreadSanitizer sees them. [any thread] */
#ifndef CAIRN_THREADS_H
#define CAIRN_THREADS_H

#include "base.h"

#define CAIRN_THREADS "cairn.threads/1"

typedef struct cairn_thread cairn_thread;
/* A lock and a condition in one. */
typedef struct cairn_monitor cairn_monitor;

typedef struct cairn_threads {
    uint32_t size;

    /* NULL when the system has no thread to give. Debuggers show `name`. */
    cairn_thread *(*start)(const char *name, void (*run)(void *context), void *context);
    /* Waits for the thread to end, and frees it. Accepts NULL. */
    void (*join)(cairn_thread *thread);

    cairn_monitor *(*create_monitor)(void);
    /* Accepts NULL. */
    void (*destroy_monitor)(cairn_monitor *monitor);
    void (*lock)(cairn_monitor *monitor);
    void (*unlock)(cairn_monitor *monitor);
    /* Gives up the lock until notified or for `seconds`, which if negative is no limit. May return
     * early for no reason. */
    void (*wait)(cairn_monitor *monitor, double seconds);
    /* Wakes every waiter. */
    void (*notify)(cairn_monitor *monitor);
} cairn_threads;

#endif
