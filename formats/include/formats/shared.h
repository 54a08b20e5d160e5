/* Reference-counted memory. Any thread may hold or release it. */
#ifndef FORMATS_SHARED_H
#define FORMATS_SHARED_H

#include <stdbool.h>
#include <stddef.h>

/* Zeroed, with one reference; or NULL. `dispose`, unless NULL, is called before it is freed. */
void *shared_create(size_t size, void (*dispose)(void *object));

/* Both accept NULL. Counting does not change the object, so it may be const. */
void *shared_hold(const void *object);
void shared_release(const void *object);

/* Whether the caller has the only reference, and so may change the object in place. */
bool shared_is_unique(const void *object);

#endif
