#include "formats/chunk_list.h"

#include <stdlib.h>
#include <string.h>

/* One allocation holds the content and then the owner. */
void *chunk_list_insert(chunk_list *list, size_t index, const cairn_chunk *chunk) {
    cairn_chunk copy = *chunk;
    size_t size = copy.content.size, owner_size = strlen(copy.owner) + 1;
    cairn_chunk *chunks = realloc(list->chunks, (list->count + 1) * sizeof copy);
    if (!chunks)
        return NULL;
    list->chunks = chunks;
    char *memory = malloc(size + owner_size);
    if (!memory)
        return NULL;
    if (copy.content.data)
        memcpy(memory, copy.content.data, size);
    copy.owner = memcpy(memory + size, copy.owner, owner_size);
    copy.content.data = memory;
    memmove(list->chunks + index + 1, list->chunks + index, (list->count - index) * sizeof copy);
    list->chunks[index] = copy;
    list->count++;
    return memory;
}

bool chunk_list_append(chunk_list *list, const cairn_chunk *chunk) {
    return chunk_list_insert(list, list->count, chunk) != NULL;
}

void chunk_list_remove(chunk_list *list, size_t index) {
    free((void *)list->chunks[index].content.data);
    list->count--;
    memmove(list->chunks + index, list->chunks + index + 1,
            (list->count - index) * sizeof *list->chunks);
}

void chunk_list_release(chunk_list *list) {
    for (size_t i = 0; i < list->count; i++)
        free((void *)list->chunks[i].content.data);
    free(list->chunks);
    *list = (chunk_list){0};
}

static bool write_to_list(void *context, const cairn_chunk *chunk) {
    return chunk_list_append(context, chunk);
}

cairn_chunk_sink chunk_list_sink(chunk_list *list) {
    return (cairn_chunk_sink){list, write_to_list};
}

size_t chunk_list_size(const chunk_list *list) {
    size_t size = 0;
    for (size_t i = 0; i < list->count; i++)
        size += list->chunks[i].content.size;
    return size;
}
