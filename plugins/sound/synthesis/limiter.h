/* Keeps the mix below full scale by turning it down just before a peak, so it never clips. */
#ifndef SOUND_LIMITER_H
#define SOUND_LIMITER_H

#include "signal.h"

#define CEILING 0.89f /* 1 dB below full scale, since a device may resample and overshoot */

typedef struct stereo_block {
    float frames[BLOCK][2];
} stereo_block;

/* Zero is a limiter at rest. */
typedef struct limiter {
    stereo_block held;
    float held_peak;
    float excess; /* 1 / gain - 1, at the start of the held block */
} limiter;

/* Swaps `block` for the one before it, limited. */
void limiter_pass(limiter *self, stereo_block *block);

#endif
