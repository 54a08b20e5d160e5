#include "commands/output.h"

#include "formats/error.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

static bool write_out(void *stream, const void *data, size_t size) {
    return fwrite(data, 1, size, stream) == size;
}

void output_begin(json_writer *writer) {
    json_writer_start(writer, &(cairn_sink){stdout, write_out}, JSON_ONE_LINE);
}

bool output_flush(cairn_error *error) {
    return (!fflush(stdout) && !ferror(stdout)) ||
           error_set(error, "stdout: cannot write: %s", strerror(errno));
}

bool output_end(json_writer *writer, cairn_error *error) {
    json_write_newline(writer);
    json_writer_finish(writer);
    return output_flush(error);
}

void output_text(json_writer *writer, const char *key, const char *text) {
    json_write_key(writer, key);
    json_write_string(writer, text);
}

void output_count(json_writer *writer, const char *key, uint64_t count) {
    json_write_key(writer, key);
    json_write_unsigned(writer, count);
}

void output_number(json_writer *writer, const char *key, double number) {
    json_write_key(writer, key);
    json_write_double(writer, number);
}

void output_hash(json_writer *writer, const char *key, uint64_t hash) {
    char digits[2 * sizeof hash + 1];
    snprintf(digits, sizeof digits, "%016" PRIx64, hash);
    output_text(writer, key, digits);
}
