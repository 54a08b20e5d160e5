/* A run of another program, which is fed through its stdin and writes one file. That file lies in
 * memory and has no name, so nothing is left behind however the run ends. */
#ifndef HOST_SYSTEM_FILTER_H
#define HOST_SYSTEM_FILTER_H

#include "system/process.h"

/* The name under which the program can open its file, seek in it and read it back. */
#define FILTER_OUTPUT_PATH "/dev/fd/3"

/* Zero is one that is not running. */
typedef struct filter {
    child_process child;
    int input, output, complaints;
    const _Atomic bool *cancelled; /* ends every wait, unless NULL */
} filter;

/* Whether a folder of PATH has a program of that name. */
bool filter_is_installed(const char *program);

/* `arguments` runs from the program's name to a NULL. No shell reads them. */
bool filter_start(filter *self, const char *const *arguments, const _Atomic bool *cancelled,
                  cairn_error *error);
/* False if the program has stopped reading, or the run is cancelled. */
bool filter_feed(filter *self, cairn_bytes content);
/* Ends its input, waits for it and appends its file. False unless it exits with status 0. */
bool filter_finish(filter *self, byte_buffer *output);
/* Appends the start of what it has printed. */
void filter_read_complaints(const filter *self, byte_buffer *text);
/* Kills it, unless it has ended by itself. */
void filter_stop(filter *self);

#endif
