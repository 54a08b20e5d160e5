/* The solver's tunable numbers. */
#include "dynamics/life.h"

#include <formats/error.h>
#include <formats/text.h>
#include <string.h>

typedef struct tunable {
    size_t offset;
    cairn_tunable description;
} tunable;

#define TUNABLE(name, unit, standard, low, high) \
    {                                            \
        offsetof(tuning, name), {                \
#name, unit, 0, standard, low, high  \
        }                                        \
    }

/* A saved world numbers them in this order. */
static const tunable tunables[TUNABLE_COUNT] = {
    TUNABLE(substeps, "", BASE_SUBSTEPS, 1, MOST_SUBSTEPS),
    TUNABLE(contact_stiffness, "rad", 1.25, 0.0625, 2),
    TUNABLE(contact_damping, "", 5, 0.25, 50),
    TUNABLE(joint_stiffness, "rad", 1.5625, 0.0625, 4),
    TUNABLE(joint_damping, "", 2, 0.25, 50),
    TUNABLE(push_speed, "m/s", 3, 0, 100),
    TUNABLE(reuse, "", 0.015625, 0, 0.03125),
    TUNABLE(sleep_speed, "m/s", 0.03125, 0, 10),
    TUNABLE(sleep_time, "s", 0.5, 0.0625, 60)};

tuning standard_tuning(void) {
    tuning standard = {0};
    for (uint32_t i = 0; i < TUNABLE_COUNT; i++)
        tunable_set(&standard, i, tunables[i].description.standard);
    return standard;
}

cairn_tunable tunable_at(const tuning *tuning, uint32_t index) {
    cairn_tunable found = tunables[index].description;
    found.value = *(const float *)((const char *)tuning + tunables[index].offset);
    return found;
}

bool tunable_set(tuning *tuning, uint32_t index, double value) {
    if (!(value >= tunables[index].description.low && value <= tunables[index].description.high))
        return false;
    *(float *)((char *)tuning + tunables[index].offset) = (float)value;
    tuning->substeps = floorf(tuning->substeps);
    return true;
}

bool dynamics_tune(cairn_world *world, const char *name, double value, double *before,
                   cairn_error *error) {
    for (uint32_t i = 0; i < TUNABLE_COUNT; i++) {
        cairn_tunable known = tunable_at(&world->dynamics->tuning, i);
        if (strcmp(known.name, name) != 0)
            continue;
        *before = known.value;
        world->dynamics->plan.stale = world->dynamics->joints_stale = true;
        return tunable_set(&world->dynamics->tuning, i, value) ||
               error_set(error, "tunable \"%s\" must be from %g to %g", name, known.low,
                         known.high);
    }
    return error_set(error, "there is no tunable %s", text_quote(name).text);
}
