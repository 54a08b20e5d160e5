/* fuzz --TARGET [OPTION...] [CORPUS | FILE...]. libFuzzer takes all but the first argument. It
 * needs no corpus to start from: the mutator makes sound inputs as it goes. */
#include "inventor.h"
#include "rig.h"
#include "target.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* An input shorter than this is not worth changing, and one in so many starts afresh. */
enum { SHORTEST_INPUT = 32, FRESH_RARITY = 8 };

int LLVMFuzzerInitialize(int *count, char ***arguments);
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t capacity, unsigned seed);

static const fuzz_target *const targets[] = {FUZZ_TARGETS, NULL};
static const fuzz_target *target;

int LLVMFuzzerInitialize(int *count, char ***arguments) {
    const char *given = *count > 1 ? (*arguments)[1] : "";
    for (size_t i = 0; targets[i]; i++)
        if (!strncmp(given, "--", 2) && !strcmp(given + 2, targets[i]->name))
            target = targets[i];
    if (!target) {
        fputs("the target must be one of:", stderr);
        for (size_t i = 0; targets[i]; i++)
            fprintf(stderr, " %s", targets[i]->name);
        fputs("\n", stderr);
        exit(EXIT_FAILURE);
    }
    rig_start();
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    target->run((cairn_bytes){data, size});
    return 0;
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t capacity, unsigned seed) {
    uint64_t state = seed;
    byte_buffer input = {0};
    if (size < SHORTEST_INPUT || !random_below(&state, FRESH_RARITY)) {
        target->make(&state, &input);
    } else {
        buffer_append(&input, data, size);
        target->mutate(&state, &input);
    }
    size = input.size < capacity ? input.size : capacity;
    memcpy(data, buffer_text(&input), size);
    buffer_release(&input);
    return size;
}
