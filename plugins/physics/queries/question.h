/* What every query has: a filter, and perhaps a shape to ask with. It only reads the world, and
 * takes its memory from the heap that world_share() gives it. */
#ifndef PHYSICS_QUERIES_QUESTION_H
#define PHYSICS_QUERIES_QUESTION_H

#include "broadphase/broadphase.h"

typedef struct question {
    const dynamics *dynamics;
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

typedef struct placed_part {
    cairn_id id;
    placed_shape placed;
} placed_part;

typedef ARRAY(placed_part) placed_parts;

/* Replaces `found` with the parts that it sees, and that may be within `reach` of its shape. */
void question_gather(const question *question, heap *scratch, dvec3 position, float reach,
                     placed_parts *found);

static inline placed_part place_member(const dynamics *dynamics, const body *body,
                                       uint32_t member) {
    const part *part = member_part(dynamics, body, member);
    return (placed_part){part->id, {part->shape, body_member_pose(body, member, part)}};
}

#endif
