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

/* After each step that the clock asked for. Single steps and seeks are not heard. */
void speaker_hear(const speaker *self, const struct simulation_context *sim);
/* Silences a run that is not playing. */
void speaker_follow(const speaker *self, const struct simulation_context *sim);

#endif
