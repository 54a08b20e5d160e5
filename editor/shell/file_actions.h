/* Opening and saving, and the questions that keep either from losing work. */
#ifndef EDITOR_SHELL_FILE_ACTIONS_H
#define EDITOR_SHELL_FILE_ACTIONS_H

#include "shell/request.h"

typedef enum file_purpose {
    FILE_OPEN,
    FILE_INSERT,
    FILE_IMPORT,
    FILE_SAVE_MOMENT,
    FILE_SAVE_SELECTION,
    FILE_EXPORT_RUN,
    FILE_SCREENSHOT,
    FILE_OFFER_PHYSICS
} file_purpose;

/* Asks for a file. The request's number is a file_purpose. */
request_handler files_choose;
/* The request's number says whether to ask for a name. */
request_handler files_save;
request_handler files_new, files_quit;
/* These take the request's path. */
request_handler files_open, files_open_sample, files_drop;

#endif
