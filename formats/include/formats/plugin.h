/* Both sides of the plugin ABI: a plugin's entry, and the calls that need a sized struct. */
#ifndef FORMATS_PLUGIN_H
#define FORMATS_PLUGIN_H

#include "array.h"

#include <cairn/physics.h>
#include <cairn/plugin.h>
#include <string.h>

typedef struct plugin_interface {
    const char *id;
    const void *table;
} plugin_interface;

/* Defines the one symbol that a plugin exports. Each argument after the name is {ID, &TABLE}. */
#define DEFINE_PLUGIN(kind, name, ...)                                                            \
    static const void *find_interface(const char *id) {                                           \
        static const plugin_interface interfaces[] = {__VA_ARGS__};                               \
        for (size_t i = 0; i < COUNT_OF(interfaces); i++)                                         \
            if (!strcmp(id, interfaces[i].id))                                                    \
                return interfaces[i].table;                                                       \
        return NULL;                                                                              \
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
