/* What a cairn_sim holds. */
#ifndef LIBRARY_SIM_H
#define LIBRARY_SIM_H

#include "recorder/undo_stack.h"
#include "simulation/stored_world.h"

#include <cairn/cairn.h>
#include <cairn/physics_commands.h>

/* A physics plugin, and one world that it has open. */
typedef struct binding {
    cairn_world *world;
    const cairn_plugin *plugin;
    const cairn_physics *physics;
    const cairn_physics_calls *calls;
    const cairn_physics_commands *commands;
    /* These may be NULL. */
    const cairn_physics_queries *queries;
    const cairn_physics_closest *closest;
    const cairn_physics_contacts *contacts;
    const cairn_physics_snapshots *snapshots;
    const cairn_physics_registry *registry;
} binding;

typedef struct registered {
    const char *name;
    cairn_force_function *force; /* or else the motion */
    cairn_motion_function *motion;
    void *context;
} registered;

typedef struct call_record {
    bool is_on;
    uint64_t steps;     /* since it began */
    byte_buffer stream; /* as cairn_save_recording() writes it */
    undo_stack history;
    undo_entry *undoing; /* takes the next inverse, in place of the history */
    /* By snapshot: where the recording was when that was taken. Zero if it had not begun. */
    struct recording_mark {
        bool is_set;
        size_t size;
        uint64_t steps;
    } marks[CAIRN_MOST_SNAPSHOTS];
} call_record;

struct cairn_sim {
    binding engine;
    const cairn_host *host;
    cairn_simd simd;
    cairn_error error;

    cairn_host own_host;
    struct job_pool *pool;
    world_extras extras;

    /* What a world does not save, and a swap has to give it again. */
    cairn_contact_hooks hooks;
    byte_buffer functions; /* of `registered` */
    arena names;
    call_record recording;
};

/* Logs the sim's error, and returns false. */
bool sim_fail(const cairn_sim *sim);

static inline bool sim_check(const cairn_sim *sim, bool succeeded) {
    return succeeded || sim_fail(sim);
}

/* Fails for a table that is NULL. `what` is what the plugin then lacks. */
bool sim_require(cairn_sim *sim, const void *table, const char *what);

/* engine.c */

/* Finds the tables of a plugin, or with NULL of the one that is built in. Opens no world. */
bool engine_find(binding *engine, const cairn_plugin *plugin, cairn_error *error);
/* Gives an engine that has no world yet the one that `from` has. */
bool engine_take_over(binding *engine, const binding *from, const cairn_sim *sim,
                      cairn_error *error);
/* Opens a stored world. If another plugin cannot read its chunks, the built-in one translates. */
bool engine_open(binding *engine, const stored_world *stored, const cairn_sim *sim,
                 cairn_error *error);
void engine_close(binding *engine);

/* recording.c */

/* Has the world tell the recording of its commands, if that is on. */
void recording_listen(cairn_sim *sim);
void recording_release(call_record *recording);

#endif
