/* Which object of a copy stands for which of its source. [the simulation's thread] */
#ifndef EDITOR_PREFABS_TWINS_H
#define EDITOR_PREFABS_TWINS_H

#include "prefabs/census.h"

typedef struct twin {
    cairn_id original, copy; /* `copy` is zero if the copy has lost it */
    const char *name;        /* the copy's, or NULL */
} twin;

typedef struct twins {
    byte_buffer of_kind[ITEM_KIND_COUNT]; /* one for each of the source's objects, by its id */
} twins;

/* `taken` and `source` are from before an edit. What that edit removed from the copy is lost.
 * Constraints and forces are paired by their ends, their type and then their order. */
twins twins_pair(const census *taken, const fragment *source, cairn_id copy_root);

/* NULL for what is not in the source. */
twin *twins_find(const twins *pairs, item_kind kind, cairn_id original);
/* Zero for that too. */
cairn_id twins_copy_of(const twins *pairs, item_kind kind, cairn_id original);

static inline bool is_gear(const cairn_value *constraint) {
    return !strcmp(text_of(constraint, "type"), "gear");
}

#endif
