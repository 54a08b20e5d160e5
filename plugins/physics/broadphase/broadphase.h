/* Keeps one pair for every two bodies whose bounds overlap and whose layers meet.
 *
 * Bounds are loose and in doubles, and they alone decide; the trees only find candidates. Because
 * a pair exists exactly when bounds overlap, a pair is new exactly when they did not overlap
 * before, and nothing has to be looked up.
 */
#ifndef PHYSICS_BROADPHASE_BROADPHASE_H
#define PHYSICS_BROADPHASE_BROADPHASE_H

#include "dynamics/state.h"

/* m: parts nearer than this have contacts, whatever their speed. */
float contact_margin(const dynamics *dynamics, float inner_radius);

/* Sets turn_reach, after a change of spin. */
void body_measure_turning(const dynamics *dynamics, body *body);
/* Bounds that will hold the body for some steps. */
dbox body_fresh_bounds(const dynamics *dynamics, body *body);

void broadphase_add(dynamics *dynamics, uint32_t slot);
/* Has a body that is in no pair look for all of its own. */
void broadphase_introduce(dynamics *dynamics, uint32_t slot);
void broadphase_remove(dynamics *dynamics, uint32_t slot);
/* After a body wakes or falls asleep. */
void broadphase_rehome(dynamics *dynamics, uint32_t slot);

/* After a body has moved or changed speed: notes if the coming step could take it out of its
 * bounds. [any worker] */
void broadphase_check(const dynamics *dynamics, worker *worker, uint32_t slot);

/* The same, on the stepping thread, for a body that may have been checked already. */
void broadphase_recheck(dynamics *dynamics, uint32_t slot);

/* Lets the body's bounds hold all that it would reach at this velocity too. */
void broadphase_extend(dynamics *dynamics, uint32_t slot, vec3 velocity);

/* Brings the trees up to date, and in a live world the pairs too. If those would pass a limit it
 * changes none of them: the broad phase is then overfull, and its moves wait. */
void broadphase_update(dynamics *dynamics, event_list *events);
/* Leaves every pair as it is, and no move waiting. */
void broadphase_forget_moves(dynamics *dynamics);

/* Adds to `found` the bodies of one tree that may overlap `bounds`. */
void broadphase_query(const dynamics *dynamics, heap *heap, body_home home, dbox bounds,
                      slot_list *found);
/* Visits the planes, and the bodies in the trees up to `last` that the path may meet. */
void broadphase_trace(const dynamics *dynamics, body_home last, tree_path path, tree_visitor *visit,
                      void *context);

static inline dbox dbox_around(dvec3 centre, box3 box) {
    return (dbox){dvec3_offset(centre, box.low), dvec3_offset(centre, box.high)};
}

#endif
