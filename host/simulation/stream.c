#include "simulation/stream.h"

#include "formats/error.h"
#include "formats/list.h"
#include "formats/text.h"
#include "system/files.h"

#include <stdlib.h>

/* How json_read starts an error in text of one line. */
#define FIRST_LINE "line 1, "

bool stream_refuse_line(size_t line, cairn_error *error) {
    if (error && !strncmp(error->message, FIRST_LINE, strlen(FIRST_LINE)))
        return error_set(error, "line %zu, %s", line, error->message + strlen(FIRST_LINE));
    return error_prefix(error, "line %zu", line);
}

static bool is_blank(cairn_bytes line) {
    const char *characters = line.data;
    for (size_t i = 0; i < line.size; i++)
        if (characters[i] != ' ' && characters[i] != '\t')
            return false;
    return true;
}

static bool read_line(command_stream *stream, size_t line, cairn_bytes text, cairn_error *error) {
    /* Files that were joined end to end have a byte order mark in the middle. */
    if (text.size >= 3 && !memcmp(text.data, "\xEF\xBB\xBF", 3))
        text = (cairn_bytes){(const char *)text.data + 3, text.size - 3};
    if (is_blank(text))
        return true;
    if (*(const char *)text.data == '[')
        return error_set(
            error, "line %zu: a stream has one command a line, and no array round them", line);
    timed_command timed = {.line = line};
    if (!command_parse_line(&stream->memory, text, &timed.command, &timed.step, error))
        return stream_refuse_line(line, error);
    return buffer_append(&stream->list, &timed, sizeof timed) || error_out_of_memory(error);
}

static bool read_lines(command_stream *stream, cairn_bytes text, cairn_error *error) {
    const char *characters = text.data;
    for (size_t start = 0, line = 1; start < text.size; line++) {
        size_t end = start;
        while (end < text.size && characters[end] != '\n' && characters[end] != '\r')
            end++;
        if (!read_line(stream, line, (cairn_bytes){characters + start, end - start}, error))
            return false;
        bool is_crlf = end + 1 < text.size && !memcmp(characters + end, "\r\n", 2);
        start = end + 1 + is_crlf;
    }
    return true;
}

static int compare_commands(const void *first, const void *second) {
    const timed_command *a = first, *b = second;
    if (a->step != b->step)
        return a->step < b->step ? -1 : 1;
    return (a->line > b->line) - (a->line < b->line);
}

static void put_in_order(command_stream *stream) {
    LIST_SORT(&stream->list, timed_command, compare_commands);
    stream->commands = LIST_ITEMS(&stream->list, timed_command);
    stream->count = LIST_COUNT(&stream->list, timed_command);
}

bool stream_parse(command_stream *stream, cairn_bytes content, cairn_error *error) {
    byte_buffer decoded = {0};
    cairn_bytes text;
    bool done = text_decode(content, &decoded, &text, error) && read_lines(stream, text, error);
    buffer_release(&decoded);
    if (done)
        put_in_order(stream);
    return done;
}

bool stream_read(command_stream *stream, const char *path, cairn_error *error) {
    byte_buffer file = {0};
    stream->path = path;
    bool done =
        file_load(path, &file, error) &&
        (stream_parse(stream, buffer_bytes(&file), error) || error_prefix(error, "%s", path));
    buffer_release(&file);
    return done;
}

void stream_salvage(command_stream *stream, const char *path) {
    byte_buffer file = {0};
    stream->path = path;
    file_load(path, &file, NULL);
    while (file.size && file.data[file.size - 1] != '\n')
        file.size--;
    read_lines(stream, buffer_bytes(&file), NULL);
    put_in_order(stream);
    buffer_release(&file);
}

void stream_release(command_stream *stream) {
    buffer_release(&stream->list);
    arena_release(&stream->memory);
}
