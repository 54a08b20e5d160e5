/* The bits that each sample comes to. They are the same from every compiler, processor, thread
 * count and SIMD width, so a change here is a change to the physics: see docs/contributing.md. */
#include "test_mechanics.h"

#include <inttypes.h>
#include <stdio.h>

enum { STEPS = 120 };

typedef struct pin {
    const char *sample;
    uint64_t hash;
} pin;

static const pin pins[] = {
    {"boat", 0x94c11238cdbcd8a3},     {"bridge", 0xb1297cde8721a268},
    {"car", 0xd24d8f596248bf70},      {"clock", 0xf2cf9b049bf31b78},
    {"catapult", 0x962343293bdb3625}, {"crane", 0x8e7994b08dd34c1a},
    {"gears", 0x156c495a4337a75a},    {"glider", 0x21311f7d19399f54},
    {"ragdoll", 0x87b5dc511db9422e},  {"stack", 0xb296edc79597d92d},
    {"tank", 0x4462c996a8ed4d8a},     {"walker", 0x595c46f600547a30},
};

static uint64_t hash_after_steps(const char *sample, test_options options) {
    char path[1024];
    snprintf(path, sizeof path, "%s/%s.json", SAMPLES_FOLDER, sample);
    test_world *world = test_open_file(options, path);
    test_step(world, STEPS);
    uint64_t hash = test_hash(world);
    test_close(world);
    return hash;
}

static void every_width_gives_the_pinned_hashes(void **state) {
    (void)state;
    static const test_options ways[] = {{1, CAIRN_SIMD_SCALAR},
                                        {2, CAIRN_SIMD_PORTABLE},
                                        {3, CAIRN_SIMD_AVX2},
                                        {1, CAIRN_SIMD_AVX512}};
    int wrong = 0;
    for (size_t way = 0; way < COUNT(ways); way++) {
        if (!test_has_simd(ways[way].simd))
            continue;
        for (size_t i = 0; i < COUNT(pins); i++) {
            uint64_t hash = hash_after_steps(pins[i].sample, ways[way]);
            if (hash == pins[i].hash)
                continue;
            print_error("way %zu: {\"%s\", 0x%016" PRIx64 "},\n", way, pins[i].sample, hash);
            wrong++;
        }
    }
    assert_int_equal(wrong, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {WORLD_TEST(every_width_gives_the_pinned_hashes)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
