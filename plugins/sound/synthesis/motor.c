#include "motor.h"

enum { HARMONICS = 8 };
#define IDLE_PITCH 62.0f      /* Hz */
#define HIGHEST_PITCH 1400.0f /* Hz, at which the last harmonic is still far from aliasing */
#define DETUNING 0.03f        /* the most, as a share */
#define GLIDE_TIME 0.05f      /* s */
#define GEAR_LEVEL 0.07f      /* root mean square */
#define GEAR_RATIO 7.0f       /* of the middle of the gears' noise to the pitch */

/* It rises more slowly than the speed, so that a winch and a propeller are both in range. */
static float wanted_pitch(const motor *self) {
    return self->detuning * minimum(IDLE_PITCH * sqrtf(1 + self->wanted.turn_rate), HIGHEST_PITCH);
}

void motor_start(motor *self, const motor_cue *cue, uint32_t seed) {
    *self = (motor){.wanted = *cue, .gears.random = seed, .strain = cue->strain};
    self->detuning = 1 + DETUNING * (2 * random_share(&self->gears.random) - 1);
    self->pitch = wanted_pitch(self);
}

void motor_add(motor *self, float out[BLOCK]) {
    self->pitch = glide(self->pitch, wanted_pitch(self), GLIDE_TIME);
    self->strain = glide(self->strain, self->wanted.strain, GLIDE_TIME);
    float falloff = 0.55f + 0.25f * self->strain; /* from each harmonic to the next */
    float stride = TURN * self->pitch / SAMPLE_RATE;
    for (int i = 0; i < BLOCK; i++) {
        /* sin((k + 1) a) = 2 cos(a) sin(k a) - sin((k - 1) a) */
        float angle = self->angle + stride * (float)i, twice_cosine = 2 * cosf(angle);
        float before = 0, harmonic = sinf(angle), weight = 1 - falloff / 2;
        for (int k = 0; k < HARMONICS; k++) {
            float next = twice_cosine * harmonic - before;
            out[i] += weight * harmonic / 2;
            before = harmonic;
            harmonic = next;
            weight *= falloff;
        }
    }
    self->angle = fmodf(self->angle + stride * BLOCK, TURN);
    noise_band_add(&self->gears, GEAR_RATIO * self->pitch, GEAR_LEVEL, out);
}
