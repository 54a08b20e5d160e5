/* Anything in a world that has an id, and so can be selected. */
#ifndef EDITOR_RUNNER_ITEM_H
#define EDITOR_RUNNER_ITEM_H

#include <cairn/command.h>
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

static inline cairn_subject item_subject(item_kind kind) {
    static const cairn_subject subjects[] = {CAIRN_SUBJECT_PART, CAIRN_SUBJECT_CONSTRAINT,
                                             CAIRN_SUBJECT_FORCE, CAIRN_SUBJECT_ENTITY,
                                             CAIRN_SUBJECT_RESOURCE};
    return subjects[kind];
}

/* ITEM_KIND_COUNT for a subject that is no item. */
static inline item_kind item_kind_of(cairn_subject subject) {
    item_kind kind = 0;
    while (kind < ITEM_KIND_COUNT && item_subject(kind) != subject)
        kind++;
    return kind;
}

/* Parts, constraints and forces take their ids from one series. */
static inline item_kind item_id_series(item_kind kind) {
    return kind <= ITEM_FORCE ? ITEM_PART : kind;
}

/* Each of these commands borrows the value. */
static inline cairn_command add_command(item_kind kind, cairn_value object) {
    return (cairn_command){CAIRN_OP_ADD, item_subject(kind), .values = object};
}

static inline cairn_command set_command(item target, cairn_value values) {
    return (cairn_command){CAIRN_OP_SET, item_subject(target.kind), target.id, .values = values};
}

static inline cairn_scene_kind item_scene_kind(item_kind kind) {
    return kind == ITEM_ENTITY ? CAIRN_ENTITY : CAIRN_RESOURCE;
}

static inline bool item_equals(item a, item b) {
    return a.kind == b.kind && a.id == b.id;
}

#endif
