/* The dialogs, one of which may be open over everything else. */
#ifndef EDITOR_SHELL_DIALOG_H
#define EDITOR_SHELL_DIALOG_H

#include "shell/request.h"
#include "widgets/phrase.h"

#include <formats/arena.h>

typedef struct dialog {
    const char *id;
    float width, height; /* before scaling; a height of zero fits the content */
    bool light;   /* a click outside it closes it, and so does a key that it has no use for */
    bool decides; /* a file that is dropped meanwhile waits for it to close */
    bool aside;   /* it stands at the right, and the camera can be moved to see what it does */
    void (*draw)(shell *self, void *state);
    void (*close)(void *state); /* however it is closed; may be NULL */
    arena memory;               /* holds its state, and whatever else is to last as long */
    void *state;
    bool closing; /* set by `draw` */
} dialog;

/* Replaces the open dialog, and returns the new one's zeroed state, or NULL. Do not call it during
 * a frame of widgets. */
void *dialog_open(shell *self, dialog shown, size_t state_size);
void dialog_release(dialog *shown);
void dialog_draw(shell *self);
/* Closes the dialog, and makes a request unless `run` is NULL. */
void dialog_answer(shell *self, request_handler *run, int number, const char *path);

enum { ANSWER_LIMIT = 4 };

typedef struct answer {
    const char *label;
    request_handler *run; /* NULL only closes the question */
    int number;
} answer;

typedef struct question {
    phrase title;
    cairn_error text;
    answer answers[ANSWER_LIMIT];   /* Enter gives the first */
    char path[CAIRN_PATH_CAPACITY]; /* for the answer's request */
} question;

void question_ask(shell *self, const question *asked);

#define WORLD_EXTENSIONS ".cairn .json"

typedef struct file_question {
    const char *title, *button;
    const char *extensions; /* such as ".cairn .json"; a new name that lacks one gets the first */
    request_handler *run;
    bool saving;
    /* For saving something other than the document: this follows the document's name in the name
     * that is offered, and the document's own file is refused. */
    const char *suffix;
    const char *companion; /* the extension of a second file that is written beside it, or NULL */
} file_question;

void file_dialog_open(shell *self, const file_question *asked);

request_handler join_dialog_open, palette_open, start_screen_open;
/* Takes the request's path. */
request_handler import_dialog_open;

#endif
