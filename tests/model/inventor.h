/* Seeded values, objects and commands, made up from a physics plugin's description of itself. A
 * property that is added to the plugin is thus tested and fuzzed with no change here. */
#ifndef TESTS_MODEL_INVENTOR_H
#define TESTS_MODEL_INVENTOR_H

#include <cairn/physics.h>
#include <jansson.h>

typedef struct inventor {
    const cairn_physics *physics;
    json_t *description;
    cairn_world *world; /* what it refers to; set it before inventing */
    uint64_t seed;
    /* The percentage of numbers that come from the whole of their range, and not from near 1. */
    uint32_t wildness;
} inventor;

inventor inventor_start(const cairn_physics *physics, uint64_t seed);
void inventor_stop(inventor *maker);

/* From 0 to limit - 1. */
uint32_t random_below(uint64_t *seed, size_t limit);

/* The description of a type's properties. `family` is such as "constraints"; "part" and "settings"
 * take no type. */
const json_t *inventor_properties(const inventor *maker, const char *family, const char *type);

/* All that follows gives a new reference. */

/* In its range, and with all its members. */
json_t *invent_value(inventor *maker, const json_t *property);
json_t *invent_shape(inventor *maker, const char *type);
/* The world takes most of them, and refuses some. */
json_t *invent_command(inventor *maker);

/* Gives the text of a value that it then drops, for the caller to free. */
char *take_text(json_t *value);

#endif
