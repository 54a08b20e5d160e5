#include "runner/services.h"

#include <formats/error.h>

static const void *need(const cairn_host *host, const char *id, const char **missing) {
    const void *table = host->find_interface(host, id);
    if (!table)
        *missing = id;
    return table;
}

bool services_find(services *found, const cairn_host *host, cairn_error *error) {
    const char *missing = NULL;
    found->host = host;
    found->simulations = need(host, CAIRN_SIMULATION_CORE, &missing);
    found->faults = need(host, CAIRN_SIMULATION_FAULTS, &missing);
    found->forecasts = need(host, CAIRN_SIMULATION_FORECAST, &missing);
    found->recovery = need(host, CAIRN_SIMULATION_RECOVERY, &missing);
    found->storage = need(host, CAIRN_SIMULATION_STORAGE, &missing);
    found->swap = need(host, CAIRN_SIMULATION_SWAP, &missing);
    found->recorders = need(host, CAIRN_RECORDER, &missing);
    found->history = need(host, CAIRN_HISTORY, &missing);
    found->timeline = need(host, CAIRN_TIMELINE, &missing);
    found->replays = need(host, CAIRN_REPLAYS, &missing);
    found->exports = need(host, CAIRN_EXPORTS, &missing);
    found->ghosts = need(host, CAIRN_GHOST, &missing);
    found->characters = need(host, CAIRN_CHARACTER, &missing);
    found->files = need(host, CAIRN_FILES, &missing);
    found->threads = need(host, CAIRN_THREADS, &missing);
    found->scenes = need(host, CAIRN_SCENE, &missing);
    found->views = need(host, CAIRN_SCENE_VIEW, &missing);
    return !missing || error_set(error, "the editor needs %s, which no plugin provides", missing);
}

double services_clock(const services *tables) {
    return 1e-9 * (double)tables->host->nanoseconds(tables->host);
}
