/* The worlds that the physics benchmark times. */
#ifndef TESTS_BENCHMARKS_SCENES_H
#define TESTS_BENCHMARKS_SCENES_H

#include "test_world.h"

typedef struct scene {
    const char *name, *about;
    uint32_t steps;
    bool sleeps;
    /* Appends the parts, each after a comma, and the constraints likewise. `scale` multiplies how
     * many there are. */
    void (*build)(byte_buffer *parts, byte_buffer *constraints, double scale);
    /* Edits the world before a step; may be NULL. */
    void (*edit)(test_world *world, uint32_t step);
} scene;

extern const scene scenes[];
extern const size_t scene_count;

/* World text, for the caller to release. */
byte_buffer scene_text(const scene *scene, double scale);

#endif
