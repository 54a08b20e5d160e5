/* The commands of cairn/scene.h. */
#ifndef SCENE_COMMANDS_H
#define SCENE_COMMANDS_H

#include "catalog.h"

typedef struct edit {
    catalog version; /* a copy, to be thrown away if the command fails */
    json_t *undo;    /* an array of commands, to be applied last first */
    json_t *effects; /* an array of physics commands */
    cairn_error *error;
} edit;

/* May alter `command`. */
bool command_apply(edit *change, json_t *command);

/* The one command that undoes all that has been applied. */
void command_write_inverse(const edit *change, json_writer *writer);

#endif
