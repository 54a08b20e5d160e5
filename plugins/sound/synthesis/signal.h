/* What every voice is made of: blocks of samples, noise and a filter. */
#ifndef SOUND_SIGNAL_H
#define SOUND_SIGNAL_H

#include <cairn/sound.h>
#include <formats/vector.h>
#include <math.h>

/* Voices make this many frames at a time, and their settings change only between blocks. */
enum { BLOCK = 64 };

#define SAMPLE_RATE ((float)CAIRN_SOUND_RATE)
#define BLOCK_SECONDS (BLOCK / SAMPLE_RATE)
#define TURN 6.2831853f /* rad */
/* 90 dB below full scale, which 16 bits cannot hold. A voice that is quieter ends. */
#define INAUDIBLE 3e-5f

/* Uniform from 0 to 1, from the high bits of a linear congruential generator. */
static inline float random_share(uint32_t *state) {
    *state = *state * 1664525u + 1013904223u;
    return (float)(*state >> 8) / (1 << 24);
}

/* With a root mean square of 1. */
static inline float white_noise(uint32_t *state) {
    return 3.4641f * (random_share(state) - 0.5f);
}

/* One block's step of an exponential approach to `target`. */
static inline float glide(float value, float target, float time_constant) {
    return target + (value - target) * time_constant / (time_constant + BLOCK_SECONDS);
}

/* White noise through a state-variable filter, integrated by the trapezoidal rule so that it stays
 * stable while its frequency moves. */
typedef struct noise_band {
    uint32_t random;
    float band, low; /* its two integrators */
} noise_band;

/* Adds a block of noise whose root mean square is about `level`. The band is two octaves wide. */
static inline void noise_band_add(noise_band *self, float frequency, float level,
                                  float out[BLOCK]) {
    const float damping = 1.5f, highest = 10000 /* Hz, well below half the sample rate */;
    float gain = tanf(TURN / 2 * minimum(frequency, highest) / SAMPLE_RATE);
    float feedback = 1 / (1 + gain * (gain + damping));
    float scale = level * sqrtf(damping / (gain * feedback));
    for (int i = 0; i < BLOCK; i++) {
        float band = feedback * (self->band + gain * (white_noise(&self->random) - self->low));
        self->band = 2 * band - self->band;
        self->low += 2 * gain * band;
        out[i] += scale * band;
    }
}

#endif
