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

cairn_value report_part(arena *memory, const cairn_part_state *part);
/* Its name, which is borrowed from the world, or else its id. */
cairn_value report_target(const cairn_simulation_view *view, cairn_id id);
cairn_value report_timing(arena *memory, const step_timing *timing);

#endif
