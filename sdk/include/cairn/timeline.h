/* A run, from Play to Stop, recorded as checkpoints and the commands between them. After a rewind
 * the recorded commands play again, until a new one replaces the rest of the recording.
 *
 * A run whose physics fails is paused on its last good step, or ended if that is lost. The call
 * then returns false, and the status has a `halt`. Threads: as for the simulation. */
#ifndef CAIRN_TIMELINE_H
#define CAIRN_TIMELINE_H

#include "recorder.h"
#include "simulation_swap.h"

#define CAIRN_TIMELINE "cairn.timeline/1"

typedef struct cairn_timeline {
    uint32_t size;

    /* Begins a run unless there is one, and sets whether it is playing or paused. */
    bool (*play)(cairn_recorder *recorder, bool playing, cairn_error *error);
    /* Returns to the world as built. With `keep`, the world as it is becomes that, as one edit. */
    bool (*stop)(cairn_recorder *recorder, bool keep, cairn_error *error);

    /* One step. If there is no run, it begins a paused one. */
    bool (*step)(cairn_recorder *recorder, cairn_error *error);
    /* Searches every part for a failure that the plugin has not reported. Call it on pausing. */
    bool (*check)(cairn_recorder *recorder, cairn_error *error);
    /* Pauses at the recorded moment nearest to `moment`. Warns if the replay is not exact. */
    bool (*seek)(cairn_recorder *recorder, uint64_t moment, cairn_error *error);

    /* Writes the run so far as the world file `path`, and a command stream beside it that ends in
     * ".jsonl". The log gives the `cairn run` line that replays them, and the hash to expect. */
    bool (*export_run)(cairn_recorder *recorder, const char *path, cairn_error *error);

    /* As in simulation_swap.h, without waiting. It fills `news` even when it returns false. */
    bool (*poll_swap)(cairn_recorder *recorder, cairn_swap_news *news, cairn_error *error);
} cairn_timeline;

#endif
