/* JSON on stdout, a value a line. */
#ifndef HOST_COMMANDS_OUTPUT_H
#define HOST_COMMANDS_OUTPUT_H

#include "formats/value.h"

/* Prints a value that lies in `memory`, and releases that. */
bool output_print(cairn_value value, arena *memory, cairn_error *error);

/* For a value that is too large to hold whole. */
void output_begin(json_writer *writer);
/* Ends the line and sends it. */
bool output_end(json_writer *writer, cairn_error *error);
bool output_flush(cairn_error *error);

/* Starts stderr's line again with a bar, for a terminal. The caller adds the words. */
void output_progress(double share);

cairn_value output_hash(arena *memory, uint64_t hash);

#endif
