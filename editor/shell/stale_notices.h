/* A problem leaves the screen once it may no longer be true: that of a run when the next run
 * begins, and that of a script when the scripts change. The Log panel keeps it. */
#ifndef EDITOR_SHELL_STALE_NOTICES_H
#define EDITOR_SHELL_STALE_NOTICES_H

#include "shell/request.h"

/* The state of the world that a notice speaks of. */
typedef struct notice_origin {
    bool is_known;
    uint64_t run;     /* its number, or zero for none */
    uint64_t scripts; /* a hash of their texts */
} notice_origin;

typedef struct run_count {
    uint64_t begun;
    bool is_running;
} run_count;

/* True if it hid any. */
bool stale_notices_hide(shell *self);

#endif
