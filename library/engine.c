/* A physics plugin's tables, and getting a world into it. */
#include "sim.h"

#include "formats/error.h"
#include "swap/handover.h"

/* Every table starts with its size. */
static const void *find_table(const cairn_plugin *plugin, const char *id, size_t least_size) {
    const uint32_t *table = plugin->find_interface(id);
    return table && *table >= least_size ? table : NULL;
}

/* A table of the size that it had when the library first used it. */
#define FIND(plugin, id, type, last) find_table(plugin, id, offsetof(type, last) + sizeof(void *))

static binding find_tables(const cairn_plugin *plugin) {
    return (binding){
        .plugin = plugin,
        .physics = FIND(plugin, CAIRN_PHYSICS, cairn_physics, events),
        .calls = FIND(plugin, CAIRN_PHYSICS_CALLS, cairn_physics_calls, listen),
        .commands = FIND(plugin, CAIRN_PHYSICS_COMMANDS, cairn_physics_commands, apply_json),
        .queries = FIND(plugin, CAIRN_PHYSICS_QUERIES, cairn_physics_queries, overlap),
        .closest = FIND(plugin, CAIRN_PHYSICS_CLOSEST, cairn_physics_closest, between),
        .contacts = FIND(plugin, CAIRN_PHYSICS_CONTACTS, cairn_physics_contacts, set_hooks),
        .snapshots = FIND(plugin, CAIRN_PHYSICS_SNAPSHOTS, cairn_physics_snapshots, forget),
        .registry = FIND(plugin, CAIRN_PHYSICS_REGISTRY, cairn_physics_registry, add_force)};
}

bool engine_find(binding *engine, const cairn_plugin *plugin, cairn_error *error) {
    plugin = plugin ? plugin : &cairn_plugin_entry;
    if (plugin->abi_version != CAIRN_ABI_VERSION) {
        error_set(error, "the plugin is of ABI version %u, and this library of %u",
                  plugin->abi_version, CAIRN_ABI_VERSION);
        return false;
    }
    *engine = find_tables(plugin);
    if (engine->physics && engine->calls && engine->commands)
        return true;
    error_set(error, "%s %s", plugin->name,
              engine->physics ? "has no typed calls; build it on Cairn::kit"
                              : "is not a physics plugin");
    return false;
}

static bool hand_over(binding *engine, const binding *from, handover_form form,
                      const cairn_sim *sim, cairn_error *error) {
    chunk_list chunks = {0};
    if (handover_save(from->physics, from->world, form, &chunks, error))
        engine->world =
            handover_open(sim->host, engine->physics, (cairn_bytes){0}, &chunks, sim->simd, error);
    chunk_list_release(&chunks);
    return engine->world;
}

bool engine_take_over(binding *engine, const binding *from, const cairn_sim *sim,
                      cairn_error *error) {
    return hand_over(engine, from, HANDOVER_CHUNKS, sim, error) ||
           hand_over(engine, from, HANDOVER_TEXT, sim, error);
}

bool engine_open(binding *engine, const stored_world *stored, const cairn_sim *sim,
                 cairn_error *error) {
    engine->world =
        handover_open(sim->host, engine->physics, stored->text, &stored->physics, sim->simd, error);
    if (engine->world || stored->text.size || engine->plugin == &cairn_plugin_entry)
        return engine->world;
    binding built_in;
    if (!engine_find(&built_in, NULL, error) || !engine_open(&built_in, stored, sim, error))
        return false;
    bool done = hand_over(engine, &built_in, HANDOVER_TEXT, sim, error);
    engine_close(&built_in);
    return done;
}

void engine_close(binding *engine) {
    if (engine->world)
        engine->physics->close(engine->world);
    engine->world = NULL;
}
