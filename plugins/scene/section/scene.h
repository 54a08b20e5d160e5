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

#endif
