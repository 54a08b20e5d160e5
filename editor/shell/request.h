/* Something that the user has asked for, held until it can be done. */
#ifndef EDITOR_SHELL_REQUEST_H
#define EDITOR_SHELL_REQUEST_H

#include <cairn/files.h>

typedef struct shell shell;
typedef struct request request;

typedef void request_handler(shell *self, const request *asked);

struct request {
    request_handler *run; /* NULL for no request */
    int number;
    char path[CAIRN_PATH_CAPACITY];
};

/* Has `run` called once this frame's widgets are done. `path` may be NULL. */
void shell_defer(shell *self, request_handler *run, int number, const char *path);
/* The gesture for a widget's edit: one number for as long as the widget is dragged, else zero. */
uint64_t shell_gesture(shell *self, bool dragging);

#endif
