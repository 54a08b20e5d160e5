/* A run of another program, which is fed through its stdin and writes one file. That file lies in
 * memory and has no name, so nothing is left behind however the run ends. */
#ifndef HOST_SYSTEM_FILTER_H
#define HOST_SYSTEM_FILTER_H

#include "system/process.h"

/* The name under which the program can open its file, seek in it and read it back. */
#define FILTER_OUTPUT_PATH "/dev/fd/3"
/* Likewise, that of the run before it. */
#define FILTER_EARLIER_PATH "/dev/fd/4"

/* Zero is one that is not running. */
typedef struct filter {
    child_process child;
    int input, output, complaints;
    const _Atomic bool *cancelled; /* ends every wait, unless NULL */
} filter;

/* Whether a folder of PATH has a program of that name. */
bool filter_is_installed(const char *program);

/* `arguments` runs from the program's name to a NULL. No shell reads them. `earlier`, unless NULL,
 * is a run that has finished. */
bool filter_start(filter *self, const char *const *arguments, const filter *earlier,
                  const _Atomic bool *cancelled, cairn_error *error);
/* False if the program has stopped reading, or the run is cancelled. */
bool filter_feed(filter *self, cairn_bytes content);
/* Ends its input, and waits for it. False unless it exits with status 0. */
bool filter_finish(filter *self);
/* Appends its file, unless that is past FILE_SIZE_LIMIT. */
bool filter_read_output(const filter *self, byte_buffer *content);
/* Appends the start of what it has printed. */
void filter_read_complaints(const filter *self, byte_buffer *text);
/* Kills it, unless it has ended by itself. */
void filter_stop(filter *self);

#endif
