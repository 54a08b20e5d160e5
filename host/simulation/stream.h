/* A command stream: JSON Lines, each with the step at which it applies. */
#ifndef HOST_SIMULATION_STREAM_H
#define HOST_SIMULATION_STREAM_H

#include "formats/command.h"

typedef struct timed_command {
    uint64_t step;
    size_t line;
    cairn_command command;
} timed_command;

/* Zero is an empty stream. */
typedef struct command_stream {
    const char *path;
    const timed_command *commands; /* by step, and within a step by line */
    size_t count;
    byte_buffer list;
    arena memory; /* what the commands point to */
} command_stream;

/* Checks that each line is JSON and has a step. `path` outlives the stream. Release it even after a
 * failure. */
bool stream_read(command_stream *stream, const char *path, cairn_error *error);
/* The same from memory. */
bool stream_parse(command_stream *stream, cairn_bytes content, cairn_error *error);
/* Reads the whole lines of a file that a crash cut short, up to the first that is damaged. */
void stream_salvage(command_stream *stream, const char *path);
void stream_release(command_stream *stream);

/* Puts a line's number in the error of its command, and returns false. */
bool stream_refuse_line(size_t line, cairn_error *error);

#endif
