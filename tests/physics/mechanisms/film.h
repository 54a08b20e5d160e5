/* A run of a mechanism through any physics plugin, with a frame every sixtieth of a second. */
#ifndef TESTS_PHYSICS_MECHANISMS_FILM_H
#define TESTS_PHYSICS_MECHANISMS_FILM_H

#include "mechanism.h"

typedef struct frame {
    part_motion parts[MOST_PARTS];
    double coordinates[MOST_JOINTS];
} frame;

typedef struct film {
    int count; /* the first frame is the start */
    frame *frames;
    bool has_contact;
    /* Why it is cut short, or empty: the plugin refused or failed, or the mechanism blew up. */
    cairn_error fault;
} film;

/* `rate` is a multiple of RATE. Release the film afterwards. */
film film_mechanism(const cairn_physics *physics, const mechanism *machine, int rate,
                    double seconds);
void film_release(film *run);

#endif
