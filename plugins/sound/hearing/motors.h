/* The loudest constraints that are driven and moving. As with rubs, those that were heard are
 * followed, and a few others are tried in each step. */
#ifndef SOUND_HEARING_MOTORS_H
#define SOUND_HEARING_MOTORS_H

#include "audition.h"

#include <formats/buffer.h>

/* What a constraint's properties say, which is slow to find out. */
typedef struct known_drive {
    cairn_id id;
    double expiry; /* in the world's time */
    bool is_driven;
    float most_force; /* N or N·m; may be infinite */
} known_drive;

/* Zero has heard nothing yet. */
typedef struct motor_search {
    cairn_id followed[MOST_MOTOR_CUES];
    size_t followed_count;
    byte_buffer roster;      /* cairn_id: the constraints whose turn is to come */
    known_drive drives[256]; /* each id has one place, which others share */
} motor_search;

void hear_motors(const audition *now, motor_search *search, cue_sheet *sheet);
void motor_search_release(motor_search *self);

#endif
