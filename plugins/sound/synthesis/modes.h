/* Modal synthesis: two bodies in contact, as a bank of damped oscillators that one force drives. */
#ifndef SOUND_MODES_H
#define SOUND_MODES_H

#include "cues.h"
#include "signal.h"

enum { MODES_OF_A_BODY = 8, MODE_COUNT = 2 * MODES_OF_A_BODY };

/* Each mode is a complex number z, and each sample takes it to pole * z + gain * force. Its
 * imaginary part is heard. */
typedef struct mode_bank {
    float real[MODE_COUNT], imaginary[MODE_COUNT];
    float pole_real[MODE_COUNT], pole_imaginary[MODE_COUNT];
    float gain[MODE_COUNT];
} mode_bank;

/* At rest, with gains such that a unit impulse peaks at about 1. `random` stands for the place that
 * is struck, which decides how much of each mode is heard. */
void modes_tune_for_impulse(mode_bank *self, const sounding_body *pair, uint32_t *random);
/* Likewise, for white noise to keep about its level. The lasting contact damps the modes. */
void modes_tune_for_noise(mode_bank *self, const sounding_body *pair, uint32_t *random);

void modes_add(mode_bank *self, const float force[BLOCK], float out[BLOCK]);
/* No later sample is greater, unless more force comes. */
float modes_envelope(const mode_bank *self);

#endif
