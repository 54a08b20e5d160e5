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
    bool is_whole = json_writer_finish(writer);
    return output_flush(error) && (is_whole || error_out_of_memory(error));
}

bool output_print(cairn_value value, arena *memory, cairn_error *error) {
    json_writer writer;
    output_begin(&writer);
    value_write_releasing(&writer, NULL, value, memory);
    return output_end(&writer, error);
}

void output_progress(double share) {
    static const char bar[] = "##############################";
    int width = (int)sizeof bar - 1;
    fprintf(stderr, "\r[%-*.*s] ", width, (int)(share * width), bar);
}

cairn_value output_hash(arena *memory, uint64_t hash) {
    char digits[2 * sizeof hash + 1];
    snprintf(digits, sizeof digits, "%016" PRIx64, hash);
    return value_copy_text(memory, digits);
}
