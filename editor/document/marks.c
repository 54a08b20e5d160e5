#include "document/document.h"

#include <formats/list.h>

bool entity_has_only_a_part(const cairn_entity_info *entity) {
    const uint32_t marks = CAIRN_ENTITY_LOCKED | CAIRN_ENTITY_HIDDEN;
    return entity && (entity->components & ~marks) == CAIRN_COMPONENT_PART;
}

bool entity_has_mark(const cairn_entity_info *entity, mark_kind kind) {
    return entity->components & (kind == MARK_LOCKED ? CAIRN_ENTITY_LOCKED : CAIRN_ENTITY_HIDDEN);
}

bool entity_only_rides(const cairn_entity_info *entity) {
    return !(entity->components & (CAIRN_COMPONENT_MATERIAL | CAIRN_COMPONENT_MODEL)) &&
           entity->components &
               (CAIRN_COMPONENT_CAMERA | CAIRN_COMPONENT_LIGHT | CAIRN_COMPONENT_EMITTER);
}

static bool inherits_mark(const byte_buffer *entities, const cairn_entity_info *entity,
                          mark_kind kind) {
    while (entity && !entity_has_mark(entity, kind))
        entity = entity->parent ? entities_find(entities, entity->parent) : NULL;
    return entity;
}

family family_marked(const byte_buffer *entities, mark_kind kind, arena *memory) {
    family marked = {{[ITEM_PART].memory = memory, [ITEM_ENTITY].memory = memory}};
    FOR_EACH_IN (cairn_entity_info, entity, entities) {
        if (!inherits_mark(entities, entity, kind))
            continue;
        LIST_ADD(&marked.ids[ITEM_ENTITY], entity->id);
        if (entity->part && !(kind == MARK_HIDDEN && entity_only_rides(entity)))
            LIST_ADD(&marked.ids[ITEM_PART], entity->part);
    }
    LIST_SORT_UNIQUE(&marked.ids[ITEM_PART], cairn_id, compare_ids);
    return marked;
}

const world_marks *document_marks(document *self) {
    const snapshot *moment = runner_snapshot(self->runner);
    world_marks *known = &self->marks;
    /* Edits and loads change the first, and a run's scripts the other two. */
    cairn_scene_status status = {.size = sizeof status};
    self->tables.scenes->status(moment->scene, &status);
    const uint64_t revisions[] = {moment->run.revision + moment->run.loads + 1, status.revision,
                                  moment->catalog->revision};
    if (!memcmp(known->revisions, revisions, sizeof revisions))
        return known;
    byte_buffer entities = scene_entities(self->tables.scenes, moment->scene, &self->scratch);
    arena_release(&known->memory);
    known->locked = family_marked(&entities, MARK_LOCKED, &known->memory);
    known->hidden = family_marked(&entities, MARK_HIDDEN, &known->memory);
    memcpy(known->revisions, revisions, sizeof revisions);
    return known;
}

void snapshot_parts_of(const snapshot *moment, item subject, cairn_id parts[2]) {
    const catalog_entry *force =
        subject.kind == ITEM_FORCE ? snapshot_entry(moment, subject) : NULL;
    const cairn_constraint_state *joint =
        subject.kind == ITEM_CONSTRAINT ? snapshot_constraint(moment, subject.id) : NULL;
    parts[0] = force ? force->part : joint ? joint->a : 0;
    parts[1] = joint ? joint->b : 0;
    /* A gear joins two constraints, and stands for the parts that they turn. */
    for (int end = 0; joint && !strcmp(joint->type, "gear") && end < 2; end++) {
        const cairn_constraint_state *axle = snapshot_constraint(moment, parts[end]);
        parts[end] = axle ? axle->b : 0;
    }
}

bool document_has_mark(document *self, item subject, mark_kind kind) {
    const world_marks *known = document_marks(self);
    const family *marked = kind == MARK_LOCKED ? &known->locked : &known->hidden;
    if (subject.kind != ITEM_CONSTRAINT && subject.kind != ITEM_FORCE)
        return family_has(marked, subject.kind, subject.id);
    cairn_id parts[2] = {0};
    if (marked->ids[ITEM_PART].size)
        snapshot_parts_of(runner_snapshot(self->runner), subject, parts);
    return (parts[0] || parts[1]) && (!parts[0] || family_has(marked, ITEM_PART, parts[0])) &&
           (!parts[1] || family_has(marked, ITEM_PART, parts[1]));
}

/* A constraint is kept only with both of its parts, or it would hang from nothing. */
static bool is_kept(const document *self, item subject) {
    const isolation *view = &self->isolation;
    if (!view->active || (subject.kind != ITEM_CONSTRAINT && subject.kind != ITEM_FORCE))
        return isolation_keeps(view, subject);
    cairn_id parts[2];
    snapshot_parts_of(runner_snapshot(self->runner), subject, parts);
    return (!parts[0] || isolation_keeps(view, (item){ITEM_PART, parts[0]})) &&
           (!parts[1] || isolation_keeps(view, (item){ITEM_PART, parts[1]}));
}

bool document_shows(document *self, item subject) {
    return is_kept(self, subject) && !document_has_mark(self, subject, MARK_HIDDEN);
}

bool document_can_pick(document *self, item subject) {
    return document_shows(self, subject) && !document_has_mark(self, subject, MARK_LOCKED);
}

size_t document_count_marked(document *self, mark_kind kind) {
    size_t count = 0;
    FOR_EACH (next, self->selection)
        count += document_has_mark(self, *next, kind);
    return count;
}
