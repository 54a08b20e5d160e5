#include "test_world.h"

#include <cairn/plugin.h>
#include <formats/container.h>
#include <formats/text.h>
#include <stdio.h>
#include <stdlib.h>

const void *test_interface(const char *id) {
    const void *table = cairn_plugin_entry.find_interface(id);
    assert_non_null(table);
    return table;
}

bool test_has_simd(cairn_simd simd) {
    test_world *world = test_try_open((test_options){.simd = simd}, (cairn_bytes){0}, NULL);
    if (!world)
        return false;
    test_close(world);
    return true;
}

void test_append_list(byte_buffer *json, const char *format, va_list arguments) {
    va_list again;
    va_copy(again, arguments);
    size_t size = (size_t)vsnprintf(NULL, 0, format, again) + 1;
    va_end(again);
    char *text = buffer_extend(json, size);
    if (!text)
        abort();
    vsnprintf(text, size, format, arguments);
    json->size--;
    for (; (text = strchr(text, '\'')); text++)
        *text = '"';
}

#define APPEND_ARGUMENTS(json, format)             \
    do {                                           \
        va_list arguments;                         \
        va_start(arguments, format);               \
        test_append_list(json, format, arguments); \
        va_end(arguments);                         \
    } while (0)

void test_append(byte_buffer *json, const char *format, ...) {
    APPEND_ARGUMENTS(json, format);
}

test_world *test_try_open(test_options options, cairn_bytes content, cairn_error *error) {
    test_world *world = calloc(1, sizeof *world);
    if (!world)
        abort();
    world->physics = test_interface(CAIRN_PHYSICS);
    world->options = options;
    test_host_start(&world->host, options.threads);

    chunk_list chunks = {0};
    bool is_text = !content.size || !container_recognize(content);
    if (is_text || container_read(content, &chunks, error)) {
        cairn_world_source source = {.size = sizeof source,
                                     .simd = options.simd,
                                     .text = is_text ? content : (cairn_bytes){0},
                                     .chunks = chunks.chunks,
                                     .chunk_count = chunks.count};
        world->world = world->physics->open(&world->host.host, &source, error);
    }
    chunk_list_release(&chunks);
    if (world->world)
        return world;
    test_close(world);
    return NULL;
}

test_world *test_open_bytes(test_options options, cairn_bytes content) {
    cairn_error error = {""};
    test_world *world = test_try_open(options, content, &error);
    if (!world) {
        fail_msg("the world was refused: %s", error.message);
        abort();
    }
    return world;
}

static test_world *open_and_release(test_options options, byte_buffer content) {
    test_world *world = test_open_bytes(options, buffer_bytes(&content));
    buffer_release(&content);
    return world;
}

test_world *test_open(const char *format, ...) {
    byte_buffer text = {0};
    APPEND_ARGUMENTS(&text, format);
    return open_and_release((test_options){0}, text);
}

test_world *test_open_with(test_options options, const char *format, ...) {
    byte_buffer text = {0};
    APPEND_ARGUMENTS(&text, format);
    return open_and_release(options, text);
}

byte_buffer test_read_file(const char *path) {
    byte_buffer content = {0};
    FILE *file = fopen(path, "rb");
    if (!file) {
        fail_msg("%s cannot be read", path);
        abort();
    }
    char piece[4096];
    for (size_t size; (size = fread(piece, 1, sizeof piece, file));)
        buffer_append(&content, piece, size);
    fclose(file);
    return content;
}

test_world *test_open_file(test_options options, const char *path) {
    return open_and_release(options, test_read_file(path));
}

void test_close(test_world *world) {
    if (world->world)
        world->physics->close(world->world);
    size_t leaked_blocks = world->host.live_blocks;
    test_host_stop(&world->host);
    buffer_release(&world->text);
    buffer_release(&world->inverse);
    free(world);
    assert_int_equal(leaked_blocks, 0);
}

cairn_error test_open_refused(const char *format, ...) {
    byte_buffer text = {0};
    cairn_error error = {""};
    APPEND_ARGUMENTS(&text, format);
    if (test_try_open((test_options){0}, buffer_bytes(&text), &error))
        fail_msg("this was not refused: %s", buffer_text(&text));
    buffer_release(&text);
    return error;
}

bool test_try_apply(test_world *world, cairn_bytes command) {
    buffer_clear(&world->inverse);
    cairn_sink inverse = buffer_sink(&world->inverse);
    return world->physics->apply(world->world, command, &inverse, &world->error);
}

static void expect_outcome(test_world *world, byte_buffer command, bool wanted) {
    if (test_try_apply(world, buffer_bytes(&command)) != wanted)
        fail_msg("%s: %s", buffer_text(&command),
                 wanted ? world->error.message : "it was not refused");
    buffer_release(&command);
}

const char *test_apply(test_world *world, const char *format, ...) {
    byte_buffer command = {0};
    APPEND_ARGUMENTS(&command, format);
    expect_outcome(world, command, true);
    return buffer_text(&world->inverse);
}

const char *test_apply_refused(test_world *world, const char *format, ...) {
    byte_buffer command = {0};
    APPEND_ARGUMENTS(&command, format);
    expect_outcome(world, command, false);
    return world->error.message;
}

static void expect_success(const test_world *world, bool succeeded) {
    if (!succeeded)
        fail_msg("%s", world->error.message);
}

void test_step(test_world *world, uint32_t steps) {
    while (steps--)
        expect_success(world, world->physics->step(world->world, &world->error));
}

cairn_world_status test_status(const test_world *world) {
    cairn_world_status status = {.size = sizeof status};
    world->physics->status(world->world, &status);
    return status;
}

uint64_t test_hash(test_world *world) {
    return world->physics->hash(world->world);
}

cairn_id test_id(const test_world *world, cairn_kind kind, const char *name) {
    cairn_id id = world->physics->find(world->world, kind, name);
    if (!id)
        fail_msg("nothing of that kind is named %s", name);
    return id;
}

cairn_part_state test_part(const test_world *world, const char *name) {
    cairn_part_state state = {0};
    assert_true(world->physics->read_part(world->world, test_id(world, CAIRN_PART, name), &state));
    return state;
}

cairn_constraint_detail test_constraint_detail(const test_world *world, const char *name) {
    cairn_constraint_detail detail = {.size = sizeof detail};
    assert_true(world->physics->read_constraint_detail(
        world->world, test_id(world, CAIRN_CONSTRAINT, name), &detail));
    return detail;
}

cairn_constraint_state test_constraint(const test_world *world, const char *name) {
    cairn_constraint_state state = {0};
    assert_true(world->physics->read_constraint(world->world,
                                                test_id(world, CAIRN_CONSTRAINT, name), &state));
    return state;
}

const char *test_text(test_world *world) {
    buffer_clear(&world->text);
    cairn_sink sink = buffer_sink(&world->text);
    expect_success(world, world->physics->write_text(world->world, &sink, &world->error));
    return buffer_text(&world->text);
}

const char *test_inspect(test_world *world, cairn_kind kind, const char *name) {
    buffer_clear(&world->text);
    cairn_sink sink = buffer_sink(&world->text);
    cairn_id id = name ? test_id(world, kind, name) : 0;
    expect_success(world, world->physics->inspect(world->world, kind, id, &sink, &world->error));
    return buffer_text(&world->text);
}

byte_buffer test_save(test_world *world) {
    byte_buffer file = {0};
    container_writer writer;
    container_start(&writer, &file, CONTAINER_SMALL);
    cairn_chunk_sink sink = container_sink(&writer);
    expect_success(world, world->physics->save(world->world, &sink, &world->error));
    expect_success(world, container_finish(&writer, &world->error));
    return file;
}

test_world *test_reopen(test_world *world, test_options options) {
    return open_and_release(options, test_save(world));
}

static char current_case[256];

void test_case(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(current_case, sizeof current_case, format, arguments);
    va_end(arguments);
}

int test_forget_case(void **state) {
    (void)state;
    current_case[0] = 0;
    return 0;
}

void test_fail(const char *file, int line) {
    if (current_case[0])
        print_error("in the case: %s\n", current_case);
    _fail(file, line);
}

void test_check_range(double value, double low, double high, const char *what, const char *file,
                      int line) {
    if (!(value >= low && value <= high)) {
        print_error("%s is %.9g, not from %.9g to %.9g\n", what, value, low, high);
        test_fail(file, line);
    }
}

void test_check_contains(const char *text, const char *piece, const char *file, int line) {
    byte_buffer wanted = {0};
    test_append(&wanted, "%s", piece);
    bool found = strstr(text, buffer_text(&wanted));
    buffer_release(&wanted);
    if (!found) {
        print_error("%s is not in: %s\n", piece, text);
        test_fail(file, line);
    }
}
