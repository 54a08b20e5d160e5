#include "services/state.h"

#include "recovery/supervision.h"
#include "swap/library.h"

#include <string.h>

const host_options *host_get_options(const cairn_host *host) {
    return &state_of(host)->options;
}

const char *host_physics_path(const cairn_host *host) {
    return state_of(host)->physics_path;
}

static cairn_library *open_first_library(const host_state *state, cairn_error *error) {
    const host_options *options = &state->options;
    const library_file *last_good = supervision_last_good(options->supervision);
    cairn_library *library = last_good ? library_open(last_good, NULL) : NULL;
    if (library)
        return library;
    return library_open_path(state->physics_path,
                             (options->copies_physics ? LIBRARY_COPIED : 0) |
                                 (options->physics ? LIBRARY_TRIED : 0),
                             error);
}

cairn_library *host_physics(const cairn_host *host, cairn_error *error) {
    host_state *state = state_of(host);
    monitor_lock(state->monitor);
    if (!state->physics)
        state->physics = open_first_library(state, error);
    cairn_library *library = state->physics;
    monitor_unlock(state->monitor);
    return library;
}

const void *host_require(const cairn_host *host, const char *id, cairn_error *error) {
    const void *own = find_named_table(state_of(host)->own_tables, id);
    if (own)
        return own;
    if (strncmp(id, CAIRN_PHYSICS_OWNER, strlen(CAIRN_PHYSICS_OWNER)) != 0)
        return installed_find(&state_of(host)->plugins, id, error);
    const cairn_library *library = host_physics(host, error);
    return library ? plugin_file_table(&library->file, id, 0, error) : NULL;
}
