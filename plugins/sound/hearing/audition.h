/* What the stages of hearing share while they listen to one step. */
#ifndef SOUND_AUDITION_H
#define SOUND_AUDITION_H

#include "cues.h"

#include <cairn/sound.h>
#include <formats/dvector.h>

#define STANDARD_GRAVITY 9.81f /* m/s², which relates a weight to its mass */

/* What is slow to find out about a part. */
typedef struct known_part {
    cairn_id id;
    double expiry; /* in the world's time */
    sounding_body body;
    bool is_round;
} known_part;

/* Each id has one place here, which others share. */
typedef struct part_cache {
    known_part entries[256];
} part_cache;

typedef struct audition {
    const cairn_heard_step *step;
    cairn_world_status status;
    float speed; /* simulated seconds in a real one */
    dvec3 ear;
    vec3 right;
    part_cache *parts;
} audition;

known_part audition_part(const audition *self, const cairn_part_state *part);
/* The world itself, or a part that has gone, is a fixed plain body. */
sounding_body audition_body(const audition *self, cairn_id part);

/* A sound's amplitude is (`strength` / distance^4)^(1/4), where a strength is a mass times a speed
 * cubed. This is what is in the brackets, which ranks sounds with no roots to take. */
float audition_rank(const audition *self, const double place[3], float strength);
/* `factor` says how loud this kind of sound is, beside a hit. */
cue_level audition_level(const audition *self, const double place[3], float rank, float factor);

#endif
