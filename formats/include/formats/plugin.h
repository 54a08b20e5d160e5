/* Both sides of the plugin ABI: a plugin's entry, finding a table, and calling through one. */
#ifndef FORMATS_PLUGIN_H
#define FORMATS_PLUGIN_H

#include <cairn/physics.h>
#include <cairn/plugin.h>
#include <string.h>

typedef struct named_table {
    const char *id;
    const void *table;
} named_table;

/* The table with that id, or NULL. `tables` ends with an entry that has no id. */
static inline const void *find_named_table(const named_table *tables, const char *id) {
    for (; tables->id; tables++)
        if (!strcmp(id, tables->id))
            return tables->table;
    return NULL;
}

/* Defines the one symbol that a plugin exports. Each argument after the name is {ID, &TABLE}. */
#define DEFINE_PLUGIN(kind, name, ...)                                                            \
    static const void *find_interface(const char *id) {                                           \
        static const named_table tables[] = {__VA_ARGS__, {0}};                                   \
        return find_named_table(tables, id);                                                      \
    }                                                                                             \
    const cairn_plugin cairn_plugin_entry = {sizeof(cairn_plugin), CAIRN_ABI_VERSION, kind, name, \
                                             CAIRN_VERSION,        find_interface}

/* Whether a table has a function that was added after its first release, and may be NULL. */
#define OFFERS(type, table, function) (CAIRN_HAS(type, table, function) && (table)->function)

static inline cairn_world_status physics_status(const cairn_physics *physics,
                                                const cairn_world *world) {
    cairn_world_status status = {.size = sizeof status};
    physics->status(world, &status);
    return status;
}

#endif
