/* World text. */
#include "mutation.h"
#include "rig.h"
#include "target.h"

static void make(uint64_t *seed, byte_buffer *input) {
    cairn_simulation *world = rig_open_any(seed);
    rig_write_text(world, input);
    simulation_close(world);
}

static bool run(cairn_bytes input) {
    return rig_exercise(rig_open(input));
}

const fuzz_target text_target = {"text", make, mutate_json, run};
