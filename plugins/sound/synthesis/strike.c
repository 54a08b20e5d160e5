#include "strike.h"

#include "materials.h"

#define LONGEST_PULSE 0.008f /* s: a longer one would excite nothing audible */
#define CLICK_TIME 0.004f    /* s in which a hit's noise falls to 1/e */
#define CLICK_CYCLES 0.8f    /* at the middle frequency of that noise, within one pulse */

enum { CRACKS_OF_A_BREAK = 7 };
#define BREAK_PULSE 0.00012f     /* s: a fracture is sudden, however soft the material */
#define BREAK_GRIT 0.7f          /* in place of the material's */
#define BREAK_CLICK_TIME 0.012f  /* s */
#define LONGEST_CRACK_GAP 0.035f /* s */

/* By Hertz's theory of impact, a contact is shorter by the fifth root of the speed, and longer for
 * a larger body. */
static float contact_time(const strike_cue *cue) {
    float both = hypotf(acoustics_of(cue->bodies[0].material)->contact_time,
                        acoustics_of(cue->bodies[1].material)->contact_time);
    float size = minimum(cue->bodies[0].size, cue->bodies[1].size);
    return minimum(both * powf(cue->speed, -0.2f) * sqrtf(size / REFERENCE_SIZE), LONGEST_PULSE);
}

void strike_start(strike *self, const strike_cue *cue, float delay, uint32_t seed) {
    const float fewest_frames = 2; /* that a pulse's area comes out right with */
    float pulse = cue->is_break ? BREAK_PULSE : contact_time(cue);
    float grit = (acoustics_of(cue->bodies[0].material)->grit +
                  acoustics_of(cue->bodies[1].material)->grit) /
                 2;
    *self = (strike){.noise.random = seed,
                     .pulse_frames = (int)maximum(pulse * SAMPLE_RATE, fewest_frames),
                     .frame = -(int)(delay * SAMPLE_RATE),
                     .pulses_left = cue->is_break ? CRACKS_OF_A_BREAK : 1,
                     .pulse_area = 1,
                     .grit = cue->is_break ? BREAK_GRIT : grit,
                     .click_frequency = CLICK_CYCLES / (pulse + BREAK_PULSE),
                     .click_decay =
                         expf(-BLOCK_SECONDS / (cue->is_break ? BREAK_CLICK_TIME : CLICK_TIME))};
    modes_tune_for_impulse(&self->modes, cue->bodies, &self->noise.random);
}

/* Each crack comes at a random time, and is weaker than the last. */
static void finish_pulse(strike *self) {
    self->pulses_left--;
    self->frame = -(int)(LONGEST_CRACK_GAP * SAMPLE_RATE * random_share(&self->noise.random));
    self->pulse_area *= 0.55f + 0.4f * random_share(&self->noise.random);
}

float strike_add(strike *self, float out[BLOCK]) {
    const float peak_over_mean = 2.5f; /* of noise, about */
    float force[BLOCK] = {0}, frames = (float)self->pulse_frames;
    for (int i = 0; i < BLOCK && self->pulses_left; i++) {
        if (self->frame == 0)
            self->click_level += self->grit * self->pulse_area / peak_over_mean;
        if (self->frame >= 0) /* a raised cosine */
            force[i] =
                self->pulse_area / frames * (1 - cosf(TURN * ((float)self->frame + 0.5f) / frames));
        if (++self->frame == self->pulse_frames)
            finish_pulse(self);
    }
    modes_add(&self->modes, force, out);
    if (self->click_level > INAUDIBLE) {
        noise_band_add(&self->noise, self->click_frequency, self->click_level, out);
        self->click_level *= self->click_decay;
    }
    float waiting = self->pulses_left ? self->pulse_area : 0;
    return maximum(modes_envelope(&self->modes), waiting);
}
