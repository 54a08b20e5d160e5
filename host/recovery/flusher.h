/* A thread that gets a journal's files onto the disk, so that the simulation never waits for one.
 * It removes old checkpoints, once a newer one is safe. */
#ifndef HOST_RECOVERY_FLUSHER_H
#define HOST_RECOVERY_FLUSHER_H

#include <cairn/base.h>

typedef struct flusher flusher;

/* `folder` outlives it. */
flusher *flusher_start(const char *folder);
/* Accepts NULL. */
void flusher_stop(flusher *thread);

/* Says that files have been written, and which checkpoint is the newest. */
void flusher_notify(flusher *thread, uint64_t generation);

#endif
