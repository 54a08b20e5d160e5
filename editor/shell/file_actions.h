/* Opening and saving, and the questions that keep either from losing work. */
#ifndef EDITOR_SHELL_FILE_ACTIONS_H
#define EDITOR_SHELL_FILE_ACTIONS_H

#include "shell/request.h"

typedef enum file_errand {
    FILE_OPEN,
    FILE_INSERT,
    FILE_IMPORT,
    FILE_SAVE_MOMENT,
    FILE_SAVE_SELECTION,
    FILE_EXPORT_RUN,
    FILE_SCREENSHOT,
    FILE_OFFER_PHYSICS
} file_errand;

void files_find_samples(shell *self);
/* Opens the first world: one that a crash interrupted, the one asked for, or the sample. */
void files_begin(shell *self, const char *world_path);
/* Puts the document's file among the recent ones. */
void files_note_recent(shell *self);

/* Asks for a file. The request's number is a file_errand. */
request_handler files_choose;
/* The request's number says whether to ask for a name. */
request_handler files_save;
request_handler files_new, files_quit;
/* These take the request's path. */
request_handler files_open, files_open_sample, files_drop;

#endif
