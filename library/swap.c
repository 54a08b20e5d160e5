/* Hot swap, and the code that a program gives a world, which a swap has to carry over. */
#include "sim.h"

#include "formats/error.h"
#include "formats/list.h"
#include "formats/text.h"

static bool register_with(const binding *engine, const registered *function, cairn_error *error) {
    const cairn_physics_registry *registry = engine->registry;
    if (!registry)
        return error_set(error, "%s takes no functions", engine->plugin->name);
    return function->force ? registry->add_force(engine->world, function->name, function->force,
                                                 function->context, error)
                           : registry->add_motion(engine->world, function->name, function->motion,
                                                  function->context, error);
}

static bool add_function(cairn_sim *sim, registered function) {
    if (!register_with(&sim->engine, &function, &sim->error))
        return sim_fail(sim);
    function.name = arena_copy(&sim->names, text_bytes(function.name));
    return sim_check(sim, (!sim->names.failed && LIST_ADD(&sim->functions, function)) ||
                              error_out_of_memory(&sim->error));
}

bool cairn_register_force(cairn_sim *sim, const char *name, cairn_force_function *function,
                          void *context) {
    return add_function(sim, (registered){name, .force = function, .context = context});
}

bool cairn_register_motion(cairn_sim *sim, const char *name, cairn_motion_function *function,
                           void *context) {
    return add_function(sim, (registered){name, .motion = function, .context = context});
}

static bool hook_into(const binding *engine, const cairn_contact_hooks *hooks, cairn_error *error) {
    if (engine->contacts)
        engine->contacts->set_hooks(engine->world, hooks);
    return engine->contacts || (!hooks->filter && !hooks->change) ||
           error_set(error, "%s has no hooks for contacts", engine->plugin->name);
}

bool cairn_set_hooks(cairn_sim *sim, const cairn_contact_hooks *hooks) {
    cairn_contact_hooks given = hooks ? *hooks : (cairn_contact_hooks){0};
    given.size = sizeof given;
    if (!hook_into(&sim->engine, &given, &sim->error))
        return sim_fail(sim);
    sim->hooks = given;
    return true;
}

bool cairn_swap(cairn_sim *sim, const cairn_plugin *physics) {
    binding next = {0};
    bool done = engine_find(&next, physics, &sim->error) &&
                engine_take_over(&next, &sim->engine, sim, &sim->error) &&
                hook_into(&next, &sim->hooks, &sim->error);
    FOR_EACH_IN (registered, function, &sim->functions)
        done = done && register_with(&next, function, &sim->error);
    engine_close(done ? &sim->engine : &next);
    if (!done)
        return sim_fail(sim);
    sim->engine = next;
    recording_listen(sim);
    return true;
}

const void *cairn_interface(const cairn_sim *sim, const char *id) {
    return sim->engine.plugin->find_interface(id);
}

cairn_world *cairn_sim_world(const cairn_sim *sim) {
    return sim->engine.world;
}
