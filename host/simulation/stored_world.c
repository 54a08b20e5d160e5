#include "simulation/stored_world.h"

#include "formats/array.h"
#include "formats/error.h"
#include "formats/json_slices.h"
#include "formats/path.h"
#include "formats/text.h"
#include "replay/layout.h"
#include "simulation/sections.h"

static bool is_section(const cairn_chunk *chunk) {
    return !memcmp(chunk->type, SECTION_TYPE, sizeof chunk->type) &&
           chunk->schema == SECTION_SCHEMA;
}

static bool is_physics(const cairn_chunk *chunk) {
    return !is_section(chunk) && !strcmp(chunk->owner, CAIRN_PHYSICS_OWNER);
}

static bool add_section(stored_world *world, const char *name, cairn_bytes content,
                        cairn_error *error) {
    if (section_get(&world->extras.sections, name).data)
        return error_set(error, "duplicate section \"%s\"", name);
    return section_set(&world->extras.sections, name, content, error);
}

static bool add_foreign(stored_world *world, const cairn_chunk *chunk, cairn_error *error) {
    if (!strcmp(chunk->owner, REPLAY_OWNER))
        return error_set(error, "it is a replay, and not a world; the editor, `cairn render` and "
                                "`cairn convert` open it under a name that ends in .replay");
    if (chunk->flags & CAIRN_CHUNK_REQUIRED)
        return error_set(error,
                         "the world needs its chunk \"%.4s\" of \"%s\", which this Cairn does not "
                         "know; is it from a newer version?",
                         chunk->type, chunk->owner);
    if (chunk->flags & CAIRN_CHUNK_SAFE_TO_COPY)
        return chunk_list_append(&world->extras.foreign, chunk) || error_out_of_memory(error);
    world->dropped++;
    return true;
}

/* The chunks of physics are the large ones, so they stay where they are and the rest move out. */
static bool read_binary(cairn_bytes file, stored_world *world, cairn_error *error) {
    chunk_list *chunks = &world->physics;
    if (!expansion_read_container(file, chunks, error))
        return false;
    for (size_t i = 0; i < chunks->count;) {
        const cairn_chunk *chunk = &chunks->chunks[i];
        if (is_physics(chunk))
            i++;
        else if (is_section(chunk) ? add_section(world, chunk->owner, chunk->content, error)
                                   : add_foreign(world, chunk, error))
            chunk_list_remove(chunks, i);
        else
            return false;
    }
    return true;
}

static bool read_foreign_section(cairn_bytes file, stored_world *world, cairn_error *error) {
    chunk_list chunks = {0};
    bool done = expansion_read_container(file, &chunks, error);
    for (size_t i = 0; done && i < chunks.count; i++)
        done = is_section(&chunks.chunks[i]) || is_physics(&chunks.chunks[i])
                   ? error_set(error, "it holds a chunk that belongs elsewhere")
                   : add_foreign(world, &chunks.chunks[i], error);
    chunk_list_release(&chunks);
    return done;
}

static bool read_section(const char *name, cairn_bytes json, stored_world *world,
                         cairn_error *error) {
    if (!section_check_name(name, error))
        return error_prefix(error, "app");
    byte_buffer content = {0};
    bool done = section_decode(json, JSON_LINES, &content, error) &&
                (strcmp(name, FOREIGN_SECTION) != 0
                     ? add_section(world, name, buffer_bytes(&content), error)
                     : read_foreign_section(buffer_bytes(&content), world, error));
    buffer_release(&content);
    return done || error_prefix(error, "app[\"%s\"]", name);
}

/* Physics then parses an empty object, and all that follows keeps its line and its column. */
static bool blank_out(stored_world *world, cairn_bytes object, cairn_error *error) {
    const char *start = world->text.data, *inside = (const char *)object.data + 1;
    const char *end = inside + object.size - 2;
    buffer_append(&world->blanked, start, (size_t)(inside - start));
    size_t columns = 0;
    for (const char *at = inside; at < end; at++) {
        columns = *at == '\n' ? 0 : columns + ((*at & 0xC0) != 0x80);
        if (*at == '\n')
            buffer_append_text(&world->blanked, "\n");
    }
    char *spaces = buffer_extend(&world->blanked, columns);
    if (spaces)
        memset(spaces, ' ', columns);
    buffer_append(&world->blanked, end, world->text.size - (size_t)(end - start));
    world->text = buffer_bytes(&world->blanked);
    return !world->blanked.failed || error_out_of_memory(error);
}

static bool read_app(const json_slicer *app, stored_world *world, cairn_error *error) {
    if (app->depth >= JSON_NESTING_LIMIT || !json_check(app->value, error)) {
        json_check(world->text, error); /* gives the fault's place in the whole text */
        return false;
    }
    if (text_equals(app->value, "null"))
        return true;
    if (*(const char *)app->value.data != '{')
        return error_set(error, "app: must be an object that holds sections by name");
    arena names = {0};
    bool done = true;
    for (json_slicer member = json_slice_object(app->value); done && json_slice_next(&member);)
        done = read_section(json_slice_text(&names, member.key), member.value, world, error);
    arena_release(&names);
    return done && blank_out(world, app->value, error);
}

static bool read_text(cairn_bytes input, stored_world *world, cairn_error *error) {
    if (!text_decode(input, &world->decoded, &world->text, error))
        return false;
    if (!world->text.size)
        return error_set(error, "the file is empty");
    for (json_slicer member = json_slice_object(world->text); json_slice_next(&member);)
        if (json_slice_equals(member.key, "app"))
            return read_app(&member, world, error);
    const uint8_t *start = world->text.data;
    return (start[0] >= '\t' && start[0] < 0x7F) ||
           error_set(error, "byte 0: this is neither a world file nor world text");
}

bool stored_world_read(cairn_bytes input, stored_world *world, cairn_error *error) {
    return container_recognize(input) ? read_binary(input, world, error)
                                      : read_text(input, world, error);
}

void extras_release(world_extras *extras) {
    chunk_list_release(&extras->sections);
    chunk_list_release(&extras->foreign);
}

void stored_world_release(stored_world *world) {
    chunk_list_release(&world->physics);
    extras_release(&world->extras);
    buffer_release(&world->decoded);
    buffer_release(&world->blanked);
}

bool extras_write_file(const world_extras *extras, const cairn_physics *physics, cairn_world *world,
                       container_effort effort, byte_buffer *file, cairn_error *error) {
    container_writer writer;
    container_start(&writer, file, effort);
    cairn_chunk_sink sink = container_sink(&writer);
    bool saved = physics->save(world, &sink, error);
    container_add_list(&writer, &extras->sections);
    container_add_list(&writer, &extras->foreign);
    return container_finish(&writer, error) && saved;
}

bool stored_world_check_name(const char *path, cairn_error *error) {
    return path_has_extension(path, ".cairn .json") ||
           error_set(error, "%s: the name must end in .cairn (binary) or .json (text)", path);
}

static void trim_space(byte_buffer *text) {
    while (text->size && text->data[text->size - 1] <= ' ')
        text->size--;
}

static bool write_app(const world_extras *extras, cairn_bytes foreign, byte_buffer *text) {
    cairn_sink sink = buffer_sink(text);
    json_writer writer;
    json_writer_start(&writer, &sink, JSON_LINES);
    size_t brace = text->size;
    json_begin_object(&writer, JSON_LINES);
    json_write_key(&writer, "app");
    json_begin_object(&writer, JSON_LINES);
    FOR_EACH_OF (section, extras->sections.chunks, extras->sections.count) {
        json_write_key(&writer, section->owner);
        section_encode(&writer, section->content, JSON_LINES);
    }
    if (foreign.size) {
        json_write_key(&writer, FOREIGN_SECTION);
        section_encode(&writer, foreign, JSON_LINES);
    }
    json_end_object(&writer);
    json_end_object(&writer);
    json_write_newline(&writer);
    if (!json_writer_finish(&writer))
        return false;
    text->data[brace] = ','; /* joins this object to the one that physics wrote */
    return true;
}

bool extras_add_to_text(const world_extras *extras, byte_buffer *text, cairn_error *error) {
    trim_space(text);
    if (!text->size || text->data[text->size - 1] != '}')
        return error_set(error, "the physics plugin wrote text that is not a JSON object");
    if (!extras->sections.count && !extras->foreign.count)
        return buffer_append_text(text, "\n") || error_out_of_memory(error);
    text->size--;
    trim_space(text);
    byte_buffer foreign = {0};
    bool done = (!extras->foreign.count ||
                 container_write(&extras->foreign, CONTAINER_SMALL, &foreign, error)) &&
                (write_app(extras, buffer_bytes(&foreign), text) || error_out_of_memory(error));
    buffer_release(&foreign);
    return done;
}
