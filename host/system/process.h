/* Child processes, and this one. */
#ifndef HOST_SYSTEM_PROCESS_H
#define HOST_SYSTEM_PROCESS_H

#include "formats/buffer.h"

/* Once it has ended, `signal` is what killed it, or else zero and `status` is its exit status. */
typedef struct child_process {
    int id;
    bool has_ended;
    int status, signal;
} child_process;

/* Runs `run` in a copy of this process, which exits with its result or when this one ends. This
 * process must have one thread. */
bool process_fork(child_process *child, int (*run)(void *context), void *context,
                  cairn_error *error);
/* Whether the child ends within `seconds`. */
bool process_wait(child_process *child, double seconds);
/* Ends it at once, if it has not ended. */
void process_kill(child_process *child);
/* Has one of its threads abort, which gives that thread's backtrace. */
void process_abort_thread(const child_process *child, int thread);
/* Passes on to the child the signals that ask this process to end. NULL stops doing so. */
void process_forward_signals(const child_process *child);
/* Whether one has been passed on. */
bool process_was_asked_to_end(void);

/* Whether a debugger or the shell holds a process. Zero means this one. */
bool process_is_held(int id);
/* Whether it waits for something other than the processor or a disk. */
bool process_is_asleep(int id);

/* A run of the `cairn` program that talks to its parent. */
typedef struct subprocess {
    const char *const *arguments; /* from the program's name to a NULL */
    cairn_bytes input;
    double seconds;                /* after which it prints its backtrace, and ends */
    const _Atomic bool *cancelled; /* kills it, unless NULL */

    byte_buffer replies; /* what it gave to subprocess_reply */
    byte_buffer output;  /* the start of its stdout and stderr */
    child_process child;
    bool timed_out;
} subprocess;

/* False only if it could not be started. The caller releases the buffers. [any thread] */
bool subprocess_run(subprocess *run, cairn_error *error);

/* The child's side. */
bool subprocess_read_input(byte_buffer *input, cairn_error *error);
void subprocess_reply(const char *text);

bool process_stderr_is_terminal(void);

#endif
