#include "dynamics/registry.h"

#include "model/objects.h"

#include <formats/error.h>
#include <formats/log.h>
#include <formats/text.h>
#include <string.h>

registered_function *registry_find(const dynamics *dynamics, const char *name) {
    FOR_EACH (each, dynamics->functions) {
        if (!strcmp(each->name, name))
            return each;
    }
    return NULL;
}

static void report(const dynamics *dynamics, const char *kind, cairn_id id, const char *name,
                   const char *function, const char *result) {
    host_log(dynamics->heap->host, CAIRN_LOG_WARNING, "%s: %s: no function named %s is registered",
             make_label(kind, name, id).text, result, text_quote(function).text);
}

void registry_report_missing(dynamics *dynamics) {
    if (dynamics->functions_checked)
        return;
    dynamics->functions_checked = true;
    FOR_EACH (each, dynamics->model->constraints) {
        const char *name = each->id ? each->drive.function : NULL;
        if (name && !(registry_find(dynamics, name) && registry_find(dynamics, name)->motion))
            report(dynamics, "constraint", each->id, each->name, name, "it holds still");
    }
    FOR_EACH (each, dynamics->model->forces) {
        const char *name = each->id ? each->function : NULL;
        if (name && !(registry_find(dynamics, name) && registry_find(dynamics, name)->force))
            report(dynamics, "force", each->id, each->name, name, "it does nothing");
    }
}

typedef struct registration {
    dynamics *dynamics;
    const char *name;
    registered_function function;
} registration;

static void enter(void *context) {
    registration *entry = context;
    dynamics *dynamics = entry->dynamics;
    registered_function *known = registry_find(dynamics, entry->name);
    size_t size = strlen(entry->name) + 1;
    entry->function.name =
        known ? known->name : memcpy(heap_allocate(dynamics->heap, size), entry->name, size);
    *(known ? known : ARRAY_ADD(dynamics->heap, dynamics->functions)) = entry->function;
    dynamics->edited = true;
}

static bool add(cairn_world *world, const char *name, registered_function function,
                cairn_error *error) {
    if (!name || !*name || (!function.motion && !function.force))
        return error_set(error, "a registered function needs a name and an address");
    return world_enter(world, enter, &(registration){world->dynamics, name, function}, error);
}

static bool add_motion(cairn_world *world, const char *name, cairn_motion_function *function,
                       void *context, cairn_error *error) {
    return add(world, name, (registered_function){.motion = function, .context = context}, error);
}

static bool add_force(cairn_world *world, const char *name, cairn_force_function *function,
                      void *context, cairn_error *error) {
    return add(world, name, (registered_function){.force = function, .context = context}, error);
}

const cairn_physics_registry physics_registry = {sizeof physics_registry, add_motion, add_force};
