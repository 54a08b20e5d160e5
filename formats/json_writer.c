#include "formats/json_writer.h"

#include "formats/text.h"

#include <stdio.h>

static void pass_on(json_writer *writer, const void *data, size_t size) {
    if (size && !writer->failed)
        writer->failed = !writer->sink.write(writer->sink.context, data, size);
}

static void flush(json_writer *writer) {
    pass_on(writer, writer->pending, writer->pending_size);
    writer->pending_size = 0;
}

static inline void emit(json_writer *writer, const void *data, size_t size) {
    if (size > sizeof writer->pending - writer->pending_size) {
        flush(writer);
        pass_on(writer, data, size);
    } else if (size) {
        memcpy(writer->pending + writer->pending_size, data, size);
        writer->pending_size += size;
    }
}

static void start_line(json_writer *writer, uint32_t depth) {
    emit(writer, "\n", 1);
    for (uint32_t i = 0; i < depth; i++)
        emit(writer, "  ", 2);
}

/* Writes what stands between the last key or member and the next. */
static void separate(json_writer *writer) {
    if (writer->depth && !writer->after_key) {
        bool on_lines = writer->depth == writer->lines_depth;
        if (writer->has_member)
            emit(writer, ", ", on_lines ? 1 : 2);
        if (on_lines)
            start_line(writer, writer->depth);
    }
    writer->after_key = false;
    writer->has_member = true;
}

void json_writer_start(json_writer *writer, const cairn_sink *sink, json_layout layout) {
    memset(writer, 0, offsetof(json_writer, pending));
    writer->sink = *sink;
    writer->one_line = layout == JSON_ONE_LINE;
}

bool json_writer_finish(json_writer *writer) {
    flush(writer);
    return !writer->failed;
}

static void begin(json_writer *writer, char bracket, json_layout layout) {
    separate(writer);
    emit(writer, &bracket, 1);
    if (layout == JSON_LINES && !writer->one_line && writer->depth == writer->lines_depth)
        writer->lines_depth++;
    writer->depth++;
    writer->has_member = false;
}

static void end(json_writer *writer, char bracket) {
    if (writer->depth-- == writer->lines_depth) {
        writer->lines_depth--;
        if (writer->has_member)
            start_line(writer, writer->depth);
    }
    emit(writer, &bracket, 1);
    writer->has_member = true;
}

void json_begin_object(json_writer *writer, json_layout layout) {
    begin(writer, '{', layout);
}

void json_end_object(json_writer *writer) {
    end(writer, '}');
}

void json_begin_array(json_writer *writer, json_layout layout) {
    begin(writer, '[', layout);
}

void json_end_array(json_writer *writer) {
    end(writer, ']');
}

void json_write_key(json_writer *writer, const char *key) {
    json_write_string(writer, key);
    emit(writer, ": ", 2);
    writer->after_key = true;
}

void json_write_raw(json_writer *writer, cairn_bytes json) {
    separate(writer);
    emit(writer, json.data, json.size);
}

static void emit_escape(json_writer *writer, uint8_t byte) {
    static const char plain[] = "\"\\\n\r\t", letters[] = "\"\\nrt";
    const char *found = memchr(plain, byte, sizeof plain - 1);
    char escape[sizeof "\\u0000"];
    if (found)
        snprintf(escape, sizeof escape, "\\%c", letters[found - plain]);
    else
        snprintf(escape, sizeof escape, "\\u%04x", byte < 0x80 ? byte : 0xFFFD);
    emit(writer, escape, strlen(escape));
}

void json_write_text(json_writer *writer, cairn_bytes text) {
    const uint8_t *bytes = text.size ? text.data : "";
    size_t written = 0;
    json_write_raw(writer, text_bytes("\""));
    for (size_t i = 0; i < text.size;) {
        size_t size = bytes[i] >= 0x80
                          ? text_character_size((cairn_bytes){bytes + i, text.size - i})
                          : bytes[i] >= ' ' && bytes[i] != '"' && bytes[i] != '\\';
        i += size;
        if (!size) {
            emit(writer, bytes + written, i - written);
            emit_escape(writer, bytes[i]);
            written = ++i;
        }
    }
    emit(writer, bytes + written, text.size - written);
    emit(writer, "\"", 1);
}

void json_write_string(json_writer *writer, const char *text) {
    json_write_text(writer, text_bytes(text));
}

void json_write_newline(json_writer *writer) {
    emit(writer, "\n", 1);
}
