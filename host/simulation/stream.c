#include "simulation/stream.h"

#include "formats/error.h"
#include "formats/json_reader.h"
#include "formats/json_slices.h"
#include "formats/text.h"
#include "system/files.h"

#include <math.h>
#include <stdlib.h>

/* Every whole number up to here is a double. */
#define HIGHEST_STEP 9007199254740992.0
/* How json_parse starts an error in text of one line. */
#define FIRST_LINE "line 1, "

static bool read_step(cairn_bytes command, uint64_t *step, cairn_error *error) {
    cairn_bytes slice = json_slice_member(command, "step");
    if (!slice.data)
        return error_set(error, "a command must be an object with \"step\" and \"op\"");
    json_t *value = json_parse(slice, NULL);
    double number = json_is_number(value) ? json_number_value(value) : -1;
    json_decref(value);
    if (number < 0 || number > HIGHEST_STEP || number != floor(number))
        return error_set(error, "step: must be a whole number, 0 or more");
    *step = (uint64_t)number;
    return true;
}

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

static bool read_line(command_stream *stream, timed_command command, cairn_error *error) {
    /* Files that were joined end to end have a byte order mark in the middle. */
    if (command.text.size >= 3 && !memcmp(command.text.data, "\xEF\xBB\xBF", 3))
        command.text = (cairn_bytes){(const char *)command.text.data + 3, command.text.size - 3};
    if (is_blank(command.text))
        return true;
    if (*(const char *)command.text.data == '[')
        return error_set(error,
                         "line %zu: a stream has one command a line, and no array round them",
                         command.line);
    if (!json_check(command.text, error) || !read_step(command.text, &command.step, error))
        return stream_refuse_line(command.line, error);
    return buffer_append(&stream->list, &command, sizeof command) || error_out_of_memory(error);
}

static bool read_lines(command_stream *stream, cairn_bytes text, cairn_error *error) {
    const char *characters = text.data;
    for (size_t start = 0, line = 1; start < text.size; line++) {
        size_t end = start;
        while (end < text.size && characters[end] != '\n' && characters[end] != '\r')
            end++;
        if (!read_line(stream, (timed_command){0, line, {characters + start, end - start}}, error))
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
    stream->commands = (const timed_command *)stream->list.data;
    stream->count = stream->list.size / sizeof *stream->commands;
    if (stream->count)
        qsort(stream->list.data, stream->count, sizeof *stream->commands, compare_commands);
}

bool stream_parse(command_stream *stream, cairn_bytes content, cairn_error *error) {
    cairn_bytes text;
    if (!text_decode(content, &stream->decoded, &text, error) || !read_lines(stream, text, error))
        return false;
    put_in_order(stream);
    return true;
}

bool stream_read(command_stream *stream, const char *path, cairn_error *error) {
    stream->path = path;
    return file_load(path, &stream->file, error) &&
           (stream_parse(stream, buffer_bytes(&stream->file), error) ||
            error_prefix(error, "%s", path));
}

void stream_salvage(command_stream *stream, const char *path) {
    byte_buffer *file = &stream->file;
    stream->path = path;
    file_load(path, file, NULL);
    while (file->size && file->data[file->size - 1] != '\n')
        file->size--;
    read_lines(stream, buffer_bytes(file), NULL);
    put_in_order(stream);
}

void stream_release(command_stream *stream) {
    buffer_release(&stream->file);
    buffer_release(&stream->decoded);
    buffer_release(&stream->list);
}
