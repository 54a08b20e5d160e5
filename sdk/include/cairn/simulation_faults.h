/* Failures of a simulation's physics and scripts. Threads: as for the simulation. */
#ifndef CAIRN_SIMULATION_FAULTS_H
#define CAIRN_SIMULATION_FAULTS_H

#include "script.h"
#include "simulation_core.h"

#define CAIRN_SIMULATION_FAULTS "cairn.simulation.faults/1"

typedef struct cairn_simulation_faults {
    uint32_t size;

    /* Searches the parts for a failure now, as is worth doing before a run pauses or ends. Returns
     * the view's `failure`. */
    const cairn_simulation_failure *(*find_failure)(cairn_simulation *simulation);
    /* Goes back to just before the view's `failure`, if there is one: to its `step` less one, with
     * the commands that were applied then. */
    bool (*return_to_good)(cairn_simulation *simulation, cairn_error *error);

    /* The scripts that were stopped since the last `load`, oldest first; false past the last. The
     * text lasts until the simulation next changes. */
    bool (*script_fault)(cairn_simulation *simulation, size_t index, cairn_script_fault *fault);
} cairn_simulation_faults;

#endif
