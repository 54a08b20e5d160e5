/* The sound plugin, as the simulation's thread feeds it. */
#ifndef EDITOR_RUNNER_SPEAKER_H
#define EDITOR_RUNNER_SPEAKER_H

#include <cairn/sound.h>

struct simulation_context;

/* Zero is an editor with no sound. */
typedef struct speaker {
    const cairn_sounds *sounds;
    cairn_sound *sound;
} speaker;

/* After each step. Those of a paused run are not heard, and nor are a prediction's. */
void speaker_hear(const speaker *self, const struct simulation_context *sim);
/* Silences a run that is not playing. */
void speaker_follow(const speaker *self, const struct simulation_context *sim);

#endif
