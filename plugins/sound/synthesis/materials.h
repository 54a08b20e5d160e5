/* How each material rings. */
#ifndef SOUND_MATERIALS_H
#define SOUND_MATERIALS_H

#include "cues.h"

#define REFERENCE_SIZE 0.3f /* m: of the body that the figures below are for */

typedef struct acoustics {
    float pitch; /* Hz, of the lowest mode */
    /* A mode of frequency f decays at `damping` + pi * `loss_factor` * f, in 1/s. The ear tells
     * materials apart chiefly by this. */
    float damping, loss_factor;
    float contact_time; /* s that a hit at 1 m/s lasts. A softer material excites fewer modes. */
    float grit;         /* the amplitude of the noise of a hit, relative to that of its modes */
    float grain;        /* Hz: the middle of the noise of sliding at 1 m/s */
} acoustics;

const acoustics *acoustics_of(sound_material material);

#endif
