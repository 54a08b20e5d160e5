#include "formats/section_text.h"

#include "formats/base64.h"
#include "formats/error.h"
#include "formats/json_slices.h"
#include "formats/text.h"

#define BASE64_KEY "$base64"
/* In world text a section lies within the world and its "app". In a command it may lie within a
 * group and its list as well. */
#define INDENT "    "
enum { LEVELS_IN_TEXT = 2, LEVELS_IN_COMMAND = 3 };

/* The string, if the value is an object with BASE64_KEY alone. */
static cairn_bytes find_base64(cairn_bytes json) {
    json_slicer member = json_slice_object(json);
    bool is_first = json_slice_next(&member) && json_slice_equals(member.key, BASE64_KEY);
    cairn_bytes value = member.value;
    return is_first && !json_slice_next(&member) ? value : (cairn_bytes){0};
}

/* Text may lose or gain a carriage return on its way, and a command is one line. */
static bool survives_as_json(cairn_bytes content, json_layout layout, cairn_error *error) {
    size_t levels_above = layout == JSON_LINES ? LEVELS_IN_TEXT : LEVELS_IN_COMMAND;
    json_extent extent = json_measure(content);
    return content.size && *(const uint8_t *)content.data > ' ' && extent.end == content.size &&
           extent.depth + levels_above <= JSON_NESTING_LIMIT && !find_base64(content).data &&
           !memchr(content.data, '\r', content.size) &&
           (layout == JSON_LINES || !memchr(content.data, '\n', content.size)) &&
           json_check(content, error);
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
    cairn_error cause = {""};
    if (survives_as_json(content, layout, &cause)) {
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
    writer->failed |= json.failed || error_is_out_of_memory(&cause);
    buffer_release(&json);
}

static bool decode_base64(cairn_bytes json, byte_buffer *content, cairn_error *error) {
    arena memory = {0};
    const char *text = json_slice_text(&memory, json);
    bool done =
        text ? base64_decode(text_bytes(text), content, error) : error_set(error, "must be text");
    arena_release(&memory);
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
