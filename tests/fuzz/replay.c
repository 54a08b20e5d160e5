/* A small seeded share of each fuzz target, for any compiler. */
#include "inventor.h"
#include "rig.h"
#include "system/files.h"
#include "target.h"

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

/* Left behind by a failure, for the fuzzer to take. */
#define INPUT_FILE BUILD_FOLDER "/tests/fuzz/last-input"

enum { SOUND_INPUTS = 40, MUTANTS_EACH = 10, MOST_MUTATIONS = 3 };

static bool run(const fuzz_target *target, const byte_buffer *input) {
    assert_true(file_write_lazily(INPUT_FILE, buffer_bytes(input), NULL));
    return target->run(buffer_bytes(input));
}

static void replay(void **state) {
    const fuzz_target *target = *state;
    byte_buffer sound = {0}, mutant = {0};
    uint64_t seed = 1;
    size_t taken = 0;
    for (int i = 0; i < SOUND_INPUTS; i++) {
        buffer_clear(&sound);
        target->make(&seed, &sound);
        run(target, &sound);
        for (int j = 0; j < MUTANTS_EACH; j++) {
            buffer_clear(&mutant);
            buffer_append(&mutant, sound.data, sound.size);
            for (int count = 0; count <= j % MOST_MUTATIONS; count++)
                target->mutate(&seed, &mutant);
            taken += run(target, &mutant);
        }
    }
    buffer_release(&sound);
    buffer_release(&mutant);
    /* Mutants that all die at the door, or that change nothing, would prove nothing. */
    assert_in_range(taken, SOUND_INPUTS / 2, SOUND_INPUTS * (MUTANTS_EACH - 1));
}

int main(void) {
    const fuzz_target *targets[] = {FUZZ_TARGETS};
    struct CMUnitTest tests[sizeof targets / sizeof *targets];
    for (size_t i = 0; i < sizeof targets / sizeof *targets; i++)
        tests[i] =
            (struct CMUnitTest){targets[i]->name, replay, .initial_state = (void *)targets[i]};
    rig_start();
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    rig_stop();
    return failures;
}
