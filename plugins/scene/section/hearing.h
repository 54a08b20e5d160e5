/* Whose keys an entity hears, in its bindings, scripts, rule and emitter. */
#ifndef SCENE_HEARING_H
#define SCENE_HEARING_H

#include "catalog.h"

/* As cairn_scenes.hears. */
bool entity_hears(const catalog *version, const entity *listener, uint32_t player);

#endif
