#include "queries/gather.h"

void gather_parts(const dynamics *dynamics, const question *question, heap *scratch, dvec3 position,
                  float reach, placed_parts *found) {
    dbox bounds = dbox_around(
        position, box3_grow((box3){vec3_negate(question->half), question->half}, reach));
    slot_list bodies = {0};
    for (body_home home = HOME_STATIC; home <= HOME_PLANES; home++)
        broadphase_query(dynamics, scratch, home, bounds, &bodies);
    found->count = 0;
    FOR_EACH (slot, bodies) {
        const body *body = body_at(dynamics, *slot);
        for (uint32_t i = 0; i < body_member_count(body); i++)
            if (question_sees(question, member_part(dynamics, body, i)))
                *ARRAY_ADD(scratch, *found) = place_member(dynamics, body, i);
    }
    ARRAY_RELEASE(scratch, bodies);
}
