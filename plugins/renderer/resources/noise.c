/* The texture behind ripples and clouds: a sum of waves that each fit it a whole number of times,
 * so that it tiles. */
#include "resources/resources.h"

#define SIDE 256 /* a power of two */
#define WAVE_COUNT 96
#define LONGEST_WAVE 2.0f   /* crests across the texture */
#define SHORTEST_WAVE 40.0f /* likewise */
#define SLOPE_GAIN 0.034f   /* these two bring about three deviations of the sum within a byte */
#define CLOUD_GAIN 0.11f

typedef struct wave {
    int along_x, along_y, phase;
    float slope_x, slope_y, cloud;
} wave;

static wave make_wave(int index) {
    const float golden_angle = 2.3999632f; /* spreads the headings evenly */
    float crests = LONGEST_WAVE * powf(SHORTEST_WAVE / LONGEST_WAVE, (float)index / WAVE_COUNT);
    float x = cosf(golden_angle * (float)index), y = sinf(golden_angle * (float)index);
    float steepness = SLOPE_GAIN * minimum(1, 12 / crests);
    return (wave){.along_x = (int)lroundf(crests * x),
                  .along_y = (int)lroundf(crests * y),
                  .phase = index * index * index * 37 + index * 101,
                  .slope_x = steepness * x,
                  .slope_y = steepness * y,
                  .cloud = CLOUD_GAIN * powf(crests, -0.75f)};
}

static uint8_t to_byte(float signed_value) {
    return (uint8_t)(255 * clamp(0.5f + signed_value, 0, 1) + 0.5f);
}

static void fill_row(uint8_t *pixels, int y, const wave *waves, const float *sines) {
    for (int x = 0; x < SIDE; x++, pixels += 4) {
        float slope_x = 0, slope_y = 0, cloud = 0;
        for (const wave *next = waves; next < waves + WAVE_COUNT; next++) {
            float value =
                sines[(unsigned)(next->along_x * x + next->along_y * y + next->phase) % SIDE];
            slope_x += value * next->slope_x;
            slope_y += value * next->slope_y;
            cloud += value * next->cloud;
        }
        pixels[0] = to_byte(slope_x);
        pixels[1] = to_byte(slope_y);
        pixels[2] = to_byte(cloud);
    }
}

bool noise_upload(gpu_submissions *submissions, render_texture *texture) {
    render_context *context = submissions->device->context;
    uint8_t *pixels = context_allocate(context, 4 * SIDE * SIDE);
    if (!pixels)
        return false;
    float sines[SIDE];
    for (int i = 0; i < SIDE; i++)
        sines[i] = sinf(2 * (float)PI * (float)i / SIDE);
    wave waves[WAVE_COUNT];
    for (int i = 0; i < WAVE_COUNT; i++)
        waves[i] = make_wave(i);
    for (int y = 0; y < SIDE; y++)
        fill_row(pixels + 4 * SIDE * y, y, waves, sines);
    cairn_texture_description description = {
        .kind = CAIRN_TEXTURE_DATA, .width = SIDE, .height = SIDE, .pixels = pixels};
    bool uploaded = texture_upload(submissions, &description, texture);
    context_release(context, pixels);
    return uploaded;
}
