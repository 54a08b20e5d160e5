/* A run as a world file and a command stream, for `cairn run`. */
#include "runner/list.h"
#include "runner/playback.h"

#include <formats/error.h>
#include <formats/json_reader.h>
#include <inttypes.h>
#include <stdio.h>

static bool with_extension(const char *path, const char *extension,
                           char result[CAIRN_PATH_CAPACITY], cairn_error *error) {
    const char *dot = strrchr(path, '.');
    bool ours = dot && (!strcmp(dot, ".cairn") || !strcmp(dot, ".json") || !strcmp(dot, ".jsonl"));
    int stem = (int)(ours ? (size_t)(dot - path) : strlen(path));
    return snprintf(result, CAIRN_PATH_CAPACITY, "%.*s%s", stem, path, extension) <
               CAIRN_PATH_CAPACITY ||
           error_set(error, "the path is too long");
}

/* A file cannot name a library, so the export goes back only as far as one library stepped. */
static const checkpoint *earliest_of_one_library(const timeline *line) {
    const checkpoint *start = timeline_stretch(line, line->now);
    while (start && start > LIST_ITEMS(&line->checkpoints, checkpoint) &&
           start[-1].library == start->library)
        start--;
    return start;
}

static bool write_stream(const timeline *line, const checkpoint *start, byte_buffer *stream,
                         cairn_error *error) {
    for (size_t index = start->cursor; index < line->cursor; index++) {
        const recorded_command *recorded = &LIST_ITEMS(&line->commands, recorded_command)[index];
        json_t *command = json_pack("{sI}", "step", (json_int_t)(recorded->moment - start->moment));
        json_t *content = json_parse((cairn_bytes){recorded->text, recorded->size}, error);
        bool written = !json_object_update_missing(command, content) &&
                       json_to_line(command, stream) && buffer_append_text(stream, "\n");
        json_decref(content);
        json_decref(command);
        if (!written)
            return error_out_of_memory(error);
    }
    return true;
}

bool playback_export(workshop *shop, const char *path, cairn_error *error) {
    const timeline *line = &shop->timeline;
    const checkpoint *start = earliest_of_one_library(line);
    if (!start)
        return error_set(error, "there is no run to export: press Play first");

    const cairn_files *files = shop->tables.files;
    char world_path[CAIRN_PATH_CAPACITY], stream_path[CAIRN_PATH_CAPACITY];
    byte_buffer stream = {0};
    bool written = with_extension(path, ".cairn", world_path, error) &&
                   with_extension(path, ".jsonl", stream_path, error) &&
                   write_stream(line, start, &stream, error) &&
                   files->write(world_path, buffer_bytes(&start->world), error) &&
                   files->write(stream_path, buffer_bytes(&stream), error);
    buffer_release(&stream);
    if (written)
        host_log(shop->tables.host, CAIRN_LOG_INFO,
                 "Exported. `cairn run %s --commands %s --steps %" PRIu64
                 "` ends on hash %016" PRIx64 "%s",
                 world_path, stream_path, line->now - start->moment,
                 shop->view->physics->hash(shop->view->world),
                 start->library == shop->view->library
                     ? ""
                     : ", given the physics library from before the swap");
    return written;
}
