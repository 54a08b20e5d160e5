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
    FILE_EXPORT_GLTF,
    FILE_BAKE_GLTF,
    FILE_SCREENSHOT,
    FILE_OFFER_PHYSICS,
    FILE_GHOST
} file_purpose;

/* What takes the place of the open world. The first three take the request's path. */
typedef enum file_sequel {
    THEN_OPEN,
    THEN_OPEN_SAMPLE,
    THEN_JOIN,
    THEN_NEW,
    THEN_QUIT
} file_sequel;

/* Leaves the open world, once no work would be lost. The request's number is a file_sequel. */
request_handler files_leave;
/* Asks for a file. The request's number is a file_purpose. */
request_handler files_choose;
/* The request's number says whether to ask for a name. */
request_handler files_save;
/* Takes the request's path. */
request_handler files_drop;

/* To the document's own file, or with `choose`, or if it has none, to one that the user names.
 * `next`, unless NULL, is requested once the save has been posted or has failed, but not if the
 * user cancels. */
void saving_begin(shell *self, bool choose, request_handler *next);

#endif
