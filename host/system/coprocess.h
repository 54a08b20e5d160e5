/* A run of the `cairn` program that lasts, and answers one message at a time. The message lies in a
 * file in memory, so that neither side can block the other, and a socket says whose turn it is. */
#ifndef HOST_SYSTEM_COPROCESS_H
#define HOST_SYSTEM_COPROCESS_H

#include "system/process.h"

/* Zero is one that is not running. */
typedef struct coprocess {
    child_process child;
    int bell, message;
} coprocess;

typedef enum coprocess_news { COPROCESS_SILENT, COPROCESS_SPOKE, COPROCESS_GONE } coprocess_news;

/* `arguments` runs from the program's name to a NULL. The child ends with the calling thread. */
bool coprocess_start(coprocess *self, const char *const *arguments, cairn_error *error);
/* Kills it, unless it has ended by itself, and gives how it ended. */
child_process coprocess_stop(coprocess *self);

/* The child's way to its parent. */
coprocess coprocess_parent(void);

/* For either side, in its turn. */
bool coprocess_send(const coprocess *self, cairn_bytes message);
/* Replaces the content of `message` if the other side speaks within `seconds`. Negative is no
 * limit. */
coprocess_news coprocess_receive(const coprocess *self, double seconds, byte_buffer *message);

#endif
