#include "limiter.h"

#define RELEASE_TIME 0.2f /* s: far longer than a wave, so that the gain does not distort one */

static float peak_of(const stereo_block *block) {
    float peak = 0;
    for (int i = 0; i < BLOCK; i++)
        peak = maximum(peak, maximum(fabsf(block->frames[i][0]), fabsf(block->frames[i][1])));
    return peak;
}

/* The gain at the border of two blocks is safe for both. So the gain is safe at both ends of each
 * block, and on the straight line between them. */
void limiter_pass(limiter *self, stereo_block *block) {
    stereo_block next = *block;
    float next_peak = peak_of(&next);
    float released = self->excess > INAUDIBLE ? glide(self->excess, 0, RELEASE_TIME) : 0;
    float excess = maximum(released, maximum(self->held_peak, next_peak) / CEILING - 1);
    float from = 1 / (1 + self->excess), to = 1 / (1 + excess);
    for (int i = 0; i < BLOCK; i++)
        for (int side = 0; side < 2; side++)
            block->frames[i][side] =
                self->held.frames[i][side] * (from + (to - from) * (float)i / BLOCK);
    *self = (limiter){next, next_peak, excess};
}
