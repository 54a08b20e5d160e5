/* A hit: a pulse of force into two bodies' modes, and a click of noise. A break is a run of hits.
 */
#ifndef SOUND_STRIKE_H
#define SOUND_STRIKE_H

#include "modes.h"

typedef struct strike {
    mode_bank modes;
    noise_band noise;
    int pulse_frames; /* that each pulse lasts */
    int frame;        /* since the pulse began; negative before it */
    int pulses_left;  /* this one included */
    float pulse_area; /* of this one */
    float grit, click_frequency, click_decay, click_level;
} strike;

/* It starts `delay` seconds on, and peaks at about 1. */
void strike_start(strike *self, const strike_cue *cue, float delay, uint32_t seed);
/* Adds a block. Returns about how loud it still is. */
float strike_add(strike *self, float out[BLOCK]);

#endif
