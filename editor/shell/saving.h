/* Saving the document, and the questions that keep it from writing over somebody's work. */
#ifndef EDITOR_SHELL_SAVING_H
#define EDITOR_SHELL_SAVING_H

#include "shell/request.h"

/* To the document's own file, or with `choose`, or if it has none, to one that the user names.
 * `next`, unless NULL, is requested once the save has been posted or has failed, but not if the
 * user cancels. */
void saving_begin(shell *self, bool choose, request_handler *next);

#endif
