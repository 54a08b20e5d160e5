#include "services/installed.h"

#include "formats/error.h"
#include "services/plugin_file.h"
#include "system/folders.h"
#include "system/paths.h"
#include "system/threads.h"

#include <stdlib.h>
#include <string.h>

#define ID_PREFIX "cairn."

typedef struct installed_plugin {
    struct installed_plugin *next;
    const cairn_plugin *plugin;
    char path[CAIRN_PATH_CAPACITY];
} installed_plugin;

struct installed_plugins {
    cairn_monitor *monitor;
    installed_plugin *first;
};

installed_plugins *installed_create(void) {
    installed_plugins *plugins = calloc(1, sizeof *plugins);
    cairn_monitor *monitor = plugins ? monitor_create() : NULL;
    if (!monitor) {
        free(plugins);
        return NULL;
    }
    plugins->monitor = monitor;
    return plugins;
}

/* The libraries stay mapped: drivers and toolkits that they bring in leave threads and exit
 * handlers behind. */
void installed_destroy(installed_plugins *plugins) {
    if (!plugins)
        return;
    for (installed_plugin *entry = plugins->first, *next; entry; entry = next) {
        next = entry->next;
        free(entry);
    }
    monitor_destroy(plugins->monitor);
    free(plugins);
}

bool installed_folder(char path[CAIRN_PATH_CAPACITY], cairn_error *error) {
    return folder_find_installed("lib/cairn", path, error);
}

bool installed_path(const char *id, char path[CAIRN_PATH_CAPACITY], cairn_error *error) {
    char folder[CAIRN_PATH_CAPACITY];
    if (strncmp(id, ID_PREFIX, strlen(ID_PREFIX)) != 0)
        return error_set(error, "no plugin has the interface \"%s\"", id);
    const char *name = id + strlen(ID_PREFIX);
    return installed_folder(folder, error) &&
           (path_format(path, "%s/%.*s.so", folder, (int)strcspn(name, "./"), name) ||
            error_set(error, "%s: the path is too long", folder));
}

static const cairn_plugin *find_or_load(installed_plugins *plugins, const char *path,
                                        cairn_error *error) {
    installed_plugin **link = &plugins->first;
    for (; *link; link = &(*link)->next)
        if (!strcmp((*link)->path, path))
            return (*link)->plugin;
    installed_plugin *entry = calloc(1, sizeof *entry);
    plugin_file file = {0};
    if (!(entry ? plugin_file_open(&file, path, NULL, error) : error_out_of_memory(error))) {
        free(entry);
        return NULL;
    }
    entry->plugin = file.plugin;
    path_format(entry->path, "%s", path);
    *link = entry;
    return entry->plugin;
}

const void *installed_find(installed_plugins *plugins, const char *id, cairn_error *error) {
    char path[CAIRN_PATH_CAPACITY];
    if (!installed_path(id, path, error))
        return NULL;
    monitor_lock(plugins->monitor);
    plugin_file file = {.plugin = find_or_load(plugins, path, error)};
    monitor_unlock(plugins->monitor);
    const void *table = file.plugin ? plugin_file_table(&file, id, 0, error) : NULL;
    if (!table)
        error_prefix(error, "%s", path);
    return table;
}

const cairn_plugin *installed_get(installed_plugins *plugins, size_t index, const char **path) {
    monitor_lock(plugins->monitor);
    const installed_plugin *entry = plugins->first;
    for (; entry && index; index--)
        entry = entry->next;
    monitor_unlock(plugins->monitor);
    if (entry && path)
        *path = entry->path;
    return entry ? entry->plugin : NULL;
}
