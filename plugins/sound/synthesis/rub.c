#include "rub.h"

#include "materials.h"

#define GLIDE_TIME 0.03f        /* s: smooths the changes from one step to the next */
#define NOISE_LEVEL 0.25f       /* root mean square, which leaves room for the peaks */
#define RINGING_SHARE 0.45f     /* of the amplitude, that comes through the modes */
#define RUMBLE_FREQUENCY 130.0f /* Hz, of a body of the reference size that rolls at 1 m/s */
#define LOWEST_FREQUENCY 60.0f  /* Hz */
#define WOBBLE 0.3f             /* nothing is quite round, so the rumble swells once a turn */
#define TEXTURE_TIME 0.012f     /* s that the level takes to wander, as over an uneven surface */

void rub_start(rub *self, const rub_cue *cue, uint32_t seed) {
    *self = (rub){.wanted = *cue,
                  .hiss.random = seed,
                  .rumble.random = ~seed,
                  .sliding_share = cue->sliding_share,
                  .sliding_speed = cue->sliding_speed,
                  .rolling_speed = cue->rolling_speed,
                  .texture = 1};
    modes_tune_for_noise(&self->modes, cue->bodies, &self->hiss.random);
}

static float hiss_frequency(const rub *self) {
    const sounding_body *bodies = self->wanted.bodies;
    float grain =
        sqrtf(acoustics_of(bodies[0].material)->grain * acoustics_of(bodies[1].material)->grain);
    return LOWEST_FREQUENCY + grain * powf(self->sliding_speed, 0.4f);
}

/* A smaller body feels finer bumps, and a faster one meets them sooner. */
static float rumble_frequency(const rub *self) {
    const sounding_body *bodies = self->wanted.bodies;
    float size = minimum(bodies[0].size, bodies[1].size);
    float hardness =
        sqrtf(acoustics_of(bodies[0].material)->pitch / acoustics_of(SOUND_PLAIN)->pitch);
    return LOWEST_FREQUENCY +
           RUMBLE_FREQUENCY * hardness * sqrtf(self->rolling_speed * REFERENCE_SIZE / size);
}

void rub_add(rub *self, float out[BLOCK]) {
    const rub_cue *wanted = &self->wanted;
    self->sliding_share = glide(self->sliding_share, wanted->sliding_share, GLIDE_TIME);
    self->sliding_speed = glide(self->sliding_speed, wanted->sliding_speed, GLIDE_TIME);
    self->rolling_speed = glide(self->rolling_speed, wanted->rolling_speed, GLIDE_TIME);
    self->angle = fmodf(self->angle + wanted->turn_rate * BLOCK_SECONDS, TURN);
    self->texture = glide(self->texture, 1 + white_noise(&self->hiss.random), TEXTURE_TIME);

    float force[BLOCK] = {0}, level = NOISE_LEVEL * self->texture;
    noise_band_add(&self->hiss, hiss_frequency(self), level * self->sliding_share, force);
    noise_band_add(&self->rumble, rumble_frequency(self),
                   level * (1 - self->sliding_share) * (1 + WOBBLE * sinf(self->angle)), force);
    for (int i = 0; i < BLOCK; i++) {
        out[i] += (1 - RINGING_SHARE) * force[i];
        force[i] *= RINGING_SHARE;
    }
    modes_add(&self->modes, force, out);
}
