/* The worlds that the physics benchmark times. */
#ifndef TESTS_BENCHMARKS_SCENES_H
#define TESTS_BENCHMARKS_SCENES_H

#include "test_world.h"

#define ON_ITS_SIDE "[0.70710678, 0, 0, 0.70710678]"

/* Appends the parts, each after a comma, and the constraints likewise. `scale` multiplies how many
 * there are. */
typedef void scene_builder(byte_buffer *parts, byte_buffer *constraints, double scale);

typedef struct scene {
    const char *name, *about;
    uint32_t steps;
    bool sleeps;
    scene_builder *build;
    /* Edits the world before a step; may be NULL. */
    void (*edit)(test_world *world, uint32_t step);
} scene;

extern const scene scenes[];
extern const size_t scene_count;

/* Evenly spread over [0, 1), and the same in every run. */
static inline double scatter(int index) {
    return fmod(index * 0.6180339887498949, 1);
}

/* World text, for the caller to release. */
byte_buffer scene_text(const scene *scene, double scale);

#endif
