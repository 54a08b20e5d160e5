/* What stands behind a cairn_host. host.c fills it in, and state.c answers from it. */
#ifndef HOST_SERVICES_STATE_H
#define HOST_SERVICES_STATE_H

#include "formats/plugin.h"
#include "host.h"
#include "services/installed.h"
#include "services/log.h"
#include "services/pool.h"
#include "system/threads.h"

typedef struct host_state {
    cairn_host table;
    host_options options;
    const named_table *own_tables; /* ends with one that has no id */
    job_pool *pool;
    message_log log;
    installed_plugins plugins;
    char physics_path[CAIRN_PATH_CAPACITY];
    cairn_monitor *monitor; /* guards `physics` */
    cairn_library *physics;
} host_state;

static inline host_state *state_of(const cairn_host *host) {
    return host->context;
}

#endif
