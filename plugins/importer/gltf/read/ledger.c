#include "gltf/read/ledger.h"

#include <formats/plugin.h>
#include <formats/text.h>
#include <stdio.h>

#define NAME_BYTES 1000 /* the most that a world takes */
#define NUMBER_BYTES 24 /* of those, for " (2)" */
#define HIGHEST_KEPT_ID (1ll << 52)

void ledger_start(reader *self) {
    static const char *const keys[SERIES_COUNT] = {"next_id", "next_entity"};
    const services *tools = self->file.tools;
    cairn_scene_status scene = {.size = sizeof scene, .next_entity = 1};
    if (tools->scene)
        tools->scenes->status(tools->scene, &scene);
    self->ids[ENTITY_IDS].base = scene.next_entity - 1;
    if (self->destination)
        self->ids[PHYSICS_IDS].base = physics_status(self->physics, self->destination).next_id - 1;
    for (id_series series = 0; series < SERIES_COUNT; series++) {
        int64_t end = value_integer(value_get(self->own, keys[series]));
        self->ids[series].kept_end = end > 0 && end <= HIGHEST_KEPT_ID ? (cairn_id)end : 1;
        self->ids[series].next = self->ids[series].base + self->ids[series].kept_end;
    }
}

cairn_id ledger_find_id(const reader *self, id_series series, const cairn_value *kept_id) {
    cairn_value given = map_get(&self->known, key_of(KEY_ID, series, value_id(kept_id)));
    return value_id(&given);
}

cairn_id ledger_give_id(reader *self, id_series series, const cairn_value *kept) {
    const cairn_value *wanted = value_get(kept, "id");
    cairn_id id = value_id(wanted);
    /* Another program copies a node's extras with the node. */
    if (!id || id >= self->ids[series].kept_end || ledger_find_id(self, series, wanted))
        return self->ids[series].next++;
    map_put(&self->known, key_of(KEY_ID, series, id), VALUE_INTEGER(self->ids[series].base + id));
    return self->ids[series].base + id;
}

static bool destination_has(const reader *self, cairn_subject subject, const char *name) {
    const services *tools = self->file.tools;
    if (command_owner(subject) == OWNER_SCENE)
        return tools->scene &&
               tools->scenes->find(tools->scene,
                                   subject == CAIRN_SUBJECT_ENTITY ? CAIRN_ENTITY : CAIRN_RESOURCE,
                                   name);
    /* An entity that waits for a part of this name would take hold of the new one. */
    if (subject == CAIRN_SUBJECT_PART && tools->scene &&
        tools->scenes->find_by_part(tools->scene, 0, name))
        return true;
    cairn_kind kind = subject == CAIRN_SUBJECT_PART         ? CAIRN_PART
                      : subject == CAIRN_SUBJECT_CONSTRAINT ? CAIRN_CONSTRAINT
                                                            : CAIRN_FORCE;
    return self->destination && self->physics->find(self->destination, kind, name);
}

static uint64_t name_key(key_kind kind, cairn_subject subject, const char *name) {
    return key_of(kind, subject, hash_text(0, name));
}

const char *ledger_give_name(reader *self, cairn_subject subject, const char *wanted) {
    size_t length = strlen(wanted);
    if (length > NAME_BYTES - NUMBER_BYTES)
        for (length = NAME_BYTES - NUMBER_BYTES; (wanted[length] & 0xC0) == 0x80;)
            length--;
    char name[NAME_BYTES];
    snprintf(name, sizeof name, "%.*s", (int)length, wanted);
    /* A name that is taken keeps the last number that it was tried with, so that thousands of
     * nodes of one name take no longer than any others. */
    uint64_t stem = name_key(KEY_NAME, subject, name);
    cairn_value last = map_get(&self->known, stem);
    int64_t number = last.type ? last.integer : 1;
    while (map_get(&self->known, name_key(KEY_NAME, subject, name)).type ||
           destination_has(self, subject, name))
        snprintf(name + length, NUMBER_BYTES, " (%lld)", (long long)++number);
    map_put(&self->known, name_key(KEY_NAME, subject, name), VALUE_INTEGER(1));
    map_put(&self->known, stem, VALUE_INTEGER(number));

    const char *given = arena_copy(self->memory, text_bytes(name));
    if (!map_get(&self->known, name_key(KEY_RENAMED, subject, wanted)).type)
        map_put(&self->known, name_key(KEY_RENAMED, subject, wanted), VALUE_TEXT(given));
    self->has_renamed |= subject != CAIRN_SUBJECT_RESOURCE && strcmp(given, wanted) != 0;
    return given;
}

void ledger_name(reader *self, cairn_subject subject, const char *wanted, cairn_value *record) {
    if (wanted && *wanted)
        value_set(self->memory, record, "name",
                  VALUE_TEXT(ledger_give_name(self, subject, wanted)));
}

const char *ledger_find_name(const reader *self, cairn_subject subject, const char *wanted) {
    cairn_value given = map_get(&self->known, name_key(KEY_RENAMED, subject, wanted));
    return given.type ? given.text : wanted;
}

void ledger_add(reader *self, cairn_subject subject, cairn_value record) {
    cairn_value made = RECORD_WITHOUT(self->memory, &record, "id", "name");
    value_set(self->memory, &made, "id", VALUE_INTEGER(ledger_give_id(self, PHYSICS_IDS, &record)));
    ledger_name(self, subject, text_or(&record, "name", NULL), &made);
    value_add(self->memory, subject == CAIRN_SUBJECT_FORCE ? &self->forces : &self->constraints,
              NULL, made);
}
