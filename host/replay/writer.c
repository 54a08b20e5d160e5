#include "replay/writer.h"

#include "formats/error.h"
#include "formats/list.h"
#include "formats/text.h"

#include <inttypes.h>
#include <zstd.h>

/* A seek decodes from the start of a block, whose first frame holds every row in full. A block ends
 * once it is this many times that frame, which bounds both a seek's work and what those frames add;
 * but a small world's is at least so many bytes, which decode in about a millisecond. */
enum { BLOCK_TO_FIRST_FRAME = 8, LEAST_BLOCK_SIZE = 128 * 1024 };
/* Higher levels gain about 2% on motion. */
enum { COMPRESSION_LEVEL = 6 };
/* Taking over steps from a checkpoint. One is due after this many steps, once the frames since the
 * last are this many times its size, so that checkpoints stay a small share of the file. */
enum { LEAST_CHECKPOINT_GAP = 300, MOTION_TO_CHECKPOINT = 16 };

void replay_writer_add_command(replay_writer *self, const cairn_command *command) {
    byte_buffer text = {0};
    cairn_sink sink = buffer_sink(&text);
    self->commands.failed |= !command_write(command, &sink);
    put_varint(&self->commands, self->moments);
    put_sized(&self->commands, buffer_bytes(&text));
    buffer_release(&text);
}

static bool end_block(replay_writer *self, cairn_error *error) {
    if (!self->frame_count)
        return true;
    if (self->frames.size > REPLAY_BLOCK_LIMIT)
        return error_set(error, "the world is past the limit of a replay's size");
    size_t room = ZSTD_compressBound(self->frames.size);
    void *packed = malloc(room);
    size_t size = packed ? ZSTD_compress(packed, room, self->frames.data, self->frames.size,
                                         COMPRESSION_LEVEL)
                         : 0;
    bool done = packed && !ZSTD_isError(size);
    if (done) {
        put_varint(&self->blocks, self->frame_count);
        put_sized(&self->blocks, (cairn_bytes){packed, size});
    }
    free(packed);
    buffer_clear(&self->frames);
    motion_clear(&self->coder);
    self->frame_count = 0;
    return (done && !self->blocks.failed) || error_out_of_memory(error);
}

static bool add_frame(replay_writer *self, cairn_error *error) {
    size_t before = self->frames.size;
    if (!motion_encode(&self->coder, &self->state, &self->frames))
        return error_out_of_memory(error);
    self->motion_since_checkpoint += self->frames.size - before;
    if (!self->frame_count++)
        self->first_frame_size = self->frames.size;
    return self->frames.size < LEAST_BLOCK_SIZE ||
           self->frames.size < BLOCK_TO_FIRST_FRAME * self->first_frame_size ||
           end_block(self, error);
}

static bool is_checkpoint_due(const replay_writer *self) {
    uint64_t gap = self->moments - self->checkpoint_moment;
    return !self->moments || gap >= REPLAY_CHECKPOINT_GAP_LIMIT ||
           (gap >= LEAST_CHECKPOINT_GAP &&
            self->motion_since_checkpoint >= MOTION_TO_CHECKPOINT * self->checkpoint_size);
}

/* It leaves out the scene, whose resources can be large, and which the records hold exactly. */
static bool add_checkpoint(replay_writer *self, cairn_simulation *simulation, cairn_error *error) {
    world_extras extras = simulation->app.extras;
    byte_buffer sections = {0}, world = {0};
    FOR_EACH_OF (section, extras.sections.chunks, extras.sections.count)
        if (strcmp(section->owner, CAIRN_SCENE_SECTION) != 0)
            LIST_ADD(&sections, *section);
    extras.sections =
        (chunk_list){LIST_ITEMS(&sections, cairn_chunk), LIST_COUNT(&sections, cairn_chunk)};
    bool done = (!sections.failed || error_out_of_memory(error)) &&
                extras_write_file(&extras, simulation->view.physics, simulation->view.world,
                                  CONTAINER_SMALL, &world, error);
    put_varint(&self->checkpoints, self->moments);
    put_sized(&self->checkpoints, buffer_bytes(&world));
    self->checkpoint_moment = self->moments;
    self->checkpoint_size = world.size;
    self->motion_since_checkpoint = 0;
    buffer_release(&sections);
    buffer_release(&world);
    return done;
}

bool replay_writer_add_moment(replay_writer *self, cairn_simulation *simulation, bool is_seam,
                              cairn_error *error) {
    if (self->moments == REPLAY_MOMENT_LIMIT)
        return error_set(error, "the run is past a replay's limit of %" PRIu64 " steps",
                         REPLAY_MOMENT_LIMIT - 1);
    if (!world_state_read(&self->state, simulation->view.physics, simulation->view.world))
        return error_out_of_memory(error);
    bool takes_checkpoint = is_seam || is_checkpoint_due(self);
    if (!ledger_add_moment(&self->changes, simulation, &self->state, takes_checkpoint, error) ||
        (takes_checkpoint && !add_checkpoint(self, simulation, error)) || !add_frame(self, error))
        return false;
    self->moments++;
    return self->blocks.size + self->changes.records.size + self->checkpoints.size <=
               CONTAINER_CONTENT_LIMIT ||
           error_set(error, "the run is past a replay's limit of 2 GiB");
}

bool replay_writer_finish(replay_writer *self, const cairn_plugin *physics, byte_buffer *file,
                          cairn_error *error) {
    if (!end_block(self, error))
        return false;
    byte_buffer header = {0};
    put_varint(&header, self->moments);
    put_sized(&header, text_bytes(CAIRN_VERSION));
    put_sized(&header, text_bytes(physics->name));
    put_sized(&header, text_bytes(physics->version));
    const byte_buffer *contents[REPLAY_CHUNK_COUNT] = {
        &header, &self->changes.records, &self->blocks, &self->commands, &self->checkpoints};
    container_writer container;
    bool is_whole = true;
    container_start(&container, file, CONTAINER_SMALL);
    for (replay_chunk index = 0; index < REPLAY_CHUNK_COUNT; index++) {
        cairn_chunk chunk = {.schema = REPLAY_VERSION,
                             .flags = CAIRN_CHUNK_REQUIRED,
                             .owner = REPLAY_OWNER,
                             .content = buffer_bytes(contents[index])};
        memcpy(chunk.type, REPLAY_CHUNK_TYPES[index], sizeof chunk.type);
        container_add(&container, &chunk);
        is_whole &= !contents[index]->failed;
    }
    buffer_release(&header);
    return container_finish(&container, error) && (is_whole || error_out_of_memory(error));
}

void replay_writer_release(replay_writer *self) {
    world_state_release(&self->state);
    ledger_release(&self->changes);
    motion_release(&self->coder);
    buffer_release(&self->frames);
    buffer_release(&self->blocks);
    buffer_release(&self->commands);
    buffer_release(&self->checkpoints);
}
