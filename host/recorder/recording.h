/* The record of a run: checkpoints, and the commands between them. Since steps are deterministic,
 * any moment is the checkpoint before it and a replay. Hashes show where a replay is not exact.
 *
 * A moment is a number of steps since Play, with every command given at that step applied. A
 * segment runs from one checkpoint to the next, and was stepped by the first one's library. If that
 * does not resume exactly, the run itself went on from the checkpoint, as a replay does. */
#ifndef HOST_RECORDER_RECORDING_H
#define HOST_RECORDER_RECORDING_H

#include "formats/command.h"

#include <cairn/simulation_core.h>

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
    uint64_t serial; /* higher than that of any command before it, even one that has been erased */
    uint64_t moment;
    cairn_command command;
    arena memory; /* that the command points to */
} recorded_command;

typedef struct recording {
    size_t cap, bytes;                 /* the memory that it may take, and that it does */
    byte_buffer checkpoints, commands; /* each in order of time */
    byte_buffer outcomes;              /* of each step, before the commands that followed it */
    uint64_t first_outcome;            /* the moment of the first outcome */
    uint64_t now, last;
    size_t cursor;    /* the first command that the world has not had */
    uint64_t serials; /* given so far */
    uint64_t base;    /* the serial that stands for all that came before the first command */
} recording;

/* A state of the run, which can be recognised however the recording changes afterwards. */
typedef struct recording_place {
    uint64_t moment;
    uint64_t serial; /* of the last command applied, or the recording's base */
} recording_place;

/* Back to moment zero, with nothing recorded. */
void recording_clear(recording *tape);

/* The checkpoint that starts the segment which `moment` is in; NULL before the first. */
const checkpoint *recording_segment(const recording *tape, uint64_t moment);
uint64_t recording_first(const recording *tape);
/* Whether a replay from the checkpoint before this one leads through it to the same later steps. */
bool checkpoint_is_seamless(const checkpoint *mark);
/* Whether nothing is recorded beyond now. */
bool recording_is_live(const recording *tape);

/* The place of the world, and that of the first checkpoint, which there must be. */
recording_place recording_now(const recording *tape);
recording_place recording_start(const recording *tape);
/* Whether the run as it is recorded goes through a place; and whether it has done so by now. */
bool recording_passes(const recording *tape, recording_place place);
bool recording_has_reached(const recording *tape, recording_place place);
/* The commands from a place that it has reached to now. */
const recorded_command *recording_commands_since(const recording *tape, recording_place place,
                                                 size_t *count);

/* Adds a checkpoint of now, in place of any later ones. Later commands stay, to be replayed.
 * `rate` is steps a second. Old or crowded checkpoints make room. */
bool recording_add_checkpoint(recording *tape, cairn_bytes world, uint64_t hash,
                              cairn_library *library, double rate);
/* Adds a command that was applied now, in place of everything later. */
bool recording_add_command(recording *tape, const cairn_command *command);

/* The outcome of the next step, or NULL if it is yet to be recorded. */
const outcome *recording_expected(const recording *tape);
/* Advances by one moment, and keeps `result` if that moment is new. */
void recording_add_step(recording *tape, outcome result);
/* Goes back to the last moment whose world had taken no more than `step` steps, for a caller that
 * has put the world there. Later checkpoints go, and later commands stay. */
void recording_end_at(recording *tape, uint64_t step);

/* Applies the recorded commands that are due now. One that the world refuses is forgotten: under
 * another library, the world may have gone another way. */
void recording_replay_due(recording *tape, cairn_simulation *simulation);

#endif
