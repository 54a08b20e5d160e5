/* The synthesiser: it gives cues to a fixed number of voices, and mixes those to stereo. It knows
 * nothing of worlds, devices or threads, and never allocates. */
#ifndef SOUND_MIXER_H
#define SOUND_MIXER_H

#include "limiter.h"
#include "motor.h"
#include "rub.h"
#include "strike.h"

/* Rubs and motors have spare voices, in which those that have ended can fade. */
enum {
    STRIKE_VOICES = 16,
    RUB_VOICES = MOST_RUB_CUES + 2,
    MOTOR_VOICES = MOST_MOTOR_CUES + 2,
    VOICE_COUNT = STRIKE_VOICES + RUB_VOICES + MOTOR_VOICES
};

typedef struct voice {
    bool is_sounding;
    uint64_t key;              /* of its cue; zero for a strike */
    float gains[2], wanted[2]; /* left and right; the first glide to the second */
    float glide_time;          /* s */
    float loudness;            /* now, or soon if it is rising; zero if it is not sounding */
    union {
        strike strike;
        rub rub;
        motor motor;
    };
} voice;

/* Zero is a silent mixer. */
typedef struct mixer {
    voice voices[VOICE_COUNT]; /* strikes, then rubs, then motors */
    uint32_t random;
    float patience; /* s until rubs and motors end, unless another sheet comes */
    float gain, wanted_gain;
    limiter limiter;
    stereo_block ready;
    size_t ready_count; /* of its last frames, which have not been taken */
} mixer;

/* A factor on everything, from 0 to 1. */
void mixer_set_gain(mixer *self, float gain);
/* Starts the sheet's strikes, and makes its rubs and motors the only ones. */
void mixer_play(mixer *self, const cue_sheet *sheet);
void mixer_hush(mixer *self);
void mixer_render(mixer *self, float *samples, size_t frame_count);

#endif
