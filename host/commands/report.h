/* The report of `run` and `bench`, and the pieces that other commands share. */
#ifndef HOST_COMMANDS_REPORT_H
#define HOST_COMMANDS_REPORT_H

#include "commands/output.h"
#include "commands/session.h"

/* `only` is as in a request. */
bool report_print(const session *run, const byte_buffer *only, bool is_timed, cairn_error *error);
void report_warn_of_unknown_parts(const session *run, const byte_buffer *only);

/* Replaces the content of `states` with a cairn_part_state for each part. */
bool report_read_parts(const cairn_simulation_view *view, byte_buffer *states, cairn_error *error);

void report_write_part(json_writer *writer, const cairn_part_state *part);
/* Its name, or else its id. */
void report_write_target(json_writer *writer, const cairn_simulation_view *view, cairn_id id);
/* Members of an object. */
void report_write_timing(json_writer *writer, const step_timing *timing);

#endif
