#include "replay/cursor.h"

#include "formats/error.h"
#include "formats/json_slices.h"
#include "formats/list.h"
#include "formats/shared.h"
#include "simulation/stored_world.h"

#include <inttypes.h>
#include <zstd.h>

/* Records */

const record_change *cursor_record_at(const replay_cursor *self, size_t index) {
    const record_change *change = self->latest[index];
    return change && change->text.size ? change : NULL;
}

const record_change *cursor_record(const replay_cursor *self, record_kind kind, cairn_id id) {
    size_t index = replay_file_find_record(self->file, kind, id);
    return index == SIZE_MAX ? NULL : cursor_record_at(self, index);
}

const record_change *cursor_next_record(const replay_cursor *self, record_kind kind,
                                        size_t *index) {
    const size_t *first = self->file->first_record;
    const record_change *found = NULL;
    while (!found && first[kind] + *index < first[kind + 1])
        found = cursor_record_at(self, first[kind] + (*index)++);
    return found;
}

static void set_record(replay_cursor *self, const record_change *change, const record_change *to) {
    self->counts[change->kind] -= cursor_record_at(self, change->record) != NULL;
    self->latest[change->record] = to;
    self->counts[change->kind] += cursor_record_at(self, change->record) != NULL;
}

static void move_records(replay_cursor *self, uint64_t moment) {
    const record_change *changes = LIST_ITEMS(&self->file->changes, record_change);
    size_t count = LIST_COUNT(&self->file->changes, record_change);
    for (; self->applied < count && changes[self->applied].moment <= moment; self->applied++)
        set_record(self, &changes[self->applied], &changes[self->applied]);
    for (; self->applied && changes[self->applied - 1].moment > moment; self->applied--)
        set_record(self, &changes[self->applied - 1], changes[self->applied - 1].before);
}

/* Shapes. The key of a named one also tells which text of the table of shapes it is from. */

static uint64_t shapes_version(const replay_cursor *self) {
    const record_change *shapes = cursor_record(self, RECORD_SHAPES, 0);
    return shapes ? shapes->moment + 1 : 0;
}

static const record_change *find_shape_user(const replay_cursor *self, uint64_t hash, bool named) {
    const change_key *key = replay_file_find_key(&self->file->shapes, hash);
    return key && key->hash == hash && key->change->has_named_shape == named ? key->change : NULL;
}

cairn_bytes cursor_shape_text(const replay_cursor *self, uint64_t shape) {
    const record_change *user = find_shape_user(self, shape, false);
    if (user)
        return json_slice_member(user->text, "shape");
    const record_change *shapes = cursor_record(self, RECORD_SHAPES, 0);
    user = find_shape_user(self, shape - shapes_version(self), true);
    if (!user || !shapes)
        return (cairn_bytes){0};
    arena memory = {0};
    const char *name = json_slice_text(&memory, json_slice_member(user->text, "shape"));
    cairn_bytes text = name ? json_slice_member(shapes->text, name) : (cairn_bytes){0};
    arena_release(&memory);
    return text;
}

/* Motion */

/* A frame of zstd that states no size, or a false one, is refused before memory is taken for it. */
static bool unpack_block(replay_cursor *self, const timed_bytes *block) {
    const uint64_t greatest_expansion = ZSTD_BLOCKSIZE_MAX / 4;
    uint64_t size = ZSTD_getFrameContentSize(block->bytes.data, block->bytes.size);
    buffer_clear(&self->frames);
    return size && size <= REPLAY_BLOCK_LIMIT && size <= greatest_expansion * block->bytes.size &&
           expansion_check_cost(size, buffer_bytes(&self->file->bytes), NULL) &&
           buffer_extend(&self->frames, size) &&
           ZSTD_decompress(self->frames.data, size, block->bytes.data, block->bytes.size) == size;
}

static bool decode_to(replay_cursor *self, uint64_t moment) {
    const timed_bytes *block = replay_file_latest(&self->file->blocks, moment);
    if (block != self->block || self->next_frame > moment + 1) {
        if (block != self->block && !unpack_block(self, block))
            return false;
        self->block = block;
        self->reader = reader_over(buffer_bytes(&self->frames));
        self->next_frame = block->moment;
        motion_clear(&self->decoder);
    }
    for (; self->next_frame <= moment; self->next_frame++)
        if (!motion_decode(&self->decoder, self->file->most_records, &self->reader))
            return false;
    return true;
}

/* Each part and constraint must have both a state and a record. */
static bool join_records(const replay_cursor *self, world_state *state) {
    uint64_t version = shapes_version(self);
    size_t index = 0;
    FOR_EACH_IN (cairn_part_state, part, &state->parts) {
        const record_change *record = cursor_next_record(self, RECORD_PART, &index);
        if (!record || record->id != part->id)
            return false;
        part->shape = record->shape + (record->has_named_shape ? version : 0);
    }
    index = 0;
    FOR_EACH_IN (cairn_constraint_state, joint, &state->constraints) {
        const record_change *record = cursor_next_record(self, RECORD_CONSTRAINT, &index);
        if (!record || record->id != joint->id)
            return false;
    }
    return LIST_COUNT(&state->parts, cairn_part_state) == self->counts[RECORD_PART] &&
           LIST_COUNT(&state->constraints, cairn_constraint_state) ==
               self->counts[RECORD_CONSTRAINT];
}

bool cursor_seek(replay_cursor *self, uint64_t moment, cairn_error *error) {
    move_records(self, moment);
    if (!decode_to(self, moment) || !motion_read(&self->decoder, &self->spare) ||
        !join_records(self, &self->spare)) {
        self->block = NULL;
        move_records(self, self->now);
        return error_set(error, "step %" PRIu64 ": the replay is damaged, or too large for memory",
                         moment);
    }
    world_state old = self->state;
    self->state = self->spare;
    self->spare = old;
    self->now = moment;
    return true;
}

bool cursor_open(replay_cursor *self, const replay_file *file, cairn_error *error) {
    *self = (replay_cursor){
        .file = shared_hold(file),
        .latest = calloc(file->first_record[RECORD_KIND_COUNT] + 1, sizeof(const record_change *))};
    return self->latest ? cursor_seek(self, 0, error) : error_out_of_memory(error);
}

void cursor_close(replay_cursor *self) {
    world_state_release(&self->state);
    world_state_release(&self->spare);
    motion_release(&self->decoder);
    buffer_release(&self->frames);
    free(self->latest);
    shared_release(self->file);
}
