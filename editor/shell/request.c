#include "shell/shell.h"

#include <stdio.h>

void shell_defer(shell *self, request_handler *run, int number, const char *path) {
    self->deferred.run = run;
    self->deferred.number = number;
    snprintf(self->deferred.path, sizeof self->deferred.path, "%s", path ? path : "");
    self->stale = true;
}

uint64_t shell_gesture(shell *self, bool dragging) {
    if (!dragging)
        return 0;
    if (!self->gesture)
        self->gesture = document_begin_gesture(self->document);
    return self->gesture;
}
