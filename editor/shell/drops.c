#include "shell/shell.h"

#include <formats/list.h>
#include <stdio.h>

void drops_add(drops *queue, const char *path) {
    buffer_append(&queue->waiting, path, strlen(path) + 1);
}

bool drops_take(shell *self, char path[CAIRN_PATH_CAPACITY]) {
    drops *queue = &self->drops;
    if (self->dialog.decides)
        return false;
    if (!queue->waiting.size) {
        queue->clearance = 0;
        return false;
    }
    const char *first = (const char *)queue->waiting.data;
    snprintf(path, CAIRN_PATH_CAPACITY, "%s", first);
    list_erase(&queue->waiting, 0, strlen(first) + 1);
    return true;
}
