/* How a call tells of its failure. */
#include "sim.h"

#include "formats/error.h"

bool sim_fail(const cairn_sim *sim) {
    sim->host->log(sim->host, CAIRN_LOG_WARNING, sim->error.message);
    return false;
}

bool sim_require(cairn_sim *sim, const void *table, const char *what) {
    return sim_check(
        sim, table || error_set(&sim->error, "%s has no %s", sim->engine.plugin->name, what));
}

const char *cairn_last_error(const cairn_sim *sim) {
    return sim->error.message;
}
