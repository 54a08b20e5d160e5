/* The record of a run: checkpoints, and the commands between them. Since steps are deterministic,
 * any moment is the checkpoint before it and a replay. Hashes show where a replay is not exact.
 *
 * A moment is a number of steps since Play, with every command given at that step applied. A
 * stretch runs from one checkpoint to the next, and was stepped by the first one's library. */
#ifndef EDITOR_RUNNER_TIMELINE_H
#define EDITOR_RUNNER_TIMELINE_H

#include "runner/services.h"

#include <formats/buffer.h>

/* What the world was like, by which a replay is checked. */
typedef struct outcome {
    uint64_t step;
    uint64_t hash; /* zero if none was taken */
} outcome;

typedef struct checkpoint {
    uint64_t moment;
    size_t cursor;          /* the first command that it does not include */
    cairn_library *library; /* held */
    byte_buffer world;
    uint64_t hash; /* of that world */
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
    byte_buffer outcomes;              /* of each step, before the commands that followed it */
    uint64_t first_outcome;            /* the moment of the first */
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
bool timeline_add_checkpoint(timeline *line, cairn_bytes world, uint64_t hash,
                             cairn_library *library, double rate);
/* Adds a command that was applied now, in place of everything later. */
bool timeline_add_command(timeline *line, cairn_bytes command);

/* That of the next step, or NULL if it is yet to be recorded. */
const outcome *timeline_expected(const timeline *line);
/* Moves on a moment, and keeps `result` if that moment is new. */
void timeline_add_step(timeline *line, outcome result);
/* Goes back to the last moment whose world had taken no more than `step` steps, for a caller that
 * has put the world there. Later checkpoints go, and later commands stay. */
void timeline_end_at(timeline *line, uint64_t step);

/* Applies the recorded commands that are due now. One that the world refuses is forgotten: under
 * another library, the world may have gone another way. */
void timeline_replay_due(timeline *line, cairn_simulation *simulation);

#endif
