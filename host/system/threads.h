/* Threads and the ways they wait. <cairn/threads.h> describes those that plugins get. */
#ifndef HOST_SYSTEM_THREADS_H
#define HOST_SYSTEM_THREADS_H

#include <cairn/threads.h>
#include <stdatomic.h>

cairn_thread *thread_start(const char *name, void (*run)(void *context), void *context);
void thread_join(cairn_thread *thread);
void thread_yield(void);
/* The system's number for the calling thread. */
int thread_id(void);
/* The cores that this process may run on, or its quota of processor time if that is less. */
uint32_t thread_core_count(void);

cairn_monitor *monitor_create(void);
void monitor_destroy(cairn_monitor *monitor);
void monitor_lock(cairn_monitor *monitor);
void monitor_unlock(cairn_monitor *monitor);
void monitor_wait(cairn_monitor *monitor, double seconds);
void monitor_notify(cairn_monitor *monitor);

/* Sleeps if the word still holds `expected`. May return early for no reason. */
void futex_wait(_Atomic uint32_t *word, uint32_t expected);
void futex_wake_all(_Atomic uint32_t *word);

#endif
