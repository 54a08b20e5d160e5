/* A plugin under test, with a host that keeps count of its memory. */
#ifndef HOST_CONFORMANCE_SUBJECT_H
#define HOST_CONFORMANCE_SUBJECT_H

#include "formats/buffer.h"
#include "formats/chunk_list.h"
#include "services/plugin_file.h"
#include "swap/handover.h"

#include <cairn/physics.h>

/* A check keeps its worlds and its scratch here, so that it can return at any point. */
typedef struct subject {
    plugin_file file;
    const cairn_physics *physics; /* NULL for another kind of plugin */
    cairn_error *error;

    cairn_host *real_host;
    cairn_host host, lone_host; /* with several workers, and with one */
    _Atomic int64_t live_allocations;
    _Atomic int64_t allocations_left; /* before one fails; negative for no limit */

    const char *world; /* the text that `first` was opened from */
    cairn_world *first, *second;
    byte_buffer text;
    chunk_list chunks;
} subject;

/* Close it even after a failure. */
bool subject_open(subject *test, const char *path, cairn_error *error);
void subject_close(subject *test);

/* Closes `*world` if it is open, and opens it from `text`, or from `chunks` if that is NULL. */
bool subject_reopen(subject *test, cairn_world **world, const cairn_host *host, const char *text);
void subject_close_worlds(subject *test);
/* Replaces `chunks`. */
bool subject_save(subject *test, cairn_world *world);
/* Fails on a step after which a part's state is not finite, or that the plugin says has failed. */
bool subject_step(subject *test, cairn_world *world, int steps);
/* The inverse replaces `text`. */
bool subject_apply(subject *test, const char *command);
/* Returns `holds`, and makes `complaint` the error if it does not. */
bool subject_expect(subject *test, bool holds, const char *complaint);
/* Whether it refused the input, and gave a reason. */
bool subject_expect_refusal(subject *test, bool was_accepted, const char *input);
/* Closes both worlds first. */
bool subject_expect_no_leak(subject *test);
/* The part of `first` with that name; zero if there is none. */
cairn_part_state subject_part(const subject *test, const char *name);
/* Whether both worlds have the same hash, and their parts the same ids, poses and velocities. */
bool subject_expect_same(subject *test);

#endif
