/* Chunks that own their content. */
#ifndef FORMATS_CHUNK_LIST_H
#define FORMATS_CHUNK_LIST_H

#include <cairn/chunk.h>

/* Zero is an empty list. */
typedef struct chunk_list {
    cairn_chunk *chunks;
    size_t count;
} chunk_list;

/* Copies the chunk to place `index` and returns its content, or NULL when memory runs out. Content
 * whose `data` is NULL is left for the caller to fill in. */
void *chunk_list_insert(chunk_list *list, size_t index, const cairn_chunk *chunk);
bool chunk_list_append(chunk_list *list, const cairn_chunk *chunk);
void chunk_list_remove(chunk_list *list, size_t index);
/* Leaves it empty and fit for use. */
void chunk_list_release(chunk_list *list);

/* Appends what it is given. */
cairn_chunk_sink chunk_list_sink(chunk_list *list);
/* The bytes of all content. */
size_t chunk_list_size(const chunk_list *list);

#endif
