/* What is locked and what is hidden. Both are keys of an entity, and hold for its part and its
 * descendants. A constraint or a force is locked, or hidden, when all of its parts are. */
#ifndef EDITOR_DOCUMENT_MARKS_H
#define EDITOR_DOCUMENT_MARKS_H

#include "document/family.h"

typedef struct document document;

typedef enum mark_kind { MARK_LOCKED, MARK_HIDDEN } mark_kind;

/* The parts and entities that a mark holds for. `entities` is as world_entities gives it. [any
 * thread] */
family family_marked(const byte_buffer *entities, mark_kind kind, arena *memory);
/* Whether it has a part, and no component. `entity` may be NULL. */
bool entity_has_only_a_part(const cairn_entity_info *entity);
/* Whether the entity has the key itself. */
bool entity_has_mark(const cairn_entity_info *entity, mark_kind kind);
/* Whether it is a camera, a light or an emitter that only rides on its part, which stays in sight
 * when it is hidden. */
bool entity_only_rides(const cairn_entity_info *entity);

/* Those of the latest snapshot, worked out when they are first asked for. Zero is none yet. */
typedef struct world_marks {
    uint64_t revisions[3];
    arena memory;
    family locked, hidden;
} world_marks;

const world_marks *document_marks(document *self);
bool document_has_mark(document *self, item subject, mark_kind kind);
/* Whether it is neither hidden nor left out by an isolation. */
bool document_shows(document *self, item subject);
/* Whether a click, a box or Select all may take it: it is shown, and not locked. */
bool document_can_pick(document *self, item subject);
/* How many of the selected items have the mark. */
size_t document_count_marked(document *self, mark_kind kind);

/* The parts that a constraint or a force acts on. Zero stands for the world, and for the rest. */
void snapshot_parts_of(const snapshot *moment, item subject, cairn_id parts[2]);

#endif
