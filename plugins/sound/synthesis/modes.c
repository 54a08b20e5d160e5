#include "modes.h"

#include "materials.h"

/* Of each mode's frequency to the lowest: uneven and ever closer, as those of a block or plate. */
static const float RATIOS[MODES_OF_A_BODY] = {1, 1.58f, 2.31f, 2.94f, 3.87f, 5.03f, 6.41f, 8.2f};
#define DETUNING 0.12f /* the most, as a share, by which a body's mode is off that ratio */

/* A real body's pitch goes as 1 / size. This milder power keeps both dice and boulders audible. */
#define SIZE_EXPONENT 0.55f
#define LOWEST_PITCH 65.0f    /* Hz: small speakers give nothing lower */
#define HIGHEST_PITCH 5000.0f /* Hz */
#define HIGHEST_MODE 18000.0f /* Hz: one above it is left out, so that none aliases */

#define FIXED_SHARE 0.4f      /* of a free body's amplitude, that a fixed one has */
#define FIXED_DAMPING 14.0f   /* 1/s more than a free body's */
#define CONTACT_DAMPING 70.0f /* 1/s more, while it rubs on another */

/* Makes each gain its mode's share of the whole. */
static void tune(mode_bank *self, const sounding_body *pair, float more_damping, uint32_t *random) {
    float total = 0;
    for (int side = 0; side < 2; side++) {
        const sounding_body *body = &pair[side];
        const acoustics *material = acoustics_of(body->material);
        float pitch = clamp(material->pitch * powf(REFERENCE_SIZE / body->size, SIZE_EXPONENT),
                            LOWEST_PITCH, HIGHEST_PITCH);
        uint32_t shape = body->seed * 2654435761u; /* spreads neighbouring seeds apart */
        for (int k = 0, i = side * MODES_OF_A_BODY; k < MODES_OF_A_BODY; k++, i++) {
            float frequency = pitch * RATIOS[k] * (1 + DETUNING * (2 * random_share(&shape) - 1));
            float decay = material->damping + more_damping + (body->is_fixed ? FIXED_DAMPING : 0) +
                          TURN / 2 * material->loss_factor * frequency;
            float radius = expf(-decay / SAMPLE_RATE), angle = TURN * frequency / SAMPLE_RATE;
            float weight = (0.35f + random_share(random)) / sqrtf((float)k + 1);
            self->real[i] = self->imaginary[i] = 0;
            self->pole_real[i] = radius * cosf(angle);
            self->pole_imaginary[i] = radius * sinf(angle);
            self->gain[i] = frequency > HIGHEST_MODE ? 0
                            : body->is_fixed         ? FIXED_SHARE * weight
                                                     : weight;
            total += self->gain[i];
        }
    }
    for (int i = 0; i < MODE_COUNT; i++)
        self->gain[i] /= total;
}

void modes_tune_for_impulse(mode_bank *self, const sounding_body *pair, uint32_t *random) {
    const float in_phase = 0.5f; /* about the share of their sum that the modes reach at once */
    tune(self, pair, 0, random);
    for (int i = 0; i < MODE_COUNT; i++)
        self->gain[i] /= in_phase;
}

/* A pole of radius r gives white noise a power of 1 / (2 (1 - r^2)), and the modes' powers add. */
void modes_tune_for_noise(mode_bank *self, const sounding_body *pair, uint32_t *random) {
    tune(self, pair, CONTACT_DAMPING, random);
    for (int i = 0; i < MODE_COUNT; i++) {
        float radius_squared = self->pole_real[i] * self->pole_real[i] +
                               self->pole_imaginary[i] * self->pole_imaginary[i];
        self->gain[i] = sqrtf(2 * (1 - radius_squared) * self->gain[i]);
    }
}

void modes_add(mode_bank *self, const float force[BLOCK], float out[BLOCK]) {
    enum { LANES = 4 }; /* partial sums, which a compiler can keep in one vector */
    /* A mode that is fainter is stopped before it decays into denormal numbers, which are slow. */
    const float faintest = 1e-9f;
    mode_bank bank = *self;
    for (int n = 0; n < BLOCK; n++) {
        float push = force[n], sums[LANES] = {0};
        for (int first = 0; first < MODE_COUNT; first += LANES)
            for (int lane = 0; lane < LANES; lane++) {
                int i = first + lane;
                float real = bank.real[i], imaginary = bank.imaginary[i];
                bank.real[i] = real * bank.pole_real[i] - imaginary * bank.pole_imaginary[i] +
                               push * bank.gain[i];
                bank.imaginary[i] = real * bank.pole_imaginary[i] + imaginary * bank.pole_real[i];
                sums[lane] += bank.imaginary[i];
            }
        out[n] += (sums[0] + sums[1]) + (sums[2] + sums[3]);
    }
    for (int i = 0; i < MODE_COUNT; i++)
        if (fabsf(bank.real[i]) + fabsf(bank.imaginary[i]) < faintest)
            bank.real[i] = bank.imaginary[i] = 0;
    *self = bank;
}

float modes_envelope(const mode_bank *self) {
    float sum = 0;
    for (int i = 0; i < MODE_COUNT; i++)
        sum += fabsf(self->real[i]) + fabsf(self->imaginary[i]);
    return sum;
}
