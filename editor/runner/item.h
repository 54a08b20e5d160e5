/* Anything in a world that has an id, and so can be selected. */
#ifndef EDITOR_RUNNER_ITEM_H
#define EDITOR_RUNNER_ITEM_H

#include <cairn/base.h>

typedef enum item_kind {
    ITEM_PART,
    ITEM_CONSTRAINT,
    ITEM_FORCE,
    ITEM_ENTITY,
    ITEM_RESOURCE,
    ITEM_KIND_COUNT
} item_kind;

/* An id of zero is no item. */
typedef struct item {
    item_kind kind;
    cairn_id id;
} item;

/* The key that names the kind in a command, such as "part". */
static inline const char *item_key(item_kind kind) {
    static const char *const keys[] = {"part", "constraint", "force", "entity", "resource"};
    return keys[kind];
}

static inline bool item_equals(item a, item b) {
    return a.kind == b.kind && a.id == b.id;
}

#endif
