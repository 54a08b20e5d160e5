/* Dangling references: names in a scene that its world does not have. They are no error, since the
 * object may come later, but most are typing mistakes. */
#ifndef SCENE_LOOSE_ENDS_H
#define SCENE_LOOSE_ENDS_H

#include "catalog.h"

/* As cairn_scenes.find_loose_ends. */
void loose_ends_find(const catalog *version, const cairn_physics *physics, cairn_world *world,
                     const cairn_sink *problems);

#endif
