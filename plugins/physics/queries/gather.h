/* The parts that are near a query. It only reads the world, and takes its memory from the heap that
 * world_share() gives it. */
#ifndef PHYSICS_QUERIES_GATHER_H
#define PHYSICS_QUERIES_GATHER_H

#include "broadphase/broadphase.h"
#include "model/question.h"

typedef struct placed_part {
    cairn_id id;
    placed_shape placed;
} placed_part;

typedef ARRAY(placed_part) placed_parts;

/* Replaces `found` with the parts that the question sees, and that may be within `reach` of its
 * shape. */
void gather_parts(const dynamics *dynamics, const question *question, heap *scratch, dvec3 position,
                  float reach, placed_parts *found);

static inline placed_part place_member(const dynamics *dynamics, const body *body,
                                       uint32_t member) {
    const part *part = member_part(dynamics, body, member);
    return (placed_part){part->id, {part->shape, body_member_pose(body, member, part)}};
}

#endif
