/* One moment of a replay: the text of each record, and the state of each part and constraint. */
#ifndef HOST_REPLAY_CURSOR_H
#define HOST_REPLAY_CURSOR_H

#include "replay/file.h"
#include "replay/motion.h"

typedef struct replay_cursor {
    const replay_file *file; /* held */
    uint64_t now;
    world_state state; /* whose parts have a `shape` */

    size_t applied;                   /* how many of the file's changes lead to now */
    const record_change **latest;     /* of each record, or NULL */
    size_t counts[RECORD_KIND_COUNT]; /* of the records that have a text */

    const timed_bytes *block; /* that `frames` holds, or NULL */
    byte_buffer frames;
    byte_reader reader;
    uint64_t next_frame; /* the moment that the reader is at */
    motion decoder;
    world_state spare;
} replay_cursor;

/* At the start of the replay. Close it even after a failure. */
bool cursor_open(replay_cursor *self, const replay_file *file, cairn_error *error);
void cursor_close(replay_cursor *self);

/* To a moment that the file has. After a failure it is where it was. */
bool cursor_seek(replay_cursor *self, uint64_t moment, cairn_error *error);

/* Each gives NULL for a record that has no text now. */
const record_change *cursor_record_at(const replay_cursor *self, size_t index);
const record_change *cursor_record(const replay_cursor *self, record_kind kind, cairn_id id);
/* The first at or after `*index` among those of a kind, which then moves past it. Start at zero. */
const record_change *cursor_next_record(const replay_cursor *self, record_kind kind, size_t *index);

/* The text of the shape that a part's state gives, or none. */
cairn_bytes cursor_shape_text(const replay_cursor *self, uint64_t shape);

#endif
