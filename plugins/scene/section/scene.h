/* The table of cairn/scene.h. */
#ifndef SCENE_SCENE_H
#define SCENE_SCENE_H

#include "survey.h"

/* Zero is an empty scene. */
struct cairn_scene {
    catalog version;
    survey world;
    bool is_snapshot;
    bool keeps_empty_section; /* it was opened from one, and a section is never lost */
};

extern const cairn_scenes scene_table;

/* `copy` shares its memory with `original`, and either may be released first. */
void scene_copy(cairn_scene *copy, const cairn_scene *original);
void scene_release(cairn_scene *scene);

/* As cairn_scenes.apply_command. After a failure, the catalog can only be released. */
bool commands_apply(catalog *version, const cairn_command *command,
                    const cairn_command_sink *inverse, const cairn_command_sink *effects,
                    cairn_error *error);

/* As cairn_scenes.find_loose_ends. */
void loose_ends_find(const catalog *version, const cairn_physics *physics, cairn_world *world,
                     const cairn_sink *problems);

#endif
