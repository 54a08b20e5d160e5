/* An application section's bytes, within world text or a command. */
#ifndef FORMATS_SECTION_TEXT_H
#define FORMATS_SECTION_TEXT_H

#include "buffer.h"
#include "json_writer.h"

/* A section's content as a JSON value, and back, byte for byte: itself if it is JSON, and else
 * {"$base64": "..."}. JSON_LINES indents it to its place in world text. */
void section_encode(json_writer *writer, cairn_bytes content, json_layout layout);
bool section_decode(cairn_bytes json, json_layout layout, byte_buffer *content, cairn_error *error);

#endif
