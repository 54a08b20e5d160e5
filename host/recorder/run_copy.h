/* A timeline from first to last, apart from its recorder, so that another thread can take its steps
 * again and make a replay of them. */
#ifndef HOST_RECORDER_RUN_COPY_H
#define HOST_RECORDER_RUN_COPY_H

#include "recorder/recorder.h"
#include "video/video.h"

/* Moments count from the timeline's first. Zero is an empty one. It must not move. */
typedef struct run_copy {
    const cairn_host *host;
    cairn_host quiet_host; /* the run has logged all that these steps have to say */
    cairn_simd simd;
    registered_function *functions;
    cairn_simulation *simulation; /* NULL until the steps are taken again */
    uint64_t last;
    byte_buffer seams; /* checkpoint: the first, and each that a replay cannot step through */
    command_list commands;
    byte_buffer moments; /* of each command */
    byte_buffer hashes;  /* of each step; zero where none was taken */
} run_copy;

/* Release it even after a failure. [the simulation's thread] */
bool run_copy_take(run_copy *self, const cairn_recorder *recorder, cairn_error *error);
void run_copy_release(run_copy *self);

/* Appends the file of a replay. [any thread] */
bool run_copy_record(run_copy *self, const progress *watcher, byte_buffer *file,
                     cairn_error *error);

#endif
