/* JSON on stdout, a value a line. */
#ifndef HOST_COMMANDS_OUTPUT_H
#define HOST_COMMANDS_OUTPUT_H

#include "formats/json_writer.h"

void output_begin(json_writer *writer);
/* Ends the line and sends it. */
bool output_end(json_writer *writer, cairn_error *error);
bool output_flush(cairn_error *error);

/* Members of an object. */
void output_text(json_writer *writer, const char *key, const char *text);
void output_count(json_writer *writer, const char *key, uint64_t count);
void output_number(json_writer *writer, const char *key, double number);
void output_hash(json_writer *writer, const char *key, uint64_t hash);

#endif
