/* Application sections: a list of chunks in order of name, and their form in world text. */
#ifndef HOST_SIMULATION_SECTIONS_H
#define HOST_SIMULATION_SECTIONS_H

#include "formats/container.h"
#include "formats/json_writer.h"

#define SECTION_TYPE "APP "
#define SECTION_SCHEMA 1u
#define SECTION_NAME_CAPACITY (CONTAINER_OWNER_LIMIT + 1)
/* Leaves a file room for the chunks of physics. */
#define SECTION_LIMIT 4000u
/* In world text, the section that carries chunks of unknown types. No real section has the name. */
#define FOREIGN_SECTION "cairn.chunks"

/* Bytes whose `data` is NULL if there is none. */
cairn_bytes section_get(const chunk_list *sections, const char *name);
/* Content whose `data` is NULL removes it. The same content again moves nothing in memory. */
bool section_set(chunk_list *sections, const char *name, cairn_bytes content, cairn_error *error);

/* From a slice of JSON. */
bool section_read_name(cairn_bytes json, char name[SECTION_NAME_CAPACITY], cairn_error *error);

/* A section's content as a JSON value, and back, byte for byte: itself if it is JSON, and else
 * {"$base64": "..."}. JSON_LINES indents it to its place in world text. */
void section_encode(json_writer *writer, cairn_bytes content, json_layout layout);
bool section_decode(cairn_bytes json, json_layout layout, byte_buffer *content, cairn_error *error);

/* Appends the command that sets a section, or that removes it if the content's `data` is NULL. */
bool section_write_command(const char *name, cairn_bytes content, byte_buffer *command);

#endif
