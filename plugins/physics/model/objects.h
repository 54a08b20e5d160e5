/* Putting parts, constraints and forces into the model and taking them out. Nothing here checks
 * what it is given, or tells dynamics. */
#ifndef PHYSICS_MODEL_OBJECTS_H
#define PHYSICS_MODEL_OBJECTS_H

#include "model/schema.h"

/* An empty world with the default settings and the built-in layers. */
void model_start(model *model);
/* Both are false if a world cannot have this many objects of the kind. */
bool model_check_count(cairn_kind kind, size_t count, cairn_error *error);
bool model_reserve(cairn_world *world, cairn_kind kind, size_t count, cairn_error *error);

void *object_at(const model *model, cairn_kind kind, uint32_t slot);
/* The object as it is now. */
void draft_object(draft *draft, const cairn_world *world, cairn_kind kind, uint32_t slot);
cairn_id object_id(const model *model, cairn_kind kind, uint32_t slot);
const char *object_name(const model *model, cairn_kind kind, uint32_t slot);

static inline uint32_t object_count(const model *model, cairn_kind kind) {
    return model->catalogues[kind].by_id.count;
}

/* A slot, or NONE. */
uint32_t object_find(const model *model, cairn_kind kind, const char *name);
uint32_t object_require(const model *model, cairn_kind kind, const char *name, cairn_error *error);
uint32_t object_require_id(const model *model, cairn_kind kind, cairn_id id, cairn_error *error);
/* The same, of whatever kind. */
uint32_t object_find_id(const model *model, cairn_id id, cairn_kind *kind);

/* Lasts until an object of the kind is added or removed. */
roster_list objects_in_order(cairn_world *world, cairn_kind kind);

/* For messages: `part "crate"`, or `part 17`. */
typedef struct label {
    char text[96];
} label;

label make_label(const char *noun, const char *name, cairn_id id);
label object_label(const model *model, cairn_kind kind, uint32_t slot);

/* These copy what the draft borrows. */
uint32_t object_insert(cairn_world *world, cairn_kind kind, const draft *draft);
void object_replace(cairn_world *world, cairn_kind kind, uint32_t slot, const draft *draft);
/* Nothing may refer to it. */
void object_erase(cairn_world *world, cairn_kind kind, uint32_t slot);

#endif
