#include "mixer.h"

#include <formats/array.h>
#include <string.h>

enum { FIRST_RUB = STRIKE_VOICES, FIRST_MOTOR = FIRST_RUB + RUB_VOICES };

#define SWELL_TIME 0.025f /* s in which a rub or a motor follows its cues */
#define HUSH_TIME 0.006f  /* s: as quick as a fade can be without a click */
#define PATIENCE 0.25f    /* s that a step may be late by, before rubs and motors end */
/* A step's strikes are spread over up to this many seconds, or many would buzz at the step rate. */
#define WIDEST_SPREAD 0.016f
#define STEREO_WIDTH 0.85f /* below 1, since the far ear still hears something */

static bool is_playable(cue_level level) {
    return level.amplitude > INAUDIBLE && isfinite(level.amplitude + level.pan);
}

/* Equal power, wherever it is. */
static void aim(voice *self, cue_level level) {
    float angle = TURN / 8 * (1 + STEREO_WIDTH * clamp(level.pan, -1, 1));
    self->wanted[0] = level.amplitude * cosf(angle);
    self->wanted[1] = level.amplitude * sinf(angle);
    self->loudness = maximum(self->loudness, level.amplitude);
    self->glide_time = SWELL_TIME;
}

static void fade(voice *self, float time) {
    self->wanted[0] = self->wanted[1] = 0;
    self->glide_time = minimum(self->glide_time, time);
}

/* The quietest of some voices, emptied; or NULL if all are louder than the sound that wants one,
 * which would then be masked by them. */
static voice *take_voice(voice *voices, size_t count, uint64_t key, float amplitude) {
    voice *quietest = voices;
    FOR_EACH_OF (each, voices, count)
        if (each->loudness < quietest->loudness)
            quietest = each;
    if (quietest->loudness >= amplitude)
        return NULL;
    *quietest = (voice){.is_sounding = true, .key = key};
    return quietest;
}

static voice *find_voice(voice *voices, size_t count, uint64_t key) {
    FOR_EACH_OF (each, voices, count)
        if (each->is_sounding && each->key == key)
            return each;
    return NULL;
}

static uint32_t next_seed(mixer *self) {
    random_share(&self->random);
    return self->random ^ self->random >> 15; /* or each voice's noise would be the last one's */
}

static void play_strike(mixer *self, const strike_cue *cue, float spread) {
    voice *chosen = take_voice(self->voices, STRIKE_VOICES, 0, cue->level.amplitude);
    if (!chosen)
        return;
    float delay = spread * random_share(&self->random);
    strike_start(&chosen->strike, cue, delay, next_seed(self));
    aim(chosen, cue->level);
    memcpy(chosen->gains, chosen->wanted, sizeof chosen->gains);
}

static void play_rub(mixer *self, const rub_cue *cue) {
    voice *voices = self->voices + FIRST_RUB, *chosen = find_voice(voices, RUB_VOICES, cue->key);
    if (!chosen && (chosen = take_voice(voices, RUB_VOICES, cue->key, cue->level.amplitude)))
        rub_start(&chosen->rub, cue, next_seed(self));
    if (!chosen)
        return;
    chosen->rub.wanted = *cue;
    aim(chosen, cue->level);
}

static void play_motor(mixer *self, const motor_cue *cue) {
    voice *voices = self->voices + FIRST_MOTOR,
          *chosen = find_voice(voices, MOTOR_VOICES, cue->key);
    if (!chosen && (chosen = take_voice(voices, MOTOR_VOICES, cue->key, cue->level.amplitude)))
        motor_start(&chosen->motor, cue, next_seed(self));
    if (!chosen)
        return;
    chosen->motor.wanted = *cue;
    aim(chosen, cue->level);
}

static void fade_rubs_and_motors(mixer *self) {
    FOR_EACH_OF (each, self->voices + FIRST_RUB, VOICE_COUNT - FIRST_RUB)
        fade(each, SWELL_TIME);
}

void mixer_play(mixer *self, const cue_sheet *sheet) {
    self->patience = sheet->seconds + PATIENCE;
    fade_rubs_and_motors(self);
    FOR_EACH_OF (cue, sheet->strikes, sheet->strike_count)
        if (is_playable(cue->level))
            play_strike(self, cue, minimum(sheet->seconds, WIDEST_SPREAD));
    FOR_EACH_OF (cue, sheet->rubs, sheet->rub_count)
        if (is_playable(cue->level))
            play_rub(self, cue);
    FOR_EACH_OF (cue, sheet->motors, sheet->motor_count)
        if (is_playable(cue->level))
            play_motor(self, cue);
}

void mixer_hush(mixer *self) {
    FOR_EACH_OF (each, self->voices, VOICE_COUNT)
        fade(each, HUSH_TIME);
}

void mixer_set_gain(mixer *self, float gain) {
    self->wanted_gain = gain;
}

static void add_voice(voice *self, size_t index, stereo_block *mix) {
    float mono[BLOCK] = {0}, envelope = 1;
    if (index < FIRST_RUB)
        envelope = strike_add(&self->strike, mono);
    else if (index < FIRST_MOTOR)
        rub_add(&self->rub, mono);
    else
        motor_add(&self->motor, mono);
    for (int side = 0; side < 2; side++) {
        float from = self->gains[side], to = glide(from, self->wanted[side], self->glide_time);
        for (int i = 0; i < BLOCK; i++)
            mix->frames[i][side] += mono[i] * (from + (to - from) * (float)i / BLOCK);
        self->gains[side] = to;
    }
    self->loudness = minimum(envelope, 1) * maximum(hypotf(self->gains[0], self->gains[1]),
                                                    hypotf(self->wanted[0], self->wanted[1]));
    if (!(self->loudness > INAUDIBLE))
        *self = (voice){0};
}

static void apply_gain(mixer *self, stereo_block *mix) {
    float from = self->gain, to = glide(from, self->wanted_gain, HUSH_TIME);
    self->gain = fabsf(to - self->wanted_gain) > INAUDIBLE ? to : self->wanted_gain;
    for (int i = 0; i < BLOCK; i++)
        for (int side = 0; side < 2; side++)
            mix->frames[i][side] *= from + (to - from) * (float)i / BLOCK;
}

static void mix_block(mixer *self) {
    self->patience = maximum(self->patience - BLOCK_SECONDS, 0);
    if (self->patience == 0)
        fade_rubs_and_motors(self);
    self->ready = (stereo_block){0};
    for (size_t i = 0; i < VOICE_COUNT; i++)
        if (self->voices[i].is_sounding)
            add_voice(&self->voices[i], i, &self->ready);
    limiter_pass(&self->limiter, &self->ready);
    apply_gain(self, &self->ready);
    self->ready_count = BLOCK;
}

void mixer_render(mixer *self, float *samples, size_t frame_count) {
    while (frame_count) {
        if (!self->ready_count)
            mix_block(self);
        size_t count = frame_count < self->ready_count ? frame_count : self->ready_count;
        memcpy(samples, self->ready.frames + BLOCK - self->ready_count,
               2 * count * sizeof *samples);
        samples += 2 * count;
        frame_count -= count;
        self->ready_count -= count;
    }
}
