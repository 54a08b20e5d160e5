/* What most commands start from: a host, one open world, and the commands to apply to it. */
#ifndef HOST_COMMANDS_SESSION_H
#define HOST_COMMANDS_SESSION_H

#include "commands/request.h"
#include "simulation/stream.h"

#include <cairn/simulation.h>

/* Of whole steps, the first left out: it builds what the others only update. */
typedef struct step_timing {
    uint64_t count;
    double total, worst; /* s */
} step_timing;

typedef struct session {
    cairn_host *host;
    bool owns_host;
    cairn_simulation *simulation;
    const cairn_simulation_view *view;
    command_stream stream;
    size_t next_command;
    uint64_t steps;   /* done in this run */
    bool was_stopped; /* a step was refused, and the world is as it was before it */
    step_timing timing;
} session;

/* A NULL world is an empty one. Close it even after a failure. */
bool session_open(session *run, const request *asked, const char *world, cairn_error *error);
void session_close(session *run);

/* Opens a second world on the host of `first`, to be closed before it. */
bool session_open_beside(session *run, const session *first, const request *asked,
                         cairn_library *library, cairn_error *error);

/* The part that an argument stands for, by name or else by id. */
bool session_read_part(const cairn_simulation_view *view, const char *word, cairn_part_state *part);

/* Applies the commands that are due now. */
bool session_apply_commands(session *run, cairn_error *error);
/* That, and then a step. */
bool session_step(session *run, cairn_error *error);
/* Steps until the run has made `steps`, and applies the commands that are then due. */
bool session_advance_to(session *run, uint64_t steps, cairn_error *error);

/* The status of a command that has done its work, or has failed. */
exit_status session_status(const session *run, bool is_done);

#endif
