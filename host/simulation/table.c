#include "simulation/table.h"

#include "recovery/journal.h"
#include "recovery/recover.h"
#include "simulation/simulation.h"
#include "swap/library.h"
#include "swap/swap.h"

const cairn_simulations simulation_table = {
    .size = sizeof(cairn_simulations),
    .open = simulation_open,
    .close = simulation_close,
    .load = simulation_load,
    .save = simulation_save,
    .checkpoint = simulation_checkpoint,
    .apply = simulation_apply,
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
    .keep_journal = journal_keep,
    .find_recovery = recovery_find,
    .recover = recovery_replay,
    .discard_recovery = recovery_discard,
    .keep_original = journal_keep_original,
    .read_original = recovery_read_original,
};
