#include "simulation/table.h"

#include "recovery/journal.h"
#include "recovery/recover.h"
#include "simulation/simulation.h"
#include "swap/library.h"
#include "swap/swap.h"

void simulation_close(cairn_simulation *simulation) {
    if (simulation)
        swap_stop(simulation);
    simulation_release(simulation);
}

/* The released table holds the same functions as the five small ones, so each group of
 * initialisers is written once. */

#define CORE                                                                               \
    .open = simulation_open, .close = simulation_close, .load = simulation_load,           \
    .step = simulation_step, .view = simulation_view, .need_scene = simulation_need_scene, \
    .add_motion = simulation_add_motion, .add_force = simulation_add_force

#define FAULTS                                                                            \
    .find_failure = simulation_find_failure, .return_to_good = simulation_return_to_good, \
    .script_fault = simulation_script_fault

#define RECOVERY                                                             \
    .keep_journal = simulation_keep_journal, .find_recovery = recovery_find, \
    .recover = recovery_replay, .discard_recovery = recovery_discard,        \
    .keep_original = journal_keep_original, .read_original = recovery_read_original

#define STORAGE                                                                               \
    .save = simulation_save, .checkpoint = simulation_checkpoint,                             \
    .save_checkpoint = simulation_save_checkpoint,                                            \
    .file_has_changed = simulation_file_has_changed, .section_name = simulation_section_name, \
    .read_section = simulation_read_section, .write_section = simulation_write_section

#define SWAP                                                                                 \
    .hold_library = library_hold, .drop_library = library_drop, .watch_physics = swap_watch, \
    .offer_physics = swap_offer, .poll_swap = swap_poll

const cairn_simulation_core simulation_core_table = {sizeof simulation_core_table, CORE,
                                                     .apply = simulation_apply};
const cairn_simulation_faults simulation_faults_table = {sizeof simulation_faults_table, FAULTS};
const cairn_simulation_recovery simulation_recovery_table = {sizeof simulation_recovery_table,
                                                             RECOVERY};
const cairn_simulation_storage simulation_storage_table = {
    sizeof simulation_storage_table, STORAGE, .unknown_chunk = simulation_unknown_chunk};
const cairn_simulation_swap simulation_swap_table = {sizeof simulation_swap_table, SWAP};

const cairn_simulations simulation_table = {
    sizeof simulation_table, CORE, FAULTS, RECOVERY, STORAGE, SWAP, .apply = simulation_apply_json};
