/* Sliding and rolling: noise whose band follows the speed, heard both as it is and through the
 * modes of the two bodies. */
#ifndef SOUND_RUB_H
#define SOUND_RUB_H

#include "modes.h"

typedef struct rub {
    rub_cue wanted;
    mode_bank modes;
    noise_band hiss, rumble;
    float sliding_share, sliding_speed, rolling_speed; /* each glides to what is wanted */
    float angle;                                       /* rad that the rolling body has turned */
    float texture;                                     /* a level that wanders about 1 */
} rub;

/* Afterwards, change `wanted` at any time. */
void rub_start(rub *self, const rub_cue *cue, uint32_t seed);
/* Adds a block, which peaks at about 1. */
void rub_add(rub *self, float out[BLOCK]);

#endif
