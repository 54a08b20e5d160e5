/* JSON, streamed to a sink. A failure sticks, and json_writer_finish reports it. No library
 * serves here: world text needs a layout for each container, and the shortest digits of a float. */
#ifndef FORMATS_JSON_WRITER_H
#define FORMATS_JSON_WRITER_H

#include "json_reader.h"

typedef enum json_layout {
    JSON_ONE_LINE, /* and so is everything inside */
    JSON_LINES     /* a member a line, indented: text that diffs well */
} json_layout;

typedef struct json_writer {
    cairn_sink sink;
    uint32_t depth;
    uint32_t lines_depth; /* how many of the open containers, outermost first, are JSON_LINES */
    bool one_line, has_member, after_key, failed;
    size_t pending_size;
    char pending[4096];
} json_writer;

/* JSON_ONE_LINE overrides the layout of every container. */
void json_writer_start(json_writer *writer, const cairn_sink *sink, json_layout layout);
/* Flushes, adding no newline. False if the sink refused anything. */
bool json_writer_finish(json_writer *writer);

void json_begin_object(json_writer *writer, json_layout layout);
void json_end_object(json_writer *writer);
void json_begin_array(json_writer *writer, json_layout layout);
void json_end_array(json_writer *writer);
void json_write_key(json_writer *writer, const char *key);

/* A byte that is not UTF-8 becomes U+FFFD. Any other value is written by value.h. */
void json_write_string(json_writer *writer, const char *text);
void json_write_text(json_writer *writer, cairn_bytes text);

/* A value that is JSON already, as it is. */
void json_write_raw(json_writer *writer, cairn_bytes json);
/* Ends a line after a whole value: at the end of a file, or between those of JSON Lines. */
void json_write_newline(json_writer *writer);

#endif
