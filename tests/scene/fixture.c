#include "fixture.h"

byte_buffer test_log;

static void log_line(const cairn_host *host, cairn_log_level level, const char *message) {
    (void)host, (void)level;
    buffer_append_text(&test_log, message);
    buffer_append_text(&test_log, "\n");
}

const cairn_host test_host = {.size = sizeof test_host, .worker_count = 1, .log = log_line};

const char *json_text(const char *format, ...) {
    static char text[1 << 14];
    char formatted[sizeof text];
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(formatted, sizeof formatted, format, arguments);
    va_end(arguments);
    assert_in_range(length, 0, sizeof text - 1);
    for (int i = 0; i <= length; i++)
        text[i] = formatted[i] == '\'' ? '"' : formatted[i];
    return text;
}

static cairn_bytes quoted(const char *json) {
    return text_bytes(json_text("%s", json));
}

cairn_scene *open_scene(const char *json) {
    cairn_error error;
    cairn_scene *scene = scene_table.open(&test_host, quoted(json), &error);
    if (!scene)
        fail_msg("%s", error.message);
    return scene;
}

const char *refusal_to_open(const char *json) {
    static cairn_error error;
    assert_null(scene_table.open(&test_host, quoted(json), &error));
    return error.message;
}

const char *refusal_to_apply(cairn_scene *scene, const char *json) {
    static cairn_error error;
    assert_false(scene_table.apply(scene, quoted(json), NULL, NULL, &error));
    return error.message;
}

void apply(cairn_scene *scene, const char *json) {
    cairn_error error;
    if (!scene_table.apply(scene, quoted(json), NULL, NULL, &error))
        fail_msg("%s", error.message);
}

static char *take_text(byte_buffer *buffer) {
    char *text = strdup(buffer_text(buffer));
    buffer_release(buffer);
    return text;
}

char *section_text(const cairn_scene *scene) {
    byte_buffer text = {0};
    cairn_sink sink = buffer_sink(&text);
    cairn_error error;
    assert_true(scene_table.write(scene, &sink, &error));
    return take_text(&text);
}

char *packed_text(const void *data, packing_layout layout) {
    byte_buffer text = {0};
    assert_true(pack(data, layout, &text));
    return take_text(&text);
}

uint32_t random_below(uint64_t *state, uint32_t limit) {
    *state = *state * 6364136223846793005u + 1442695040888963407u;
    return (uint32_t)(*state >> 33) % limit;
}
