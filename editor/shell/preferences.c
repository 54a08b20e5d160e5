#include "shell/preferences.h"

#include <formats/buffer.h>
#include <formats/json_reader.h>
#include <formats/text.h>
#include <math.h>
#include <string.h>

static const char *const side_keys[SIDE_COUNT] = {"left", "right", "bottom"};

static path_text settings_path(const services *tables) {
    return path_within(tables->files, CAIRN_FOLDER_SETTINGS, "editor.json");
}

void preferences_reset_layout(preferences *self) {
    static const double sizes[SIDE_COUNT] = {220, 340, 230};
    for (panel_side side = 0; side < SIDE_COUNT; side++) {
        self->side_sizes[side] = sizes[side];
        self->side_panels[side] = (phrase){""};
        self->side_folded[side] = side == SIDE_BOTTOM;
    }
}

static double read_number(const json_t *object, const char *key, double standard, double low,
                          double high) {
    const json_t *value = json_object_get(object, key);
    return json_is_number(value) ? fmin(fmax(json_number_value(value), low), high) : standard;
}

static void read_sides(preferences *self, const json_t *settings) {
    preferences_reset_layout(self);
    for (panel_side side = 0; side < SIDE_COUNT; side++) {
        const json_t *saved = json_object_get(settings, side_keys[side]);
        const char *title = json_string_value(json_object_get(saved, "panel"));
        if (!title)
            continue;
        self->side_sizes[side] =
            read_number(saved, "size", self->side_sizes[side], 0, CAIRN_RENDER_MAX_SIDE);
        self->side_panels[side] = phrase_of("%s", title);
        self->side_folded[side] = json_is_true(json_object_get(saved, "folded"));
    }
}

static void read_recent(preferences *self, const json_t *paths) {
    self->recent_count = 0;
    for (size_t i = 0; i < json_array_size(paths) && self->recent_count < RECENT_LIMIT; i++) {
        const char *path = json_string_value(json_array_get(paths, i));
        if (path && *path == '/')
            self->recent[self->recent_count++] = path_join("/", path);
    }
}

static json_t *read_settings(const services *tables) {
    const uint64_t size_limit = 1 << 20;
    path_text path = settings_path(tables);
    cairn_file_status status;
    if (!tables->files->status(path.text, &status))
        return NULL;

    byte_buffer file = {0}, storage = {0};
    cairn_sink sink = buffer_sink(&file);
    cairn_bytes text;
    cairn_error error;
    json_t *settings = NULL;
    if (tables->files->read(path.text, size_limit, &sink, &error) &&
        text_decode(buffer_bytes(&file), &storage, &text, &error))
        settings = json_parse(text, &error);
    if (!settings)
        host_log(tables->host, CAIRN_LOG_WARNING, "Using the default settings. %s: %s", path.text,
                 error.message);
    buffer_release(&storage);
    buffer_release(&file);
    return settings;
}

void preferences_load(preferences *self, const services *tables) {
    json_t *settings = read_settings(tables);
    self->window_width = read_number(settings, "width", 1280, 640, CAIRN_RENDER_MAX_SIDE);
    self->window_height = read_number(settings, "height", 720, 400, CAIRN_RENDER_MAX_SIDE);
    self->zoom = read_number(settings, "zoom", 1, LEAST_ZOOM, MOST_ZOOM);
    self->quality = read_number(settings, "quality", CAIRN_QUALITY_AUTO, 0, CAIRN_QUALITY_HIGH);
    self->skip_start_screen = json_is_false(json_object_get(settings, "start_screen"));
    read_sides(self, settings);
    read_recent(self, json_object_get(settings, "recent"));
    json_decref(settings);
}

static json_t *to_json(const preferences *self) {
    json_t *recent = json_array();
    for (size_t i = 0; i < self->recent_count; i++)
        json_array_append_new(recent, json_string(self->recent[i].text));
    json_t *settings = json_pack("{sf sf sf sf sb so}", "width", self->window_width, "height",
                                 self->window_height, "zoom", self->zoom, "quality", self->quality,
                                 "start_screen", !self->skip_start_screen, "recent", recent);
    for (panel_side side = 0; side < SIDE_COUNT; side++)
        json_object_set_new(settings, side_keys[side],
                            json_pack("{ss sf sb}", "panel", self->side_panels[side].text, "size",
                                      self->side_sizes[side], "folded", self->side_folded[side]));
    return settings;
}

void preferences_save(const preferences *self, const services *tables) {
    json_t *settings = to_json(self);
    char *text = json_dumps(settings, JSON_INDENT(2) | JSON_REAL_PRECISION(6));
    cairn_error error;
    if (text && !tables->files->write(settings_path(tables).text, text_bytes(text), &error))
        host_log(tables->host, CAIRN_LOG_WARNING, "The settings were not saved: %s", error.message);
    free(text);
    json_decref(settings);
}

bool preferences_note_recent(preferences *self, const path_text *path) {
    size_t place = 0;
    while (place < self->recent_count && strcmp(self->recent[place].text, path->text) != 0)
        place++;
    if (place == 0 && self->recent_count > 0)
        return false;
    if (place == RECENT_LIMIT)
        place--;
    else if (place == self->recent_count)
        self->recent_count++;
    memmove(self->recent + 1, self->recent, place * sizeof *self->recent);
    self->recent[0] = *path;
    return true;
}
