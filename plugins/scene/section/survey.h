/* What a scene caches about its physics world: the ids of the parts that it names, and the water
 * level. */
#ifndef SCENE_SURVEY_H
#define SCENE_SURVEY_H

#include "catalog.h"
#include "pulleys.h"

#include <formats/buffer.h>

typedef struct part_link {
    cairn_id entity, part;
} part_link;

/* The parts, or constraints, that entities give by name, by ascending entity. */
typedef struct part_links {
    size_t count;
    part_link items[];
} part_links;

typedef struct survey {
    const part_links *links; /* the same object for as long as it stays true */
    const pulleys *pulleys;
    bool has_water;
    double water_level;

    /* Of the last survey, to skip the next if nothing has changed. */
    const cairn_world *world;
    uint64_t scene_revision, world_revision, step;
    cairn_id next_id;
    uint64_t constraint_count;
} survey;

/* Fails only when memory runs out. */
bool survey_update(survey *known, const catalog *version, const cairn_physics *physics,
                   cairn_world *world);

/* Zero if the entity has no part, or names one that is not there. */
cairn_id survey_part_of(const survey *known, const entity *subject);
cairn_id survey_constraint_of(const survey *known, const entity *subject);

#endif
