/* The chunks of physics, which get a sound container round them. An input is a run of chunks, each
 * as its type, a varint schema and its sized content. */
#include "inventor.h"
#include "mutation.h"
#include "rig.h"
#include "target.h"

#include <formats/binary.h>
#include <formats/container.h>
#include <string.h>

enum { TYPE_SIZE = sizeof((cairn_chunk){0}.type), MOST_STEPS = 40 };

static void put_chunk(byte_buffer *input, const cairn_chunk *chunk) {
    buffer_append(input, chunk->type, TYPE_SIZE);
    put_varint(input, chunk->schema);
    put_sized(input, chunk->content);
}

static chunk_list take_chunks(cairn_bytes input) {
    chunk_list chunks = {0};
    for (byte_reader reader = reader_over(input); reader_remaining(&reader) > TYPE_SIZE;) {
        cairn_chunk chunk = {.owner = CAIRN_PHYSICS_OWNER};
        memcpy(chunk.type, take_bytes(&reader, TYPE_SIZE).data, TYPE_SIZE);
        chunk.schema = (uint32_t)take_varint(&reader);
        chunk.content = take_sized(&reader);
        chunk_list_append(&chunks, &chunk);
    }
    return chunks;
}

static void make_after(uint64_t *seed, uint32_t steps, byte_buffer *input) {
    cairn_simulation *world = rig_open_any(seed);
    chunk_list chunks = {0};
    cairn_error error;
    rig_step(world, steps);
    require(simulation_save_physics(world, HANDOVER_CHUNKS, &chunks, &error), "physics saves",
            &error);
    for (size_t i = 0; i < chunks.count; i++)
        put_chunk(input, &chunks.chunks[i]);
    chunk_list_release(&chunks);
    simulation_close(world);
}

static void make_still(uint64_t *seed, byte_buffer *input) {
    make_after(seed, 0, input);
}

static void make_stepped(uint64_t *seed, byte_buffer *input) {
    make_after(seed, 1 + random_below(seed, MOST_STEPS), input);
}

/* Changes the content of the chunk that holds this byte of the input, or else of the last. */
static void mutate_chunk_at(uint64_t *seed, byte_buffer *input, size_t offset) {
    chunk_list chunks = take_chunks(buffer_bytes(input));
    byte_buffer content = {0};
    buffer_clear(input);
    for (size_t i = 0; i < chunks.count; i++) {
        cairn_chunk chunk = chunks.chunks[i];
        if (offset >= input->size &&
            (offset - input->size < chunk.content.size || i + 1 == chunks.count)) {
            buffer_append(&content, chunk.content.data, chunk.content.size);
            mutate_bytes(seed, &content);
            chunk.content = buffer_bytes(&content);
            offset = 0;
        }
        put_chunk(input, &chunk);
    }
    buffer_release(&content);
    chunk_list_release(&chunks);
}

static void mutate_any(uint64_t *seed, byte_buffer *input) {
    if (random_below(seed, 16))
        mutate_chunk_at(seed, input, random_below(seed, input->size + 1));
    else
        mutate_bytes(seed, input);
}

/* The cache is the last chunk. Now and then it stays, and the world changes under it. */
static void mutate_cache(uint64_t *seed, byte_buffer *input) {
    if (random_below(seed, 8))
        mutate_chunk_at(seed, input, SIZE_MAX);
    else
        mutate_any(seed, input);
}

static bool run(cairn_bytes input) {
    chunk_list chunks = take_chunks(input);
    byte_buffer file = {0};
    rig_take_warnings();
    cairn_simulation *world = container_write(&chunks, CONTAINER_FAST, &file, NULL)
                                  ? rig_open(buffer_bytes(&file))
                                  : NULL;
    bool is_whole = !rig_take_warnings(); /* a cache that does not fit is dropped, with one */
    bool is_taken = rig_exercise(world) && is_whole;
    buffer_release(&file);
    chunk_list_release(&chunks);
    return is_taken;
}

const fuzz_target chunks_target = {"chunks", make_still, mutate_any, run};
const fuzz_target cache_target = {"cache", make_stepped, mutate_cache, run};
