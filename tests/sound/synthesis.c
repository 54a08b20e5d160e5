/* The synthesiser alone: cues go in and samples come out, with no world and no device. */
#include "analysis.h"
#include "synthesis/mixer.h"

#include <formats/list.h>
#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

#define STEP (1.0f / 60) /* s */

static mixer synthesiser;
static byte_buffer recording;

static int start_afresh(void **state) {
    (void)state;
    synthesiser = (mixer){.gain = 1, .wanted_gain = 1};
    buffer_release(&recording);
    return 0;
}

static clip record(double seconds) {
    size_t count = (size_t)(seconds * CAIRN_SOUND_RATE);
    mixer_render(&synthesiser, buffer_extend(&recording, count * sizeof(stereo_frame)), count);
    return clip_of(&recording);
}

static sounding_body body_of(sound_material material, float size) {
    return (sounding_body){.seed = 1, .material = material, .size = size};
}

static cue_sheet strike_of(sounding_body body, float speed) {
    return (cue_sheet){
        .seconds = STEP, .strike_count = 1, .strikes = {{{0.3f, 0}, {body, body}, speed, false}}};
}

static clip play_once(cue_sheet sheet, double seconds) {
    start_afresh(NULL);
    mixer_play(&synthesiser, &sheet);
    return clip_from_onset(record(seconds));
}

/* Gives the second half, by when it has swelled. */
static clip sustain(cue_sheet sheet) {
    start_afresh(NULL);
    for (int step = 0; step < 30; step++) {
        mixer_play(&synthesiser, &sheet);
        record(STEP);
    }
    return clip_between(clip_of(&recording), 15 * STEP, INFINITY);
}

static void materials_differ_in_pitch_and_in_ring(void **state) {
    (void)state;
    double centroids[SOUND_MATERIAL_COUNT], rings[SOUND_MATERIAL_COUNT];
    for (sound_material material = 0; material < SOUND_MATERIAL_COUNT; material++) {
        clip sound = play_once(strike_of(body_of(material, 0.3f), 3), 1.5);
        centroids[material] = clip_centroid(sound);
        rings[material] = clip_ring_time(sound);
        assert_true(clip_peak(sound) > 0.04 && clip_peak(sound) < 0.5);
        for (sound_material other = 0; other < material; other++)
            if (fabs(log(centroids[material] / centroids[other])) < log(1.2) &&
                fabs(log(rings[material] / rings[other])) < log(1.4))
                fail_msg("materials %d and %d sound alike", other, material);
    }
    assert_true(centroids[SOUND_RUBBER] * 2 < centroids[SOUND_WOOD]);
    assert_true(centroids[SOUND_WOOD] * 2 < centroids[SOUND_GLASS]);
    assert_true(rings[SOUND_METAL] > 4 * rings[SOUND_WOOD]);
    assert_true(rings[SOUND_GLASS] > 4 * rings[SOUND_STONE]);
}

static void a_smaller_or_faster_hit_is_brighter(void **state) {
    (void)state;
    double usual = clip_centroid(play_once(strike_of(body_of(SOUND_WOOD, 0.5f), 0.5f), 0.2));
    assert_true(clip_centroid(play_once(strike_of(body_of(SOUND_WOOD, 0.05f), 0.5f), 0.2)) >
                2 * usual);
    assert_true(clip_centroid(play_once(strike_of(body_of(SOUND_WOOD, 0.5f), 30), 0.2)) >
                1.15 * usual);
}

static void a_break_cracks_for_longer_than_a_hit(void **state) {
    (void)state;
    cue_sheet sheet = strike_of(body_of(SOUND_STONE, 0.3f), 8);
    double hit = clip_ring_time(play_once(sheet, 0.5));
    sheet.strikes[0].is_break = true;
    assert_true(clip_ring_time(play_once(sheet, 0.5)) > 2 * hit);
}

static cue_sheet rub_of(float sliding_share, float speed) {
    sounding_body wood = body_of(SOUND_WOOD, 0.3f);
    return (cue_sheet){.seconds = STEP,
                       .rub_count = 1,
                       .rubs = {{1, {0.3f, 0}, {wood, wood}, sliding_share, speed, speed, speed}}};
}

static cue_sheet motor_of(float turn_rate, float strain) {
    return (cue_sheet){
        .seconds = STEP, .motor_count = 1, .motors = {{1, {0.3f, 0}, turn_rate, strain}}};
}

static void rubs_and_motors_follow_their_speed(void **state) {
    (void)state;
    double slide = clip_centroid(sustain(rub_of(1, 0.5f)));
    double roll = clip_centroid(sustain(rub_of(0, 0.5f)));
    assert_true(slide > 1.5 * roll);
    assert_true(clip_centroid(sustain(rub_of(1, 8))) > 1.4 * slide);
    assert_true(clip_centroid(sustain(rub_of(0, 8))) > 1.4 * roll);
    double hum = clip_centroid(sustain(motor_of(3, 0)));
    assert_true(clip_centroid(sustain(motor_of(35, 0))) > 2.5 * hum);
    assert_true(clip_centroid(sustain(motor_of(3, 1))) > 1.15 * hum);
}

static void falls_silent_when_hushed_or_left_alone(void **state) {
    (void)state;
    cue_sheet sheet = strike_of(body_of(SOUND_METAL, 1), 3);
    sheet.motor_count = 1;
    sheet.motors[0] = motor_of(5, 0).motors[0];
    assert_true(clip_level(sustain(sheet)) > 0.05);
    mixer_hush(&synthesiser);
    buffer_clear(&recording);
    assert_true(clip_peak(clip_between(record(0.2), 0.1, 0.2)) == 0);

    sustain(rub_of(0.5f, 2));
    buffer_clear(&recording);
    clip afterwards = record(0.7);
    assert_true(clip_level(clip_between(afterwards, 0.1, 0.2)) > 0.01); /* a step may be late */
    assert_true(clip_peak(clip_between(afterwards, 0.6, 0.7)) == 0);
}

static void a_loud_hit_gets_a_voice_when_all_are_taken(void **state) {
    (void)state;
    cue_sheet sheet = strike_of(body_of(SOUND_METAL, 1), 3);
    sheet.strikes[0].level = (cue_level){0.002f, 1};
    for (int i = 0; i < 4 * VOICE_COUNT; i++)
        mixer_play(&synthesiser, &sheet);
    assert_true(clip_peak(record(0.05)) < 2 * STRIKE_VOICES * 0.002);
    sheet.strikes[0].level = (cue_level){0.6f, -1};
    mixer_play(&synthesiser, &sheet);
    assert_true(clip_left_share(record(0.1)) > 0.9);
}

/* Evenly spread on a logarithmic scale. */
static float random_between(uint32_t *seed, float low, float high) {
    return low * powf(high / low, random_share(seed));
}

static sounding_body random_body(uint32_t *seed) {
    sound_material material = (sound_material)(random_share(seed) * SOUND_MATERIAL_COUNT);
    float size = random_between(seed, 0.005f, 3);
    bool is_fixed = random_share(seed) < 0.3f;
    return (sounding_body){*seed, material, size, is_fixed};
}

static cue_sheet random_sheet(uint32_t *seed, float loudest) {
    cue_sheet sheet = {.seconds = STEP,
                       .strike_count = MOST_STRIKE_CUES,
                       .rub_count = MOST_RUB_CUES,
                       .motor_count = MOST_MOTOR_CUES};
    for (int i = 0; i < MOST_RUB_CUES; i++) {
        cue_level level = {.amplitude = random_between(seed, 1e-6f, loudest)};
        level.pan = 2 * random_share(seed) - 1;
        sounding_body a = random_body(seed), b = random_body(seed);
        float speed = random_between(seed, 1e-3f, 1e4f), share = random_share(seed);
        uint64_t key = 1 + (uint64_t)(30 * random_share(seed));
        sheet.rubs[i] = (rub_cue){key, level, {a, b}, share, speed, speed, 100 * speed};
        sheet.strikes[i % MOST_STRIKE_CUES] = (strike_cue){level, {a, b}, speed, share < 0.1f};
        sheet.motors[i % MOST_MOTOR_CUES] = (motor_cue){key, level, 10 * speed, share};
    }
    return sheet;
}

static void no_cues_make_it_clip(void **state) {
    (void)state;
    uint32_t seed = 5;
    for (int step = 0; step < 240; step++) {
        cue_sheet sheet = random_sheet(&seed, step / 30 % 2 ? 1000 : 0.01f);
        sheet.strikes[0].level.amplitude = step % 2 ? NAN : INFINITY;
        mixer_play(&synthesiser, &sheet);
        record(2 * STEP * random_share(&seed));
    }
    double peak = clip_peak(clip_of(&recording));
    assert_true(peak > 0.8 && peak <= CEILING * (1 + 1e-5));
}

#define SYNTHESIS_TEST(name) cmocka_unit_test_setup_teardown(name, start_afresh, start_afresh)

int main(void) {
    const struct CMUnitTest tests[] = {
        SYNTHESIS_TEST(materials_differ_in_pitch_and_in_ring),
        SYNTHESIS_TEST(a_smaller_or_faster_hit_is_brighter),
        SYNTHESIS_TEST(a_break_cracks_for_longer_than_a_hit),
        SYNTHESIS_TEST(rubs_and_motors_follow_their_speed),
        SYNTHESIS_TEST(falls_silent_when_hushed_or_left_alone),
        SYNTHESIS_TEST(a_loud_hit_gets_a_voice_when_all_are_taken),
        SYNTHESIS_TEST(no_cues_make_it_clip),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
