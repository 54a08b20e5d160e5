/* What hearing/ finds in one step, and synthesis/ plays. Speeds are per second of real time. */
#ifndef SOUND_CUES_H
#define SOUND_CUES_H

#include <stdbool.h>
#include <stdint.h>

enum { MOST_STRIKE_CUES = 6, MOST_RUB_CUES = 8, MOST_MOTOR_CUES = 4 };

typedef enum sound_material {
    SOUND_PLAIN,
    SOUND_WOOD,
    SOUND_METAL,
    SOUND_RUBBER,
    SOUND_ICE,
    SOUND_STONE,
    SOUND_PLASTIC,
    SOUND_GLASS,
    SOUND_MATERIAL_COUNT
} sound_material;

typedef struct sounding_body {
    uint32_t seed; /* detunes it a little, so that like parts do not sound as one */
    sound_material material;
    float size;    /* m, the mean of its sides */
    bool is_fixed; /* it is held all over, and hardly rings */
} sounding_body;

/* A sound as it reaches the listener. */
typedef struct cue_level {
    float amplitude; /* 1 is full scale */
    float pan;       /* from -1, left, to 1, right */
} cue_level;

typedef struct strike_cue {
    cue_level level;
    sounding_body bodies[2];
    float speed; /* m/s */
    bool is_break;
} strike_cue;

/* A cue with the key of one in the step before goes on in the same voice. No key is zero. */
typedef struct rub_cue {
    uint64_t key;
    cue_level level;
    sounding_body bodies[2];
    float sliding_share;                /* of the amplitude; the rest is rolling */
    float sliding_speed, rolling_speed; /* m/s */
    float turn_rate;                    /* rad/s */
} rub_cue;

typedef struct motor_cue {
    uint64_t key;
    cue_level level;
    float turn_rate; /* rad/s */
    float strain;    /* from 0 to 1, at its greatest force */
} motor_cue;

typedef struct cue_sheet {
    float seconds; /* that the step lasts */
    uint32_t strike_count, rub_count, motor_count;
    strike_cue strikes[MOST_STRIKE_CUES];
    rub_cue rubs[MOST_RUB_CUES];
    motor_cue motors[MOST_MOTOR_CUES];
} cue_sheet;

#endif
