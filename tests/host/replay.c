/* A replay's file: its coding of motion, and what damage does to a reader. */
#include "formats/list.h"
#include "formats/shared.h"
#include "replay/player.h"
#include "replay/resume.h"
#include "replay/writer.h"
#include "simulation/simulation.h"

/* Last, since its `simulation` would be shadowed by the parameters of those headers. */
#include "fixture.h"

#include <math.h>
#include <zstd.h>

enum { STEPS = 90 };

static void record(int steps, byte_buffer *file) {
    replay_writer writer = {0};
    for (int moment = 0; moment <= steps; moment++) {
        step(moment > 0);
        if (moment == STEPS / 2) {
            cairn_command key = command_key("w", 0, 1);
            assert_done(simulation_apply(simulation, &key, NULL, &error));
            replay_writer_add_command(&writer, &key);
        }
        assert_done(replay_writer_add_moment(&writer, simulation, false, &error));
    }
    assert_done(replay_writer_finish(&writer, simulation->view.plugin, file, &error));
    replay_writer_release(&writer);
}

static void record_fairground(chunk_list *chunks) {
    byte_buffer file = {0};
    open_text(read_text(FAIRGROUND));
    record(STEPS, &file);
    assert_done(container_read(buffer_bytes(&file), chunks, &error));
    buffer_release(&file);
}

/* NULL, with the error set, if it is refused. */
static cairn_replay *open_bytes(byte_buffer *bytes) {
    *error.message = '\0';
    const replay_file *file = replay_file_open(bytes, &error);
    cairn_replay *replay = file ? player_open(host, simulation->view.library, file, &error) : NULL;
    shared_release(file);
    assert_true(replay || *error.message);
    return replay;
}

static cairn_replay *open_chunks(const chunk_list *chunks) {
    byte_buffer bytes = {0};
    assert_done(container_write(chunks, CONTAINER_FAST, &bytes, &error));
    return open_bytes(&bytes);
}

TEST(a_table_comes_back_as_it_went_in) {
    enum { MOST_ROWS = 12, FRAMES = 500 };
    const table_layout layout = {5, 3};
    static table_row history[FRAMES][MOST_ROWS];
    size_t counts[FRAMES] = {0};
    table_row rows[MOST_ROWS] = {{0}};
    table coder = {0};
    byte_buffer frames = {0};
    uint64_t seed = 1, absent = 0;
    for (size_t frame = 0; frame < FRAMES; frame++) {
        absent = next_random(&seed) % 8 ? absent : next_random(&seed);
        for (size_t index = 0; index < MOST_ROWS; index++) {
            rows[index].id = 1 + index * index * index;
            for (size_t changes = next_random(&seed) % 3; changes; changes--) {
                uint64_t bits = next_random(&seed);
                rows[index].cells[bits % layout.columns] += next_random(&seed) >> (bits >> 58);
            }
            if (!(absent >> index & 1))
                history[frame][counts[frame]++] = rows[index];
        }
        assert_true(table_encode(&coder, layout, history[frame], counts[frame], &frames));
    }
    table_clear(&coder);
    byte_reader reader = reader_over(buffer_bytes(&frames));
    for (size_t frame = 0; frame < FRAMES; frame++) {
        assert_true(table_decode(&coder, layout, MOST_ROWS, &reader));
        assert_int_equal(LIST_COUNT(&coder.rows, tracked_row), counts[frame]);
        for (size_t index = 0; index < counts[frame]; index++)
            assert_memory_equal(&LIST_ITEMS(&coder.rows, tracked_row)[index].row,
                                &history[frame][index], sizeof(table_row));
    }
    assert_int_equal(reader_remaining(&reader), 0);
    table_release(&coder);
    buffer_release(&frames);
}

TEST(a_long_run_is_compact_and_is_sought_across_its_blocks) {
    enum { PARTS = 200, LONG_STEPS = 150, MOST_BYTES_A_PART_A_STEP = 3 };
    byte_buffer text = {0}, file = {0};
    buffer_append_text(&text, "{\"cairn\": 1, \"parts\": [");
    for (int index = 0; index < PARTS; index++)
        buffer_append_text(&text, format("%s{\"shape\": {\"type\": \"sphere\", \"radius\": 0.1}, "
                                         "\"position\": [%d, 0, 0], \"spin\": [1, %d, 0], "
                                         "\"velocity\": [0, 3, %d]}",
                                         index ? "," : "", index, index % 7, index));
    buffer_append_text(&text, "]}");
    open_text(buffer_text(&text));
    buffer_release(&text);
    record(LONG_STEPS, &file);
    assert_in_range(file.size, 1, MOST_BYTES_A_PART_A_STEP * PARTS * LONG_STEPS);

    cairn_replay *replay = open_bytes(&file);
    assert_true(LIST_COUNT(&replay->moment.file->blocks, timed_bytes) > 2);
    uint64_t seed = 2;
    for (int round = 0; round < 100; round++) {
        uint64_t moment = next_random(&seed) % (LONG_STEPS + 1);
        assert_done(player_seek(replay, moment, &error));
        const cairn_part_state *last = world_state_part(&replay->moment.state, PARTS);
        assert_true(fabs(last->position[2] - (PARTS - 1) * (double)moment / 60) < 1e-3);
    }
    player_close(replay);
}

TEST(what_is_no_replay_of_this_version_is_named) {
    chunk_list chunks = {0};
    record_fairground(&chunks);
    chunks.chunks[REPLAY_HEADER].schema = 2;
    assert_refused(open_chunks(&chunks), "of version 2, and this Cairn reads version 1");
    chunks.chunks[REPLAY_HEADER].schema = REPLAY_VERSION;

    cairn_chunk extra = {{'X', 'T', 'R', 'A'}, 1, 0, REPLAY_OWNER, BYTES("later")};
    assert_true(chunk_list_append(&chunks, &extra));
    cairn_replay *replay = open_chunks(&chunks);
    assert_non_null(replay);
    assert_refused(try_open(buffer_bytes(&replay->moment.file->bytes)), "it is a replay");
    player_close(replay);
    chunks.chunks[REPLAY_CHUNK_COUNT].flags = CAIRN_CHUNK_REQUIRED;
    assert_refused(open_chunks(&chunks), "newer version");
    chunk_list_remove(&chunks, REPLAY_CHUNK_COUNT);
    chunk_list_remove(&chunks, REPLAY_MOTION);
    assert_refused(open_chunks(&chunks), "lacks its chunk MOTN");
    chunk_list_release(&chunks);

    byte_buffer bytes = {0};
    assert_refused(open_bytes(&bytes), "not a replay");
    open_text(heap_text());
    assert_done(simulation_make_checkpoint(simulation, &bytes, &error));
    assert_refused(open_bytes(&bytes), "it is a world");
}

static bool hears_player_zero(const cairn_replay *replay) {
    const cairn_scenes *scenes = replay->scenery.scenes;
    const cairn_scene *scene = simulation->view.scene;
    return scenes->hears(scene, scenes->find(scene, CAIRN_ENTITY, "car"), 0);
}

TEST(taking_over_frees_the_machines_of_other_players) {
    open_text("{\"cairn\": 1, \"parts\": [" BALL(
        "ball") "], \"app\": {\"cairn.scene\": "
                "{\"entities\": [{\"name\": \"car\", \"part\": \"ball\", "
                "\"driver\": {\"player\": 2}}]}}}");
    byte_buffer file = {0};
    record(10, &file);
    write_file("shared.replay", keep(&file));

    const cairn_recorders *recorders = host_require(host, CAIRN_RECORDER, &error);
    const cairn_replays *replays = host_require(host, CAIRN_REPLAYS, &error);
    cairn_recorder *recorder = recorders->open(simulation, 0);
    cairn_replay *replay = replays->open(recorder, "shared.replay", &error);
    assert_done(replay != NULL);
    assert_true(hears_player_zero(replay));
    assert_done(replays->seek(replay, 5, &error) && replays->take_over(replay, recorder, &error));
    assert_int_equal(step_count(), 5);
    assert_true(hears_player_zero(replay));
    replays->close(replay);
    recorders->close(recorder);
}

/* Adds texts that take 45 MB each to parse: all of one section, or each of another. */
static cairn_replay *open_with_costly_texts(chunk_list *chunks, bool are_of_one_record) {
    enum { TEXTS = 40, OBJECTS = 100000 };
    cairn_bytes sound = chunks->chunks[REPLAY_RECORDS].content;
    byte_buffer text = {0}, content = {0};
    buffer_append(&text, "game\0[", 6);
    for (int index = 0; index < OBJECTS; index++)
        buffer_append_text(&text, "{},");
    buffer_append_text(&text, "{}]");
    buffer_append(&content, sound.data, sound.size);
    for (uint64_t index = 0; index < TEXTS; index++) {
        put_varint(&content, 0);
        put_u8(&content, RECORD_SECTION);
        put_varint(&content, are_of_one_record ? 0 : index);
        put_sized(&content, buffer_bytes(&text));
    }
    chunks->chunks[REPLAY_RECORDS].content = buffer_bytes(&content);
    cairn_replay *replay = open_chunks(chunks);
    chunks->chunks[REPLAY_RECORDS].content = sound;
    buffer_release(&text);
    buffer_release(&content);
    return replay;
}

TEST(the_limit_on_memory_is_on_one_moment_and_not_on_the_run) {
    chunk_list chunks = {0};
    record_fairground(&chunks);
    assert_refused(open_with_costly_texts(&chunks, false), "past the limit");
    cairn_replay *replay = open_with_costly_texts(&chunks, true);
    assert_done(replay != NULL);
    player_close(replay);
    chunk_list_release(&chunks);
}

/* Damage */

static void mutate(byte_buffer *bytes, uint64_t *seed) {
    static const char likely[] = "0123456789-e.,:\"{}[]\0\1\177\200\377";
    for (uint64_t left = 1 + next_random(seed) % 3; left && bytes->size; left--) {
        size_t at = next_random(seed) % bytes->size, from = next_random(seed) % bytes->size;
        size_t span = 1 + next_random(seed) % 24, room = bytes->size - (at > from ? at : from);
        span = span < room ? span : room;
        switch (next_random(seed) % 8) {
        case 0:
            list_erase(bytes, at, span);
            break;
        case 1:
            memmove(bytes->data + at, bytes->data + from, span);
            break;
        case 2:
        case 3:
            bytes->data[at] = (uint8_t)likely[next_random(seed) % (sizeof likely - 1)];
            break;
        default:
            bytes->data[at] ^= (uint8_t)(1U << next_random(seed) % 8);
        }
    }
}

/* Damage to the compressed bytes would seldom reach the decoder behind them. */
static void mutate_frames(byte_buffer *content, uint64_t *seed) {
    byte_reader reader = reader_over(buffer_bytes(content));
    uint64_t count = take_varint(&reader);
    cairn_bytes packed = take_sized(&reader);
    byte_buffer frames = {0}, repacked = {0};
    buffer_extend(&frames, ZSTD_getFrameContentSize(packed.data, packed.size));
    assert_int_equal(ZSTD_decompress(frames.data, frames.size, packed.data, packed.size),
                     frames.size);
    mutate(&frames, seed);
    buffer_extend(&repacked, ZSTD_compressBound(frames.size));
    repacked.size = ZSTD_compress(repacked.data, repacked.size, frames.data, frames.size, 1);
    buffer_clear(content);
    put_varint(content, count);
    put_sized(content, buffer_bytes(&repacked));
    buffer_release(&frames);
    buffer_release(&repacked);
}

/* All that the editor and a video read. */
static void read_everything(const cairn_simulation_view *view, const cairn_scenes *scenes) {
    arena memory = {0};
    byte_buffer parts = {.memory = &memory}, joints = {.memory = &memory},
                text = {.memory = &memory};
    cairn_sink sink = buffer_sink(&text);
    LIST_READ(&parts, cairn_part_state, view->physics->read_parts, view->world,
              CAIRN_PART_ANY_MOTION);
    LIST_READ(&joints, cairn_constraint_state, view->physics->read_constraints, view->world);
    cairn_world_status status = physics_status(view->physics, view->world);
    assert_int_equal(LIST_COUNT(&parts, cairn_part_state), status.part_count);
    assert_int_equal(LIST_COUNT(&joints, cairn_constraint_state), status.constraint_count);
    assert_true(isfinite(status.time) && status.rate >= 1);
    FOR_EACH_IN (cairn_part_state, part, &parts) {
        const char *name = view->physics->name(view->world, part->id);
        assert_true(!name || view->physics->find(view->world, CAIRN_PART, name));
        assert_true(isfinite(part->position[0] + part->rotation[0] + part->velocity[0]));
        view->physics->read_shape(view->world, part->shape, &(cairn_shape_view){0});
        view->physics->inspect(view->world, CAIRN_PART, part->id, &sink, &error);
    }
    FOR_EACH_IN (cairn_constraint_state, joint, &joints)
        assert_true(isfinite(joint->at_a[0] + joint->at_b[1] + joint->axis[2] + joint->force));
    size_t count;
    const cairn_event *events = view->physics->events(view->world, &count);
    FOR_EACH_OF (event, events, count)
        assert_true(isfinite(event->point[0] + event->normal[1] + event->impulse));
    cairn_scene *scene = scenes->snapshot(view->scene, view->physics, view->world);
    assert_non_null(scene);
    scenes->close(scene);
    arena_release(&memory);
}

/* A world that is taken over may be refused, but one that opens steps or meets a limit. */
static void take_over(const cairn_replay *replay) {
    byte_buffer world = {0};
    bool is_exact;
    cairn_simulation *taken = replay_resume(&replay->moment, simulation, &world, &is_exact, &error)
                                  ? simulation_open_scratch(simulation, buffer_bytes(&world),
                                                            simulation->view.library, &error)
                                  : NULL;
    if (taken && !simulation_advance(taken, &error))
        assert_contains(error.message, "limit");
    simulation_release(taken);
    buffer_release(&world);
}

/* Returns how many of its seeks were refused. */
static int use(cairn_replay *replay, uint64_t *seed) {
    int refusals = 0;
    for (int round = 0; round < 6; round++) {
        uint64_t before = replay->status.now;
        *error.message = '\0';
        if (!player_seek(replay, next_random(seed) % (STEPS + 1), &error)) {
            assert_true(*error.message && replay->status.now == before);
            refusals++;
        }
        read_everything(&replay->view, replay->scenery.scenes);
    }
    take_over(replay);
    return refusals;
}

/* The checksums are made anew, as by someone who means harm. CAIRN_DAMAGE_ROUNDS asks for more. */
TEST(a_damaged_replay_is_refused_or_harmless) {
    static const replay_chunk targets[] = {REPLAY_HEADER,  REPLAY_RECORDS,  REPLAY_RECORDS,
                                           REPLAY_RECORDS, REPLAY_MOTION,   REPLAY_MOTION,
                                           REPLAY_MOTION,  REPLAY_COMMANDS, REPLAY_CHECKPOINTS};
    const char *asked = getenv("CAIRN_DAMAGE_ROUNDS");
    long rounds = asked ? strtol(asked, NULL, 10) : 180, opened = 0, refused_seeks = 0;
    chunk_list chunks = {0};
    record_fairground(&chunks);
    uint64_t seed = 3;
    for (long round = 0; round < rounds; round++) {
        replay_chunk target = targets[(size_t)round % COUNT_OF(targets)];
        cairn_bytes sound = chunks.chunks[target].content;
        byte_buffer content = {0};
        buffer_append(&content, sound.data, sound.size);
        (target == REPLAY_MOTION && next_random(&seed) % 8 ? mutate_frames : mutate)(&content,
                                                                                     &seed);
        chunks.chunks[target].content = buffer_bytes(&content);
        cairn_replay *replay = open_chunks(&chunks);
        chunks.chunks[target].content = sound;
        buffer_release(&content);
        opened += replay != NULL;
        refused_seeks += replay ? use(replay, &seed) : 0;
        player_close(replay);
    }
    chunk_list_release(&chunks);
    assert_in_range(opened, rounds / 4, rounds * 9 / 10);
    assert_true(refused_seeks > 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_table_comes_back_as_it_went_in),
        HOST_TEST(a_long_run_is_compact_and_is_sought_across_its_blocks),
        HOST_TEST(what_is_no_replay_of_this_version_is_named),
        HOST_TEST(the_limit_on_memory_is_on_one_moment_and_not_on_the_run),
        HOST_TEST(taking_over_frees_the_machines_of_other_players),
        HOST_TEST(a_damaged_replay_is_refused_or_harmless),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
