/* The hardest hits and the breaks of a step, which a replay keeps so that it can be heard. */
#ifndef HOST_REPLAY_STRIKES_H
#define HOST_REPLAY_STRIKES_H

#include "formats/binary.h"

#include <cairn/physics.h>

/* More at once than this are heard as one noise. */
enum { MOST_STRIKES = 8 };

typedef struct strikes {
    cairn_event events[MOST_STRIKES]; /* in the order of the step's */
    size_t count;
} strikes;

/* Of the world's last step. */
void strikes_read(strikes *self, const cairn_physics *physics, cairn_world *world);

void strikes_encode(const strikes *self, byte_buffer *frames);
/* False if they are damaged. */
bool strikes_decode(strikes *self, byte_reader *frames);

#endif
