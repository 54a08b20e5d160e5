/* Files that are dropped on the window together are taken one at a time. */
#ifndef EDITOR_SHELL_DROPS_H
#define EDITOR_SHELL_DROPS_H

#include "shell/request.h"

#include <formats/buffer.h>

typedef struct drops {
    byte_buffer waiting; /* paths, each with a final zero */
    /* Models that come together stand in a row: see import_place. */
    double at[3], clearance;
} drops;

void drops_add(drops *queue, const char *path);
/* Gives the next path, unless a dialog waits for a decision. */
bool drops_take(shell *self, char path[CAIRN_PATH_CAPACITY]);

#endif
