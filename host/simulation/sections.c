#include "simulation/sections.h"

#include "formats/base64.h"
#include "formats/error.h"
#include "formats/json_slices.h"
#include "formats/text.h"

#define BASE64_KEY "$base64"
/* In world text a section lies within the world and its "app". In a command it may lie within a
 * group and its list as well. */
#define INDENT "    "
enum { LEVELS_IN_TEXT = 2, LEVELS_IN_COMMAND = 3 };

/* The place of that name, or of the first one after it. */
static size_t find_place(const chunk_list *sections, const char *name, bool *found) {
    size_t low = 0, high = sections->count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (strcmp(sections->chunks[middle].owner, name) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    *found = low < sections->count && !strcmp(sections->chunks[low].owner, name);
    return low;
}

cairn_bytes section_get(const chunk_list *sections, const char *name) {
    bool found;
    size_t place = find_place(sections, name, &found);
    return found ? sections->chunks[place].content : (cairn_bytes){0};
}

static bool is_same(cairn_bytes a, cairn_bytes b) {
    return a.size == b.size && !memcmp(a.data, b.data, a.size);
}

bool section_set(chunk_list *sections, const char *name, cairn_bytes content, cairn_error *error) {
    bool found;
    size_t place = find_place(sections, name, &found);
    if (found && content.data && is_same(sections->chunks[place].content, content))
        return true;
    if (content.data) {
        if (!name[0] || !strcmp(name, FOREIGN_SECTION))
            return error_set(error, "a section cannot be called \"%s\"", name);
        if (!found && sections->count >= SECTION_LIMIT)
            return error_set(error, "the world is past the limit of %u sections", SECTION_LIMIT);
        cairn_chunk chunk = {SECTION_TYPE, SECTION_SCHEMA, CAIRN_CHUNK_SAFE_TO_COPY, name, content};
        if (!chunk_list_insert(sections, place + found, &chunk))
            return error_out_of_memory(error);
    }
    if (found)
        chunk_list_remove(sections, place);
    return true;
}

bool section_read_name(cairn_bytes json, char name[SECTION_NAME_CAPACITY], cairn_error *error) {
    return json_slice_string(json, name, SECTION_NAME_CAPACITY) ||
           error_set(error, "a section's name must be text of at most %u bytes",
                     CONTAINER_OWNER_LIMIT);
}

/* The string, if the value is an object with BASE64_KEY alone. */
static cairn_bytes find_base64(cairn_bytes json) {
    json_slicer member = json_slice_object(json);
    bool is_first = json_slice_next(&member) && json_slice_equals(member.key, BASE64_KEY);
    cairn_bytes value = member.value;
    return is_first && !json_slice_next(&member) ? value : (cairn_bytes){0};
}

/* Text may lose or gain a carriage return on its way, and a command is one line. */
static bool survives_as_json(cairn_bytes content, json_layout layout) {
    size_t depth, levels_above = layout == JSON_LINES ? LEVELS_IN_TEXT : LEVELS_IN_COMMAND;
    return content.size && json_slice_value(content, &depth).size == content.size &&
           depth + levels_above <= JSON_NESTING_LIMIT && !find_base64(content).data &&
           !memchr(content.data, '\r', content.size) &&
           (layout == JSON_LINES || !memchr(content.data, '\n', content.size)) &&
           json_check(content, NULL);
}

/* Cuts the next line, with its newline, off the front of `rest`. */
static cairn_bytes take_line(cairn_bytes *rest) {
    const char *start = rest->data, *newline = memchr(start, '\n', rest->size);
    size_t size = newline ? (size_t)(newline - start) + 1 : rest->size;
    *rest = (cairn_bytes){start + size, rest->size - size};
    return (cairn_bytes){start, size};
}

void section_encode(json_writer *writer, cairn_bytes content, json_layout layout) {
    byte_buffer json = {0};
    if (survives_as_json(content, layout)) {
        while (content.size) {
            cairn_bytes line = take_line(&content);
            buffer_append(&json, line.data, line.size);
            buffer_append_text(&json, content.size ? INDENT : "");
        }
    } else {
        buffer_append_text(&json, "{\"" BASE64_KEY "\": \"");
        base64_encode(content, &json);
        buffer_append_text(&json, "\"}");
    }
    json_write_raw(writer, buffer_bytes(&json));
    writer->failed |= json.failed;
    buffer_release(&json);
}

static bool decode_base64(cairn_bytes json, byte_buffer *content, cairn_error *error) {
    json_t *text = json_parse(json, NULL);
    bool done = json_is_string(text)
                    ? base64_decode(text_bytes(json_string_value(text)), content, error)
                    : error_set(error, "must be text");
    json_decref(text);
    return done || error_prefix(error, BASE64_KEY);
}

bool section_decode(cairn_bytes json, json_layout layout, byte_buffer *content,
                    cairn_error *error) {
    cairn_bytes base64 = find_base64(json);
    if (base64.data)
        return decode_base64(base64, content, error);
    while (json.size) {
        cairn_bytes line = take_line(&json);
        const char *start = line.data, *end = start + line.size;
        for (size_t i = 0; layout == JSON_LINES && INDENT[i] && start < end && *start == ' '; i++)
            start++;
        bool is_crlf = end - start >= 2 && end[-2] == '\r' && end[-1] == '\n';
        buffer_append(content, start, (size_t)(end - start) - (is_crlf ? 2 : 0));
        buffer_append_text(content, is_crlf ? "\n" : "");
    }
    return !content->failed || error_out_of_memory(error);
}

bool section_write_command(const char *name, cairn_bytes content, byte_buffer *command) {
    cairn_sink sink = buffer_sink(command);
    json_writer writer;
    json_writer_start(&writer, &sink, JSON_ONE_LINE);
    json_begin_object(&writer, JSON_ONE_LINE);
    json_write_key(&writer, "op");
    json_write_string(&writer, content.data ? "set" : "remove");
    json_write_key(&writer, "app");
    json_write_string(&writer, name);
    if (content.data) {
        json_write_key(&writer, "value");
        section_encode(&writer, content, JSON_ONE_LINE);
    }
    json_end_object(&writer);
    return json_writer_finish(&writer);
}
