/* All of a world that is not physics: its sections, and the scene, scripts and rules that live in
 * three of them. A plugin is loaded only for a world that needs it. If it is not installed, its
 * section is carried like any other. */
#ifndef HOST_SIMULATION_APPLICATION_H
#define HOST_SIMULATION_APPLICATION_H

#include "formats/command.h"
#include "simulation/stored_world.h"

#include <cairn/rules.h>

enum { REMEMBERED_REFUSALS = 32 };

typedef struct application {
    const cairn_host *host;
    world_extras extras;

    const cairn_scenes *scenes;
    cairn_scene *scene;
    bool scene_has_changed; /* since its section was written */

    const cairn_script *script;
    cairn_scripts *scripts;   /* NULL while the scene has none */
    uint64_t script_revision; /* of the scene, when `scripts` last took its sources */
    cairn_rules *rules;       /* NULL while the scene has none */

    bool has_unchecked_names; /* the scene has come from a file, and its names wait to be checked */
    uint64_t last_refusals[REMEMBERED_REFUSALS]; /* hashes of recent warnings about bindings */
    size_t refusal_count;
} application;

/* Takes over `extras`. Close it even after a failure. */
bool application_open(application *app, const cairn_host *host, world_extras *extras,
                      cairn_error *error);
void application_close(application *app);

bool application_need_scene(application *app, cairn_error *error);
/* Brings the scripts and the rules up to date with the scene. */
bool application_update_scripts(application *app, cairn_error *error);
/* Brings the sections up to date with the scene and the scripts. */
bool application_update_sections(application *app, cairn_error *error);

/* Warns of the names in the scene that reach nothing, if they wait to be checked. */
void application_check_names(application *app, const cairn_physics *physics, cairn_world *world);
/* Warns that physics refused what a binding asked for, unless it has done so lately. */
void application_warn_of_binding(application *app, const char *refusal);

/* Applies one command of the scene or of a section, wholly or not at all. The sinks are those of
 * cairn_scenes.apply_command. */
bool application_apply(application *app, const cairn_command *command,
                       const cairn_command_sink *inverse, const cairn_command_sink *effects,
                       cairn_error *error);

#endif
