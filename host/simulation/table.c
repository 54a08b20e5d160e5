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

const cairn_simulations simulation_table = {
    .size = sizeof(cairn_simulations),
    .open = simulation_open,
    .close = simulation_close,
    .load = simulation_load,
    .save = simulation_save,
    .checkpoint = simulation_checkpoint,
    .apply = simulation_apply_json,
    .step = simulation_step,
    .view = simulation_view,
    .need_scene = simulation_need_scene,
    .script_fault = simulation_script_fault,
    .section_name = simulation_section_name,
    .read_section = simulation_read_section,
    .write_section = simulation_write_section,
    .add_motion = simulation_add_motion,
    .add_force = simulation_add_force,
    .hold_library = library_hold,
    .drop_library = library_drop,
    .watch_physics = swap_watch,
    .offer_physics = swap_offer,
    .poll_swap = swap_poll,
    .keep_journal = simulation_keep_journal,
    .find_recovery = recovery_find,
    .recover = recovery_replay,
    .discard_recovery = recovery_discard,
    .keep_original = journal_keep_original,
    .read_original = recovery_read_original,
    .find_failure = simulation_find_failure,
    .return_to_good = simulation_return_to_good,
    .file_has_changed = simulation_file_has_changed,
    .save_checkpoint = simulation_save_checkpoint,
};
