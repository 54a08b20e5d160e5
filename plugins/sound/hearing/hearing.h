/* Finds what is loudest in a step. It only reads the world, and makes no samples. */
#ifndef SOUND_HEARING_H
#define SOUND_HEARING_H

#include "motors.h"
#include "rubs.h"

/* Zero has heard nothing yet. */
typedef struct hearing {
    part_cache parts;
    rub_search rubs;
    motor_search motors;
} hearing;

void hearing_step(hearing *self, const cairn_heard_step *step, const cairn_ears *listener,
                  cue_sheet *sheet);
/* Leaves it as it was at first, and owning no memory. */
void hearing_forget(hearing *self);

#endif
