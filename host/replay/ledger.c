#include "replay/ledger.h"

#include "formats/error.h"
#include "formats/json_slices.h"
#include "formats/list.h"
#include "formats/text.h"

#include <inttypes.h>
#include <stdio.h>
#include <xxhash.h>

/* A section that keeps changing, such as the state of scripts, is recorded again once it has waited
 * a step for each so many of its bytes. Nothing is drawn from it, so its lag shows only in taking
 * over on another build. */
enum { SECTION_BYTES_PER_STEP = 2048 };

typedef struct entry {
    cairn_id id;
    uint64_t hash;  /* of its text */
    uint64_t stamp; /* its text is not looked at again while this is the same; see each kind */
} entry;

static const entry *find_entry(const byte_buffer *entries, cairn_id id) {
    return find_id(entries->data, LIST_COUNT(entries, entry), sizeof(entry), id);
}

/* Empty text removes the record. */
static void write_change(ledger *self, record_kind kind, cairn_id id, cairn_bytes text) {
    put_varint(&self->records, self->moment - self->last_change);
    put_u8(&self->records, (uint8_t)kind);
    put_varint(&self->records, id);
    put_sized(&self->records, text);
    self->last_change = self->moment;
}

/* Says that the record of this moment is `self->text`. */
static void note(ledger *self, record_kind kind, cairn_id id, uint64_t stamp) {
    const entry *old = find_entry(&self->entries[kind], id);
    entry now = {id, XXH3_64bits(self->text.data, self->text.size), stamp};
    if (!old || old->hash != now.hash)
        write_change(self, kind, id, buffer_bytes(&self->text));
    LIST_ADD(&self->noted, now);
    self->records.failed |= self->text.failed;
    buffer_clear(&self->text);
}

/* Removes the records of a kind that have not been noted. */
static void close_kind(ledger *self, record_kind kind) {
    byte_buffer old = self->entries[kind];
    if (kind == RECORD_SECTION)
        LIST_SORT(&self->noted, entry, compare_ids);
    FOR_EACH_IN (entry, gone, &old)
        if (!find_entry(&self->noted, gone->id))
            write_change(self, kind, gone->id, (cairn_bytes){0});
    self->records.failed |= self->noted.failed;
    self->entries[kind] = self->noted;
    self->noted = old;
    buffer_clear(&self->noted);
}

/* Appends an object's members, but for those in `omitted`, to one that `text` has begun; and ends
 * it. `omitted` ends with NULL. */
static void finish_object(byte_buffer *text, cairn_bytes object, const char *const *omitted) {
    for (json_slicer member = json_slice_object(object); json_slice_next(&member);) {
        const char *const *key = omitted;
        while (*key && !json_slice_equals(member.key, *key))
            key++;
        if (*key)
            continue;
        buffer_append_text(text, text->size > 1 ? "," : "");
        buffer_append(text, member.key.data, member.key.size);
        buffer_append_text(text, ":");
        buffer_append(text, member.value.data, member.value.size);
    }
    buffer_append_text(text, "}");
}

/* Physics */

static const char *const NO_KEYS[] = {NULL};

/* Unless `is_stale`, an object whose stamp is the same is taken to be so too. */
static bool note_object(ledger *self, const cairn_simulation_view *view, record_kind kind,
                        cairn_id id, uint64_t stamp, bool is_stale, const char *const *omitted,
                        cairn_error *error) {
    const entry *old = find_entry(&self->entries[kind], id);
    if (old && old->stamp == stamp && !is_stale)
        return LIST_ADD(&self->noted, *old) || error_out_of_memory(error);
    cairn_sink sink = buffer_sink(&self->inspected);
    buffer_clear(&self->inspected);
    if (!view->physics->inspect(view->world, (cairn_kind)kind, id, &sink, error))
        return false;
    buffer_append_text(&self->text, "{");
    finish_object(&self->text, buffer_bytes(&self->inspected), omitted);
    note(self, kind, id, stamp);
    return true;
}

typedef struct staleness {
    bool all, moving, still;
} staleness;

static bool note_parts(ledger *self, const cairn_simulation_view *view, const world_state *state,
                       staleness stale, cairn_error *error) {
    static const char *const in_motion[] = {"position", "rotation", "velocity", "spin", NULL};
    uint64_t shapes_hash = 0;
    FOR_EACH_IN (cairn_part_state, part, &state->parts) {
        shapes_hash = XXH3_64bits_withSeed(&part->shape, sizeof part->shape, shapes_hash);
        if (!note_object(self, view, RECORD_PART, part->id,
                         part->shape ^ (part->flags & CAIRN_PART_ANY_MOTION),
                         part->flags & CAIRN_PART_STATIC ? stale.still : stale.moving, in_motion,
                         error))
            return false;
    }
    close_kind(self, RECORD_PART);
    /* Named shapes can be large, so they are read only when some part's geometry has changed. */
    if (!note_object(self, view, RECORD_SHAPES, 0, shapes_hash, stale.all, NO_KEYS, error))
        return false;
    close_kind(self, RECORD_SHAPES);
    return true;
}

/* A step breaks joints and winds ropes, and the world's revision counts neither. */
static bool note_constraints(ledger *self, const cairn_simulation_view *view,
                             const world_state *state, bool is_stale, cairn_error *error) {
    static const char *const in_motion[] = {"coordinate", NULL};
    FOR_EACH_IN (cairn_constraint_state, joint, &state->constraints) {
        uint64_t stamp = XXH3_64bits_withSeed(&joint->length, sizeof joint->length,
                                              joint->flags & CAIRN_CONSTRAINT_BROKEN);
        if (!note_object(self, view, RECORD_CONSTRAINT, joint->id, stamp, is_stale,
                         joint->flags & CAIRN_CONSTRAINT_HAS_COORDINATE ? in_motion : NO_KEYS,
                         error))
            return false;
    }
    close_kind(self, RECORD_CONSTRAINT);
    return true;
}

static bool note_forces_and_tables(ledger *self, const cairn_simulation_view *view,
                                   cairn_error *error) {
    byte_buffer ids = {0};
    LIST_READ(&ids, cairn_id, view->physics->list, view->world, CAIRN_FORCE);
    bool done = !ids.failed || error_out_of_memory(error);
    FOR_EACH_IN (cairn_id, id, &ids)
        done = done && note_object(self, view, RECORD_FORCE, *id, 0, true, NO_KEYS, error);
    buffer_release(&ids);
    close_kind(self, RECORD_FORCE);
    for (record_kind kind = RECORD_SETTINGS; done && kind <= RECORD_LAYERS; kind++) {
        done = note_object(self, view, kind, 0, 0, true, NO_KEYS, error);
        close_kind(self, kind);
    }
    return done;
}

static bool note_physics(ledger *self, const cairn_simulation_view *view, const world_state *state,
                         bool is_whole, cairn_error *error) {
    cairn_world_status status = physics_status(view->physics, view->world);
    staleness stale = {.all = is_whole || view->generation != self->generation};
    stale.moving = stale.all || status.revision != self->revision;
    stale.still = stale.all || status.static_revision != self->static_revision;
    self->generation = view->generation;
    self->revision = status.revision;
    self->static_revision = status.static_revision;
    return (!(stale.moving || stale.still) || (note_parts(self, view, state, stale, error) &&
                                               note_forces_and_tables(self, view, error))) &&
           note_constraints(self, view, state, stale.moving, error);
}

/* Sections */

/* The section leaves out an id that follows from the one before, but a record stands alone. */
static void note_scene_list(ledger *self, record_kind kind, cairn_bytes list) {
    static const char *const own_id[] = {"id", NULL};
    cairn_id id = 0;
    for (json_slicer item = json_slice_array(list); json_slice_next(&item);) {
        char head[32];
        cairn_bytes given = json_slice_member(item.value, "id");
        snprintf(head, sizeof head, "%.*s", (int)given.size,
                 given.data ? (const char *)given.data : "");
        id = given.data ? strtoull(head, NULL, 10) : id + 1;
        snprintf(head, sizeof head, "{\"id\":%" PRIu64, id);
        buffer_append_text(&self->text, head);
        finish_object(&self->text, item.value, own_id);
        note(self, kind, id, 0);
    }
    close_kind(self, kind);
}

static void note_scene(ledger *self, cairn_bytes section) {
    static const char *const lists[] = {"entities", "resources", NULL};
    uint64_t hash = XXH3_64bits(section.data, section.size);
    if (hash == self->scene_hash)
        return;
    self->scene_hash = hash;
    note_scene_list(self, RECORD_RESOURCE, json_slice_member(section, "resources"));
    note_scene_list(self, RECORD_ENTITY, json_slice_member(section, "entities"));
    if (section.data) {
        buffer_append_text(&self->text, "{");
        finish_object(&self->text, section, lists);
        note(self, RECORD_SCENE, 0, 0);
    }
    close_kind(self, RECORD_SCENE);
}

/* A section's stamp is the moment from which it may be recorded again. */
static void note_section(ledger *self, const cairn_chunk *section, bool is_whole) {
    size_t name_size = strlen(section->owner);
    cairn_id id = XXH3_64bits(section->owner, name_size);
    const entry *old = find_entry(&self->entries[RECORD_SECTION], id);
    if (old && self->moment < old->stamp && !is_whole) {
        LIST_ADD(&self->noted, *old);
        return;
    }
    buffer_append(&self->text, section->owner, name_size + 1);
    buffer_append(&self->text, section->content.data, section->content.size);
    note(self, RECORD_SECTION, id, self->moment + section->content.size / SECTION_BYTES_PER_STEP);
}

bool ledger_add_moment(ledger *self, cairn_simulation *simulation, const world_state *state,
                       bool is_whole, cairn_error *error) {
    if (!note_physics(self, &simulation->view, state, is_whole, error) ||
        !application_update_sections(&simulation->app, error))
        return false;
    const chunk_list *sections = &simulation->app.extras.sections;
    cairn_bytes scene = {0};
    FOR_EACH_OF (section, sections->chunks, sections->count) {
        if (!strcmp(section->owner, CAIRN_SCENE_SECTION))
            scene = section->content;
        else
            note_section(self, section, is_whole);
    }
    close_kind(self, RECORD_SECTION);
    note_scene(self, scene);
    self->moment++;
    return !self->records.failed || error_out_of_memory(error);
}

void ledger_release(ledger *self) {
    for (record_kind kind = 0; kind < RECORD_KIND_COUNT; kind++)
        buffer_release(&self->entries[kind]);
    buffer_release(&self->records);
    buffer_release(&self->noted);
    buffer_release(&self->inspected);
    buffer_release(&self->text);
}
