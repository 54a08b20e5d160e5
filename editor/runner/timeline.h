/* The record of a run: checkpoints, and the commands between them. Since steps are deterministic,
 * any moment is the checkpoint before it and a replay.
 *
 * A moment is a number of steps since Play, with every command given at that step applied. A
 * stretch runs from one checkpoint to the next, and was stepped by the first one's library. */
#ifndef EDITOR_RUNNER_TIMELINE_H
#define EDITOR_RUNNER_TIMELINE_H

#include "runner/services.h"

#include <formats/buffer.h>

typedef struct checkpoint {
    uint64_t moment;
    size_t cursor;          /* the first command that it does not include */
    cairn_library *library; /* held */
    byte_buffer world;
} checkpoint;

typedef struct recorded_command {
    uint64_t moment;
    char *text;
    size_t size;
} recorded_command;

typedef struct timeline {
    const cairn_simulations *simulations;
    size_t cap, bytes;
    byte_buffer checkpoints, commands; /* each in order of time */
    uint64_t now, last;
    size_t cursor; /* the first command that the world has not had */
} timeline;

/* Back to moment zero, with nothing recorded. */
void timeline_clear(timeline *line);

/* The checkpoint that starts the stretch which `moment` is in; NULL before the first. */
const checkpoint *timeline_stretch(const timeline *line, uint64_t moment);
uint64_t timeline_first(const timeline *line);
/* Whether nothing is recorded beyond now. */
bool timeline_is_live(const timeline *line);

/* Adds a checkpoint of now, in place of any later ones. Later commands stay, to be replayed.
 * `rate` is steps a second. Old or crowded checkpoints make room. */
bool timeline_add_checkpoint(timeline *line, cairn_bytes world, cairn_library *library,
                             double rate);
/* Adds a command that was applied now, in place of everything later. */
bool timeline_add_command(timeline *line, cairn_bytes command);

/* Applies the recorded commands that are due now. One that the world refuses is forgotten: under
 * another library, the world may have gone another way. */
void timeline_replay_due(timeline *line, cairn_simulation *simulation);

#endif
