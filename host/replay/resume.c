#include "replay/resume.h"

#include "formats/error.h"
#include "formats/list.h"
#include "replay/text.h"
#include "simulation/sections.h"

/* A checkpoint lacks its scene, which is that of its moment. */
static bool complete_checkpoint(const replay_cursor *start, cairn_bytes checkpoint,
                                byte_buffer *world, cairn_error *error) {
    chunk_list chunks = {0};
    byte_buffer scene = {0};
    bool done = expansion_read_container(checkpoint, &chunks, error) &&
                text_write_scene(start, &scene, error);
    cairn_chunk section = {.schema = SECTION_SCHEMA,
                           .flags = CAIRN_CHUNK_SAFE_TO_COPY,
                           .owner = CAIRN_SCENE_SECTION,
                           .content = buffer_bytes(&scene)};
    memcpy(section.type, SECTION_TYPE, sizeof section.type);
    done = done && (!scene.size || chunk_list_append(&chunks, &section)) &&
           container_write(&chunks, CONTAINER_FAST, world, error);
    chunk_list_release(&chunks);
    buffer_release(&scene);
    return done;
}

static bool apply_text(cairn_simulation *simulation, const replay_file *file, cairn_bytes text,
                       cairn_error *error) {
    kept_command parsed = {0};
    bool done =
        expansion_check_cost(expansion_estimate_parsing(text), buffer_bytes(&file->bytes), error) &&
        command_parse(&parsed.memory, text, &parsed.command, error) &&
        command_check(&parsed.command, error) &&
        simulation_route(simulation, &parsed.command, NULL, error);
    arena_release(&parsed.memory);
    return done;
}

static bool is_as_recorded(cairn_simulation *simulation, const replay_cursor *recorded) {
    return simulation->view.physics->hash(simulation->view.world) == recorded->state.hash;
}

/* It gives up at the first step that differs, which on another solver is the very first. */
static bool repeat_steps(cairn_simulation *simulation, replay_cursor *recorded, uint64_t goal,
                         cairn_error *error) {
    const byte_buffer *commands = &recorded->file->commands;
    const timed_bytes *last_done = replay_file_latest(commands, recorded->now);
    const timed_bytes *next = last_done ? last_done + 1 : LIST_ITEMS(commands, timed_bytes);
    while (is_as_recorded(simulation, recorded)) {
        if (recorded->now == goal)
            return true;
        if (!cursor_seek(recorded, recorded->now + 1, error) ||
            !simulation_advance(simulation, error))
            return false;
        for (; list_holds(commands, next) && next->moment == recorded->now; next++)
            if (!apply_text(simulation, recorded->file, next->bytes, error))
                return false;
    }
    return false;
}

static bool resume_exactly(const replay_cursor *moment, cairn_simulation *beside,
                           byte_buffer *world) {
    const timed_bytes *checkpoint = replay_file_latest(&moment->file->checkpoints, moment->now);
    if (!checkpoint || moment->now - checkpoint->moment >= REPLAY_CHECKPOINT_GAP_LIMIT)
        return false;
    cairn_error cause;
    replay_cursor recorded;
    byte_buffer start = {0};
    cairn_simulation *scratch = NULL;
    if (cursor_open(&recorded, moment->file, &cause) &&
        cursor_seek(&recorded, checkpoint->moment, &cause) &&
        complete_checkpoint(&recorded, checkpoint->bytes, &start, &cause))
        scratch =
            simulation_open_scratch(beside, buffer_bytes(&start), beside->view.library, &cause);
    bool done = scratch && repeat_steps(scratch, &recorded, moment->now, &cause) &&
                simulation_make_checkpoint(scratch, world, &cause);
    simulation_release(scratch);
    buffer_release(&start);
    cursor_close(&recorded);
    return done;
}

bool replay_resume(const replay_cursor *moment, cairn_simulation *beside, byte_buffer *world,
                   bool *is_exact, cairn_error *error) {
    *is_exact = resume_exactly(moment, beside, world);
    if (*is_exact)
        return true;
    buffer_clear(world);
    return text_write_world(moment, world, error);
}
