/* A moment of a replay, put together again as world text. */
#ifndef HOST_REPLAY_TEXT_H
#define HOST_REPLAY_TEXT_H

#include "formats/json_writer.h"
#include "replay/cursor.h"

/* Writes a record of physics as `inspect` gave it, with the motion that was left out of it. */
bool text_write_object(const replay_cursor *moment, const record_change *record,
                       json_writer *writer, cairn_error *error);
/* Appends the scene's section, or nothing if the world has none. */
bool text_write_scene(const replay_cursor *moment, byte_buffer *section, cairn_error *error);
/* `text` must be empty. */
bool text_write_world(const replay_cursor *moment, byte_buffer *text, cairn_error *error);

#endif
