/* What every query has, whichever solver answers it: a filter, and perhaps a shape to ask with. */
#ifndef PHYSICS_MODEL_QUESTION_H
#define PHYSICS_MODEL_QUESTION_H

#include "model/model.h"

#include <cairn/physics_queries.h>

typedef struct question {
    const model *model;
    const cairn_query_filter *filter;
    const cairn_query_shape *asked; /* NULL for a ray */

    /* From question_begin(). */
    const shape *shape;
    quat rotation;
    vec3 half; /* of a box about its origin that holds the shape, with room for rounding */
    uint64_t layers;
} question;

/* False if the shape asked with is not valid. */
bool question_begin(question *question, heap *scratch);
bool question_sees(const question *question, const part *part);

/* Gives its direction unit length. False for a ray that is not valid. */
bool ray_find_direction(const cairn_ray *ray, dvec3 *direction);

#endif
