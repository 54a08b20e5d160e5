/* Which builds can play together: those that simulate alike, whoever compiled them. */
#ifndef NETWORK_WORLD_BUILD_H
#define NETWORK_WORLD_BUILD_H

#include "world/shared_world.h"

enum { BUILD_NAME_CAPACITY = 200 };

typedef struct build {
    uint64_t library_hash; /* of the physics that it was found for */
    uint64_t fingerprint;  /* equal for builds that took a trial world to the same state */
    char name[BUILD_NAME_CAPACITY];
} build;

/* Of the program, with the physics that `world` is on. It takes a few milliseconds. */
build build_identify(const shared_world *world);

#endif
