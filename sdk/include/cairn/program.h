/* What the running program can say of itself. The host provides this table. [any thread] */
#ifndef CAIRN_PROGRAM_H
#define CAIRN_PROGRAM_H

#include "host.h"
#include "plugin.h"

#define CAIRN_PROGRAM "cairn.program/1"

typedef struct cairn_log_entry {
    uint64_t number; /* from one */
    cairn_log_level level;
    char message[1024];
} cairn_log_entry;

typedef struct cairn_program {
    uint32_t size;
    const char *version;

    /* The oldest entry that is numbered above `after`, among the last few hundred. */
    bool (*read_log)(const cairn_host *host, uint64_t after, cairn_log_entry *entry);

    /* The installed plugins that are loaded, and their files; NULL past the last. Both last as long
     * as the host. The physics plugin in use is in cairn_simulation_view. */
    const cairn_plugin *(*plugin)(const cairn_host *host, size_t index, const char **path);
} cairn_program;

#endif
