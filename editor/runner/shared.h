/* Memory that several snapshots hold at once, on either thread. */
#ifndef EDITOR_RUNNER_SHARED_H
#define EDITOR_RUNNER_SHARED_H

#include <stddef.h>

/* Zeroed, and held once. `dispose`, unless NULL, is called before it is freed. */
void *shared_allocate(size_t size, void (*dispose)(void *memory));
/* Both accept NULL. */
const void *shared_hold(const void *memory);
void shared_drop(const void *memory);

#endif
