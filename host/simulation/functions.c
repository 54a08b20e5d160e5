/* Motions and forces given as code. The host keeps the list, since a world knows only names. */
#include "formats/error.h"
#include "simulation/simulation.h"
#include "swap/library.h"

#include <stdlib.h>
#include <string.h>

bool functions_register(const registered_function *first, const cairn_library *library,
                        cairn_world *world, cairn_error *error) {
    const cairn_physics_registry *registry = library->registry;
    if (first && !registry)
        return error_set(error, "the physics plugin takes no registered functions");
    for (const registered_function *entry = first; entry; entry = entry->next) {
        bool added =
            entry->motion
                ? registry->add_motion(world, entry->name, entry->motion, entry->context, error)
                : registry->add_force(world, entry->name, entry->force, entry->context, error);
        if (!added)
            return false;
    }
    return true;
}

void functions_release(registered_function *first) {
    for (registered_function *next; first; first = next) {
        next = first->next;
        free(first);
    }
}

static bool add(cairn_simulation *simulation, const char *name, const registered_function *function,
                cairn_error *error) {
    if (!function->motion && !function->force)
        return error_set(error, "the function \"%s\" is NULL", name);
    size_t name_size = strlen(name) + 1;
    registered_function *entry = malloc(sizeof *entry + name_size);
    if (!entry)
        return error_out_of_memory(error);
    *entry = *function;
    memcpy(entry->name, name, name_size);
    if (!functions_register(entry, simulation->view.library, simulation->view.world, error)) {
        free(entry);
        return false;
    }
    registered_function **link = &simulation->functions;
    while (*link && (!(*link)->motion != !entry->motion || strcmp((*link)->name, name) != 0))
        link = &(*link)->next;
    entry->next = *link ? (*link)->next : NULL;
    free(*link);
    *link = entry;
    simulation->is_checkpoint_due = true; /* the trail's steps were taken without it */
    return true;
}

bool simulation_add_motion(cairn_simulation *simulation, const char *name,
                           cairn_motion_function *function, void *context, cairn_error *error) {
    return add(simulation, name, &(registered_function){.motion = function, .context = context},
               error);
}

bool simulation_add_force(cairn_simulation *simulation, const char *name,
                          cairn_force_function *function, void *context, cairn_error *error) {
    return add(simulation, name, &(registered_function){.force = function, .context = context},
               error);
}
