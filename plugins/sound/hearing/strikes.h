/* The loudest hits and breaks among a step's events. */
#ifndef SOUND_HEARING_STRIKES_H
#define SOUND_HEARING_STRIKES_H

#include "audition.h"

void hear_strikes(const audition *now, cue_sheet *sheet);

#endif
