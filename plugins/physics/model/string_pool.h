/* Names, which are too many and too small for a heap block each. */
#ifndef PHYSICS_MODEL_STRING_POOL_H
#define PHYSICS_MODEL_STRING_POOL_H

#include "core/heap.h"

enum { LONGEST_NAME = 1000 /* bytes */, STRING_GRAIN = 16 };

/* Empty when zeroed. */
typedef struct string_pool {
    char *unused;
    size_t unused_size;
    char *released[LONGEST_NAME / STRING_GRAIN + 1]; /* a list for each size */
} string_pool;

/* Whether the text will do as a name: UTF-8, not empty and not too long. */
bool string_check_name(cairn_bytes text, cairn_error *error);

/* Both accept NULL. */
const char *string_keep(heap *heap, string_pool *pool, const char *text);
void string_release(string_pool *pool, const char *kept);

#endif
