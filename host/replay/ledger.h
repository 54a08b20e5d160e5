/* Finds what each moment changes in a world's text, and writes that as a replay's records. It
 * compares texts, so it needs no word from the scripts, rules or keys that made the change. */
#ifndef HOST_REPLAY_LEDGER_H
#define HOST_REPLAY_LEDGER_H

#include "replay/layout.h"
#include "replay/motion.h"
#include "simulation/simulation.h"

/* Zero is one that has seen no world. */
typedef struct ledger {
    byte_buffer records; /* the chunk's content */
    uint64_t moment;     /* that is being noted */
    uint64_t last_change;

    byte_buffer entries[RECORD_KIND_COUNT]; /* what the last moment had, by ascending id */
    byte_buffer noted, inspected, text;
    uint64_t generation, revision, static_revision, shapes_hash, scene_hash;
} ledger;

/* `state` is that of the simulation. With `is_whole`, no section is left to lag. */
bool ledger_add_moment(ledger *self, cairn_simulation *simulation, const world_state *state,
                       bool is_whole, cairn_error *error);
void ledger_release(ledger *self);

#endif
