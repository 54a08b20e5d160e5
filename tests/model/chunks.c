/* The chunks of physics, as docs/physics-chunks.md specifies them, and loads that run short. */
#include "test_world.h"

#include <formats/binary.h>
#include <formats/container.h>
#include <formats/text.h>

#define BYTES(literal) ((cairn_bytes){literal, sizeof(literal) - 1})

enum { WORLD, SHAPES, PARTS, CONSTRAINTS, FORCES, CHUNK_COUNT };

/* Three balls, spelled out from the specification alone. Its octal escapes are varints. */
#define SETTINGS_TABLE "\1\1\0\1\10settings\0"
#define LAYERS "\3\4free\3\7terrain\0\14noncolliding\0"
#define SPHERE_TABLE "\1\1\0\1\6sphere\1\6radius\1\5\200\200\200\370\7"
#define PART_ROWS "\3\3\0\0\0\1\4part"
#define ID_COLUMN "\2id\1\3\2\2\4"
#define SHAPE_COLUMN "\5shape\1\2\0\2"
#define NAME_COLUMN "\4name\3\4\0\0\10\7\3\12\7\1\6ball12"
#define EMPTY_TABLE "\0\0\0"

static const char *const types[CHUNK_COUNT] = {"WRLD", "SHAP", "PART", "CONS", "FORC"};

static chunk_list spell_balls(void) {
    const cairn_bytes contents[CHUNK_COUNT] = {
        BYTES("\170\5" SETTINGS_TABLE LAYERS), BYTES(SPHERE_TABLE "\1\4ball\0"),
        BYTES(PART_ROWS "\3" ID_COLUMN NAME_COLUMN SHAPE_COLUMN), BYTES(EMPTY_TABLE),
        BYTES(EMPTY_TABLE)};
    chunk_list chunks = {0};
    for (int i = 0; i < CHUNK_COUNT; i++) {
        cairn_chunk chunk = {"", 1, CAIRN_CHUNK_REQUIRED, CAIRN_PHYSICS_OWNER, contents[i]};
        memcpy(chunk.type, types[i], sizeof chunk.type);
        chunk_list_append(&chunks, &chunk);
    }
    return chunks;
}

/* Releases the chunks. */
static test_world *try_chunks(chunk_list *chunks, cairn_error *error) {
    byte_buffer file = {0};
    assert_true(container_write(chunks, CONTAINER_FAST, &file, NULL));
    test_world *world = test_try_open((test_options){0}, buffer_bytes(&file), error);
    buffer_release(&file);
    chunk_list_release(chunks);
    return world;
}

static void assert_refused(chunk_list *chunks, const char *cause) {
    cairn_error error;
    assert_null(try_chunks(chunks, &error));
    assert_contains(error.message, cause);
}

static void assert_content_refused(size_t index, cairn_bytes content, const char *cause) {
    chunk_list chunks = spell_balls();
    cairn_chunk changed = chunks.chunks[index];
    changed.content = content;
    chunk_list_append(&chunks, &changed);
    chunk_list_remove(&chunks, index);
    assert_refused(&chunks, cause);
}

static void chunks_written_from_the_specification_open(void **state) {
    (void)state;
    chunk_list chunks = spell_balls();
    chunk_list_append(&chunks, &(cairn_chunk){"NEXT", 1, 0, CAIRN_PHYSICS_OWNER, BYTES("?")});
    cairn_error error = {""};
    test_world *world = try_chunks(&chunks, &error);
    assert_string_equal(error.message, "");
    assert_contains(test_text(world), "'step': 120,\n  'time': 2,");
    assert_contains(test_text(world), "'ball': {'type': 'sphere', 'radius': 1}");
    assert_contains(test_text(world), "{'id': 1, 'name': 'ball1', 'shape': 'ball'},\n"
                                      "    {'id': 2, 'name': 'ball2', 'shape': 'ball'},\n"
                                      "    {'id': 4, 'shape': 'ball'}\n");
    test_close(world);
}

/* As in a file from before thrust had the "at" that aero has. */
/* Attached parts with rounded rotations were once written so. */
static void a_rotation_that_is_not_quite_unit_is_normalised(void **state) {
    (void)state;
    /* In each row, x, y and z are 0, and w is 1 + 2⁻¹⁰. */
    chunk_list chunks = spell_balls();
    cairn_chunk parts = chunks.chunks[PARTS];
    parts.content = BYTES(PART_ROWS "\4" ID_COLUMN NAME_COLUMN SHAPE_COLUMN
                                    "\10rotation\4\2\0\2\2\0\2\2\0\2\7\200\200\201\370\7\0\1");
    chunk_list spoiled = {0};
    for (size_t i = 0; i < chunks.count; i++)
        chunk_list_append(&spoiled, i == PARTS ? &parts : &chunks.chunks[i]);
    chunk_list_release(&chunks);
    cairn_error error;
    test_world *world = try_chunks(&spoiled, &error);
    assert_non_null(world);
    assert_near(test_part(world, "ball2").rotation[3], 1, 0);
    test_close(world);
}

static void each_type_has_its_own_columns(void **state) {
    (void)state;
    chunk_list chunks = spell_balls();
    chunk_list_remove(&chunks, FORCES);
    chunk_list_remove(&chunks, WORLD);
    chunk_list_append(&chunks, &(cairn_chunk){"WRLD", 1, 0, CAIRN_PHYSICS_OWNER,
                                              BYTES("\0\7" SETTINGS_TABLE LAYERS)});
    chunk_list_append(&chunks, &(cairn_chunk){"FORC", 1, 0, CAIRN_PHYSICS_OWNER,
                                              BYTES("\2\2\0\2\2\6thrust\2\2id\1\1\12\4part\1\1\2"
                                                    "\4aero\3\2id\1\1\14\4part\1\1\2"
                                                    "\2at\3\5\200\200\200\370\7\2\0\0\2\0\0")});
    test_world *world = try_chunks(&chunks, NULL);
    assert_non_null(world);
    assert_contains(test_text(world),
                    "{'id': 5, 'type': 'thrust', 'part': 'ball1'},\n"
                    "    {'id': 6, 'type': 'aero', 'part': 'ball1', 'at': [1, 0, 0]}");
    test_close(world);
}

static void what_is_newer_says_so(void **state) {
    (void)state;
    chunk_list chunks = spell_balls();
    chunks.chunks[PARTS].schema = 2;
    assert_refused(&chunks, "PART, of schema 2: the world needs a physics plugin that reads");
    chunks = spell_balls();
    chunk_list_append(
        &chunks, &(cairn_chunk){"NEXT", 1, CAIRN_CHUNK_REQUIRED, CAIRN_PHYSICS_OWNER, BYTES("?")});
    assert_refused(&chunks, "NEXT, of schema 1: the world needs a physics plugin that knows");
    assert_content_refused(PARTS, BYTES(PART_ROWS "\1\5smell\0"),
                           "part: the key 'smell' needs a newer");
    assert_content_refused(FORCES, BYTES("\1\1\0\1\4tide\0"), "the type 'tide' needs a newer");
}

static void every_count_index_and_number_is_checked(void **state) {
    (void)state;
    assert_content_refused(WORLD, BYTES("\170\4" SETTINGS_TABLE LAYERS),
                           "PART: row 2: its id has not been given out");
    assert_content_refused(WORLD, BYTES("\170\5" SETTINGS_TABLE LAYERS "\0"), "does not end where");
    assert_content_refused(SHAPES, BYTES(SPHERE_TABLE "\1\4ball\1"), "is no shape");
    assert_content_refused(SHAPES, BYTES("\1\1\0\1\6sphere\1\6radius\1\5\200\200\200\374\17\0"),
                           "radius: the number is not finite");
    assert_content_refused(PARTS, BYTES(PART_ROWS "\1" ID_COLUMN), "'shape' is missing");
    assert_content_refused(PARTS, BYTES(PART_ROWS "\2" ID_COLUMN "\5shape\1\1\4"), "no shape 2");
    assert_content_refused(PARTS, BYTES(PART_ROWS "\3" ID_COLUMN SHAPE_COLUMN "\5layer\1\1\6"),
                           "no layer 3");
    assert_content_refused(PARTS, BYTES(PART_ROWS "\2" ID_COLUMN "\5shape\1\2\0\3"),
                           "shape: it does not have one value for each row");
    assert_content_refused(PARTS, BYTES("\377\377\377\377\17\1\0\1\4part\0"), "cut short");
    assert_content_refused(FORCES, BYTES("\1\1\0\1\4drag\2\2id\1\1\6\4part\1\1\6"),
                           "no part has the id 3");
}

static void every_chunk_is_needed_whole(void **state) {
    (void)state;
    for (size_t index = 0; index < CHUNK_COUNT; index++) {
        chunk_list whole = spell_balls();
        cairn_bytes content = whole.chunks[index].content;
        while (content.size--)
            assert_content_refused(index, content, types[index]);
        chunk_list_remove(&whole, index);
        assert_refused(&whole, "it is missing");
    }
}

static void a_cache_that_does_not_fit_costs_only_the_cache(void **state) {
    (void)state;
    test_world *world = test_open_file((test_options){0}, GOLDEN_WORLD);
    test_step(world, 10);
    chunk_list chunks = {0};
    cairn_chunk_sink sink = chunk_list_sink(&chunks);
    assert_true(world->physics->save(world->world, &sink, NULL));
    assert_int_equal(chunks.count, CHUNK_COUNT + 1);
    chunks.chunks[CHUNK_COUNT].content.size /= 2;
    test_world *copy = try_chunks(&chunks, NULL);
    assert_non_null(copy);
    assert_contains(copy->host.log, "does not fit this world, and is dropped");
    assert_string_equal(test_text(copy), test_text(world));
    test_step(copy, 1);
    test_close(copy);
    test_close(world);
}

static void fail_each_allocation(const cairn_world_source *source, const char *wanted) {
    const cairn_physics *physics = test_interface(CAIRN_PHYSICS);
    size_t failing = 0;
    for (cairn_world *world = NULL; !world;) {
        test_host host;
        cairn_error error = {""};
        test_host_start(&host, 1);
        host.failing_allocation = ++failing;
        world = physics->open(&host.host, source, &error);
        if (world) {
            assert_true(host.allocations < failing);
            host.failing_allocation = 0;
            byte_buffer text = {0};
            cairn_sink sink = buffer_sink(&text);
            assert_true(physics->write_text(world, &sink, NULL));
            assert_string_equal(buffer_text(&text), wanted);
            buffer_release(&text);
            physics->close(world);
        } else {
            assert_contains(error.message, "out of memory");
        }
        assert_int_equal(host.live_blocks, 0);
        test_host_stop(&host);
    }
    assert_true(failing > 50);
}

static void each_allocation_of_a_load_may_fail(void **state) {
    (void)state;
    test_world *world = test_open_file((test_options){0}, GOLDEN_WORLD);
    test_step(world, 10);
    chunk_list chunks = {0};
    cairn_chunk_sink sink = chunk_list_sink(&chunks);
    assert_true(world->physics->save(world->world, &sink, NULL));
    const char *text = test_text(world);
    cairn_world_source source = {.size = sizeof source, .text = text_bytes(text)};
    fail_each_allocation(&source, text);
    source =
        (cairn_world_source){sizeof source, .chunks = chunks.chunks, .chunk_count = chunks.count};
    fail_each_allocation(&source, text);
    chunk_list_release(&chunks);
    test_close(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(chunks_written_from_the_specification_open),
        cmocka_unit_test(a_rotation_that_is_not_quite_unit_is_normalised),
        cmocka_unit_test(each_type_has_its_own_columns),
        cmocka_unit_test(what_is_newer_says_so),
        cmocka_unit_test(every_count_index_and_number_is_checked),
        cmocka_unit_test(every_chunk_is_needed_whole),
        cmocka_unit_test(a_cache_that_does_not_fit_costs_only_the_cache),
        cmocka_unit_test(each_allocation_of_a_load_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
