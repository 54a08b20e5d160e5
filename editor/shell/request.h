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

#endif
