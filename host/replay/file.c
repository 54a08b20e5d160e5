/* The file is untrusted. Everything but the frames of motion and the checkpoints is checked here,
 * and those are when they are used. */
#include "replay/file.h"

#include "formats/binary.h"
#include "formats/error.h"
#include "formats/json_slices.h"
#include "formats/list.h"
#include "formats/shared.h"
#include "simulation/stored_world.h"
#include "system/files.h"

#include <inttypes.h>
#include <xxhash.h>

/* Bytes that a change takes in the index, and that a record takes while its part is on show. */
enum { CHANGE_COST = sizeof(record_change) + 2 * sizeof(change_key), RECORD_COST = 1024 };

static bool refuse(replay_chunk chunk, const byte_reader *reader, cairn_error *error) {
    return error_set(error, "chunk %s, byte %zu: the replay is damaged", REPLAY_CHUNK_TYPES[chunk],
                     reader->offset);
}

static bool find_chunks(const chunk_list *chunks, cairn_bytes contents[REPLAY_CHUNK_COUNT],
                        cairn_error *error) {
    uint32_t found = 0;
    if (!chunks->count || strcmp(chunks->chunks->owner, REPLAY_OWNER) != 0)
        return error_set(error, "it is a world, and not a replay");
    FOR_EACH_OF (chunk, chunks->chunks, chunks->count) {
        replay_chunk index = 0;
        while (index < REPLAY_CHUNK_COUNT &&
               memcmp(chunk->type, REPLAY_CHUNK_TYPES[index], sizeof chunk->type) != 0)
            index++;
        if (index == REPLAY_CHUNK_COUNT && !(chunk->flags & CAIRN_CHUNK_REQUIRED))
            continue;
        if (index == REPLAY_CHUNK_COUNT)
            return error_set(error, "the replay needs a chunk that this Cairn does not know; is it "
                                    "from a newer version?");
        if (chunk->schema != REPLAY_VERSION)
            return error_set(
                error, "the replay is of version %" PRIu32 ", and this Cairn reads version %u",
                chunk->schema, REPLAY_VERSION);
        if (found >> index & 1)
            return error_set(error, "the replay has two chunks %s", REPLAY_CHUNK_TYPES[index]);
        found |= 1U << index;
        contents[index] = chunk->content;
    }
    for (replay_chunk index = 0; index < REPLAY_CHUNK_COUNT; index++)
        if (!(found >> index & 1))
            return error_set(error, "the replay lacks its chunk %s", REPLAY_CHUNK_TYPES[index]);
    return true;
}

static bool read_header(replay_file *file, cairn_bytes content, cairn_error *error) {
    byte_reader reader = reader_over(content);
    file->last = take_varint(&reader) - 1;
    return file->last < REPLAY_MOMENT_LIMIT || refuse(REPLAY_HEADER, &reader, error);
}

/* Records */

uint64_t replay_file_hash_name(record_kind kind, const char *name) {
    return XXH3_64bits_withSeed(name, strlen(name), kind);
}

static bool has_text(const record_change *change) {
    return change && change->text.size;
}

static bool text_fits_kind(const record_change *change) {
    const char *text = change->text.data;
    return change->kind == RECORD_SECTION ? memchr(text, 0, change->text.size) != NULL
                                          : *text == '{' && json_check(change->text, NULL);
}

static void read_name_and_shape(replay_file *file, record_change *change) {
    cairn_bytes name = json_slice_member(change->text, "name");
    cairn_bytes shape = json_slice_member(change->text, "shape");
    if (name.size && *(const char *)name.data == '"')
        change->name = json_slice_text(&file->memory, name);
    change->shape = XXH3_64bits(shape.data, shape.size);
    change->has_named_shape = shape.size && *(const char *)shape.data == '"';
}

static bool take_change(const replay_file *file, byte_reader *reader, record_change *change) {
    uint64_t gap = take_varint(reader);
    uint8_t kind = take_u8(reader);
    *change = (record_change){.moment = change->moment + gap, .id = take_varint(reader)};
    change->text = take_sized(reader);
    if (reader->failed || gap > file->last || change->moment > file->last ||
        kind >= RECORD_KIND_COUNT)
        return false;
    change->kind = (record_kind)kind;
    bool is_alone = (kind >= RECORD_SETTINGS && kind <= RECORD_SHAPES) || kind == RECORD_SCENE;
    return kind == RECORD_SECTION || is_alone == !change->id;
}

/* A first pass counts the cost of the index, so that a small file cannot ask for all memory. */
static bool check_changes(const replay_file *file, cairn_bytes content, cairn_error *error) {
    byte_reader reader = reader_over(content);
    record_change change = {0};
    uint64_t cost = 0;
    for (; reader_remaining(&reader); cost += CHANGE_COST)
        if (!take_change(file, &reader, &change) || (has_text(&change) && !text_fits_kind(&change)))
            return refuse(REPLAY_RECORDS, &reader, error);
    return expansion_check_cost(cost, buffer_bytes(&file->bytes), error);
}

static void read_changes(replay_file *file, cairn_bytes content) {
    byte_reader reader = reader_over(content);
    record_change change = {0};
    while (reader_remaining(&reader) && take_change(file, &reader, &change)) {
        if (change.kind <= RECORD_FORCE && change.text.size)
            read_name_and_shape(file, &change);
        LIST_ADD(&file->changes, change);
    }
}

static void list_records(replay_file *file) {
    byte_buffer ids = {0};
    for (record_kind kind = 0; kind < RECORD_KIND_COUNT; kind++) {
        FOR_EACH_IN (record_change, change, &file->changes)
            if (change->kind == kind)
                LIST_ADD(&ids, change->id);
        LIST_SORT_UNIQUE(&ids, cairn_id, compare_ids);
        buffer_append(&file->record_ids, ids.data, ids.size);
        file->record_ids.failed |= ids.failed;
        file->first_record[kind + 1] = LIST_COUNT(&file->record_ids, cairn_id);
        buffer_clear(&ids);
    }
    buffer_release(&ids);
}

size_t replay_file_find_record(const replay_file *file, record_kind kind, cairn_id id) {
    size_t first = file->first_record[kind], count = file->first_record[kind + 1] - first;
    const cairn_id *ids = LIST_ITEMS(&file->record_ids, cairn_id);
    const cairn_id *found = count ? find_id(ids + first, count, sizeof id, id) : NULL;
    return found ? (size_t)(found - ids) : SIZE_MAX;
}

/* A key is added only where it is news, so a record that often changes has few. */
static void add_keys(replay_file *file, const record_change *change) {
    const record_change *before = change->before;
    if (change->name && !(before && before->name && !strcmp(before->name, change->name))) {
        change_key key = {replay_file_hash_name(change->kind, change->name), change};
        LIST_ADD(&file->names, key);
    }
    if (change->kind == RECORD_PART && change->text.size &&
        !(before && before->shape == change->shape)) {
        change_key key = {change->shape, change};
        LIST_ADD(&file->shapes, key);
    }
}

static bool index_changes(replay_file *file) {
    list_records(file);
    const record_change **latest =
        calloc(file->first_record[RECORD_KIND_COUNT] + 1, sizeof(const record_change *));
    bool done = latest && !file->changes.failed && !file->record_ids.failed;
    if (done) {
        FOR_EACH_IN (record_change, change, &file->changes) {
            change->record = replay_file_find_record(file, change->kind, change->id);
            change->before = latest[change->record];
            latest[change->record] = change;
            add_keys(file, change);
        }
    }
    free(latest);
    LIST_SORT(&file->names, change_key, compare_ids);
    LIST_SORT_UNIQUE(&file->shapes, change_key, compare_ids);
    return done && !file->names.failed && !file->shapes.failed && !file->memory.failed;
}

static uint64_t cost_of_showing(const record_change *change) {
    if (!has_text(change))
        return 0;
    const char *text = change->text.data;
    size_t name_size = change->kind == RECORD_SECTION ? strlen(text) + 1 : 0;
    return RECORD_COST + expansion_estimate_parsing(
                             (cairn_bytes){text + name_size, change->text.size - name_size});
}

/* Only one moment is parsed at a time, so a run may be long as well as large. */
static bool check_largest_moment(replay_file *file, cairn_error *error) {
    uint64_t cost = 0, greatest_cost = 0;
    size_t records = 0;
    FOR_EACH_IN (record_change, change, &file->changes) {
        cost = cost + cost_of_showing(change) - cost_of_showing(change->before);
        records = records + has_text(change) - has_text(change->before);
        greatest_cost = cost > greatest_cost ? cost : greatest_cost;
        file->most_records = records > file->most_records ? records : file->most_records;
    }
    return expansion_check_cost(greatest_cost, buffer_bytes(&file->bytes), error);
}

/* How many of a sorted list's items, which each start with a key, have one below `key`. */
static size_t count_below(const byte_buffer *list, size_t item_size, uint64_t key) {
    size_t low = 0, high = list->size / item_size;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (compare_ids(list->data + middle * item_size, &key) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

const change_key *replay_file_find_key(const byte_buffer *keys, uint64_t hash) {
    size_t index = count_below(keys, sizeof(change_key), hash);
    return index < LIST_COUNT(keys, change_key) ? &LIST_ITEMS(keys, change_key)[index] : NULL;
}

/* Blocks, commands and checkpoints */

const timed_bytes *replay_file_latest(const byte_buffer *list, uint64_t moment) {
    size_t count = count_below(list, sizeof(timed_bytes), moment + 1);
    return count ? &LIST_ITEMS(list, timed_bytes)[count - 1] : NULL;
}

static bool read_blocks(replay_file *file, cairn_bytes content, cairn_error *error) {
    byte_reader reader = reader_over(content);
    for (uint64_t moment = 0; moment <= file->last;) {
        uint64_t count = take_varint(&reader);
        timed_bytes block = {moment, take_sized(&reader)};
        if (!block.bytes.size || !count || count > file->last + 1 - moment)
            return refuse(REPLAY_MOTION, &reader, error);
        LIST_ADD(&file->blocks, block);
        moment += count;
    }
    return !file->blocks.failed || error_out_of_memory(error);
}

static bool read_timed(const replay_file *file, replay_chunk chunk, cairn_bytes content,
                       byte_buffer *list, cairn_error *error) {
    const size_t least_size = sizeof "{\"op\":\"wake\"}" - 1; /* so the list is in proportion */
    byte_reader reader = reader_over(content);
    for (uint64_t earliest = 0; reader_remaining(&reader);) {
        timed_bytes next = {.moment = take_varint(&reader)};
        next.bytes = take_sized(&reader);
        if (next.bytes.size < least_size || next.moment < earliest || next.moment > file->last)
            return refuse(chunk, &reader, error);
        LIST_ADD(list, next);
        earliest = next.moment;
    }
    return !list->failed || error_out_of_memory(error);
}

/* The file */

static bool read_chunks(replay_file *file, cairn_error *error) {
    cairn_bytes contents[REPLAY_CHUNK_COUNT] = {{0}};
    if (!container_recognize(buffer_bytes(&file->bytes)))
        return error_set(error, "it is not a replay");
    if (!expansion_read_container(buffer_bytes(&file->bytes), &file->chunks, error) ||
        !find_chunks(&file->chunks, contents, error) ||
        !read_header(file, contents[REPLAY_HEADER], error) ||
        !check_changes(file, contents[REPLAY_RECORDS], error))
        return false;
    read_changes(file, contents[REPLAY_RECORDS]);
    return (index_changes(file) || error_out_of_memory(error)) &&
           check_largest_moment(file, error) && read_blocks(file, contents[REPLAY_MOTION], error) &&
           read_timed(file, REPLAY_COMMANDS, contents[REPLAY_COMMANDS], &file->commands, error) &&
           read_timed(file, REPLAY_CHECKPOINTS, contents[REPLAY_CHECKPOINTS], &file->checkpoints,
                      error);
}

static void dispose(void *object) {
    replay_file *file = object;
    byte_buffer *buffers[] = {&file->bytes,  &file->changes, &file->record_ids, &file->names,
                              &file->shapes, &file->blocks,  &file->commands,   &file->checkpoints};
    for (size_t index = 0; index < COUNT_OF(buffers); index++)
        buffer_release(buffers[index]);
    chunk_list_release(&file->chunks);
    arena_release(&file->memory);
}

const replay_file *replay_file_open(byte_buffer *bytes, cairn_error *error) {
    replay_file *file = shared_create(sizeof *file, dispose);
    if (!file) {
        buffer_release(bytes);
        error_out_of_memory(error);
        return NULL;
    }
    file->bytes = *bytes;
    *bytes = (byte_buffer){0};
    if (read_chunks(file, error))
        return file;
    shared_release(file);
    return NULL;
}

const replay_file *replay_file_read(const char *path, cairn_error *error) {
    byte_buffer bytes = {0};
    if (!file_load(path, &bytes, error)) {
        buffer_release(&bytes);
        return NULL;
    }
    const replay_file *file = replay_file_open(&bytes, error);
    if (!file)
        error_prefix(error, "%s", path);
    return file;
}
