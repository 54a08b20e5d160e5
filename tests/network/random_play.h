/* Players who do anything at all, for a test and for the benchmark. */
#ifndef TESTS_NETWORK_RANDOM_PLAY_H
#define TESTS_NETWORK_RANDOM_PLAY_H

#include "crowd.h"

typedef struct play_tally {
    uint64_t accepted, refused;
} play_tally;

/* Each guest adds, moves, joins, removes, undoes, drives and now and then stops or rewinds, about
 * four times a second. The world is to be a yard with two cars. */
play_tally play_at_random(uint64_t seed, double seconds);

#endif
