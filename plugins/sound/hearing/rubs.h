/* The loudest contacts that slide or roll. Those that were heard in the last step are followed, and
 * a few other moving parts are tried in each step, so the cost does not grow with the world. */
#ifndef SOUND_HEARING_RUBS_H
#define SOUND_HEARING_RUBS_H

#include "audition.h"

#include <formats/buffer.h>

enum { ROSTER_SIZE = 256 };

/* Zero has heard nothing yet. */
typedef struct rub_search {
    cairn_id followed[MOST_RUB_CUES];
    size_t followed_count;
    cairn_id roster[ROSTER_SIZE]; /* the parts whose turn is to come */
    size_t roster_count;
    size_t rosters_drawn;
    byte_buffer moved; /* room for cairn_moved_part */
} rub_search;

void hear_rubs(const audition *now, rub_search *search, cue_sheet *sheet);
void rub_search_release(rub_search *self);

#endif
