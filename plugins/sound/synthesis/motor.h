/* An electric motor: a hum whose pitch follows its speed, with harmonics that grow with its strain,
 * and the noise of its gears. */
#ifndef SOUND_MOTOR_H
#define SOUND_MOTOR_H

#include "cues.h"
#include "signal.h"

typedef struct motor {
    motor_cue wanted;
    noise_band gears;
    float detuning;      /* a factor on its pitch, so that a car's motors do not cancel or add up */
    float pitch, strain; /* each glides to what is wanted */
    float angle;         /* rad, of the hum */
} motor;

/* Afterwards, change `wanted` at any time. */
void motor_start(motor *self, const motor_cue *cue, uint32_t seed);
/* Adds a block, which peaks at about 1. */
void motor_add(motor *self, float out[BLOCK]);

#endif
