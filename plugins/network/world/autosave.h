/* A file from which a host that was killed comes back: a recorder's state, and the events since.
 * Trouble with it is logged, and never fails an edit or a step. Zero keeps no file. */
#ifndef NETWORK_WORLD_AUTOSAVE_H
#define NETWORK_WORLD_AUTOSAVE_H

#include "world/shared_world.h"

#include <stdio.h>

typedef struct autosave {
    char path[CAIRN_PATH_CAPACITY];
    FILE *file;          /* NULL while it does not lead to the world */
    byte_buffer waiting; /* events that it lacks */
    size_t added;        /* bytes of events that it has */
    bool has_edit;       /* among those that wait */
    bool is_behind, has_warned;
    double started_at, written_at; /* s */
} autosave;

/* Loads the world from the file if it is there, and then starts it anew. */
bool autosave_open(autosave *self, shared_world *world, const char *path, double now,
                   cairn_error *error);
void autosave_close(autosave *self, shared_world *world, double now);

/* Takes an event that the world has just taken. */
void autosave_add(autosave *self, const message *event);
/* Notes that the world has changed in a way that events would not repeat. */
void autosave_interrupt(autosave *self);
/* Call it before telling anybody of an edit. Once it returns, the system has that edit, and the
 * process may be killed. Steps and keys wait for a moment longer. */
void autosave_commit(autosave *self, shared_world *world, double now);

#endif
