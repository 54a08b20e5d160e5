/* The report of where a guest's world parted from the host's. */
#ifndef NETWORK_CLIENT_DIVERGENCE_H
#define NETWORK_CLIENT_DIVERGENCE_H

#include "world/shared_world.h"

/* Zero is none. */
typedef struct divergence {
    uint64_t good_step; /* at which the whole state was last known to be the host's */
    cairn_error report; /* empty while all is well */
    /* The world has taken every event since. So when it reaches the checkpoint that mends it, the
     * two can be compared part by part. */
    bool can_compare;
} divergence;

static inline bool has_diverged(const divergence *self) {
    return *self->report.message;
}

/* `what` says how it showed, at the world's present step. */
void divergence_note(divergence *self, const shared_world *world, const char *what);
/* Names the aspects that differ, and is false if none does. */
bool divergence_name_aspects(const short_checksum *own, const short_checksum *hosts,
                             cairn_error *what);
/* Adds to the report how the parts that were `before` differ from those of the world now. */
void divergence_compare_parts(divergence *self, const shared_world *world,
                              const byte_buffer *before);

#endif
