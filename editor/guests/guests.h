/* Adds the tools and panels of the editor plugins that the host has loaded. */
#ifndef EDITOR_GUESTS_GUESTS_H
#define EDITOR_GUESTS_GUESTS_H

#include "shell/request.h"

/* Call it once the editor's own are there. A faulty plugin is left out, and the log says why. */
void guests_add(shell *self);

#endif
