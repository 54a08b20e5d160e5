/* A byte_buffer used as an array that grows. */
#ifndef FORMATS_LIST_H
#define FORMATS_LIST_H

#include "array.h"
#include "buffer.h"

#include <stdlib.h>
#include <string.h>

#define LIST_COUNT(list, type) ((list)->size / sizeof(type))
#define LIST_ITEMS(list, type) ((type *)(list)->data)
#define LIST_ADD(list, entry) buffer_append(list, &(entry), sizeof(entry))
#define LIST_ERASE(list, type, first, count) \
    list_erase(list, (first) * sizeof(type), (count) * sizeof(type))

/* Declares `entry`, a pointer to each item in turn. */
#define FOR_EACH_IN(type, entry, list) \
    for (__typeof__(type) *(entry) = (type *)(list)->data; list_holds(list, entry); (entry)++)

static inline bool list_holds(const byte_buffer *list, const void *entry) {
    return entry && (const uint8_t *)entry < list->data + list->size;
}

static inline void list_erase(byte_buffer *list, size_t offset, size_t size) {
    if (!size)
        return;
    memmove(list->data + offset, list->data + offset + size, list->size - offset - size);
    list->size -= size;
}

/* Orders any entries that start with a 64-bit id or key. */
static inline int compare_ids(const void *first, const void *second) {
    uint64_t a = *(const uint64_t *)first, b = *(const uint64_t *)second;
    return (a > b) - (a < b);
}

/* Among such entries, in ascending order. */
static inline const void *find_id(const void *entries, size_t count, size_t size, uint64_t id) {
    return count ? bsearch(&id, entries, count, size, compare_ids) : NULL;
}

#endif
