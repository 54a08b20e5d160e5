#include "gltf/read/kept.h"

#include "gltf/read/ledger.h"
#include "gltf/read/parts.h"

/* Replaces the ids of the objects that a record refers to. False if one is no longer there. */
static bool renumber(reader *self, cairn_value *record) {
    static const char *const keys[] = {"a", "b", "part"};
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        const cairn_value *old = value_find(record, keys[i]);
        cairn_id id = ledger_find_id(self, PHYSICS_IDS, old);
        if (old && !id)
            return false;
        if (old)
            value_set(self->memory, record, keys[i], VALUE_INTEGER(id));
    }
    return true;
}

/* What is fixed in the world moves with the file, and a drive goes on from the world's own time. */
static void fit_to_destination(reader *self, cairn_value *record) {
    arena *memory = self->memory;
    const char *type = text_or(record, "type", "");
    if (!strcmp(type, "water")) {
        value_set(memory, record, "level",
                  VALUE_NUMBER(number_or(record, "level", 0) + self->offset.y));
    } else if (!strcmp(type, "pulley")) {
        shift_point(self, record, "over_a");
        shift_point(self, record, "over_b");
    }
    if (value_find(record, "b") && !value_find(record, "a") && strcmp(type, "no_collide") != 0) {
        cairn_value frame = value_or(value_find(record, "frame_a"), EMPTY_RECORD);
        shift_point(self, &frame, "position");
        value_set(memory, record, "frame_a", frame);
    }
    *record = RECORD_WITHOUT(memory, record, "born");
}

static bool restore(reader *self, cairn_subject subject, cairn_value record) {
    if (!renumber(self, &record))
        return false;
    if (self->destination)
        fit_to_destination(self, &record);
    ledger_add(self, subject, record);
    return true;
}

static bool is_carried_by(const reader *self, const node *end, const cairn_value *kept_id) {
    return (end->carrier ? end->carrier->id : 0) == ledger_find_id(self, PHYSICS_IDS, kept_id);
}

bool kept_restore_joint(reader *self, const node *owner, const node *connected,
                        const cairn_value *description, bool collides) {
    const cairn_value *kept = value_get(owner->own, "constraint");
    if (!value_is(kept, CAIRN_VALUE_RECORD))
        return false;
    cairn_value seal = seal_of_joint(description, collides, owner->json, connected->json);
    if (self->scale == 1 && value_equal(&seal, value_get(owner->own, "seal")) &&
        is_carried_by(self, owner, value_get(kept, "a")) &&
        is_carried_by(self, connected, value_get(kept, "b")) &&
        restore(self, CAIRN_SUBJECT_CONSTRAINT, *kept))
        return true;
    losses_add(&self->file.lost, label_of_node(self, owner), CHANGED_SINCE_WRITTEN);
    return false;
}

static void restore_list(reader *self, cairn_subject subject, const char *key) {
    const cairn_value *list = get_list(&self->file, self->own, key, CAIRN_VALUE_RECORD);
    FOR_EACH_VALUE (kept, list)
        if (self->scale != 1 || !restore(self, subject, *kept))
            losses_add(&self->file.lost,
                       label_of(command_subject_name(subject), text_or(kept, "name", NULL),
                                value_id(value_get(kept, "id"))),
                       "what it acts on is gone or has changed, so it is left out");
}

void kept_restore_rest(reader *self) {
    restore_list(self, CAIRN_SUBJECT_CONSTRAINT, "constraints");
    restore_list(self, CAIRN_SUBJECT_FORCE, "forces");
}
