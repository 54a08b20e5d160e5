/* Anything in a world that has an id, and so can be selected. */
#ifndef EDITOR_RUNNER_ITEM_H
#define EDITOR_RUNNER_ITEM_H

#include <cairn/scene.h>

/* The first three are also cairn_kinds. */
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

static inline cairn_scene_kind item_scene_kind(item_kind kind) {
    return kind == ITEM_ENTITY ? CAIRN_ENTITY : CAIRN_RESOURCE;
}

static inline bool item_equals(item a, item b) {
    return a.kind == b.kind && a.id == b.id;
}

#endif
