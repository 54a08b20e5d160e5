/* From pairs to contacts, and from contacts to events. */
#ifndef PHYSICS_CONTACTS_CONTACTS_H
#define PHYSICS_CONTACTS_CONTACTS_H

#include "contacts/encounter.h"

/* pairs.c */

/* Makes room for so many more. */
void pairs_reserve(dynamics *dynamics, uint32_t count);
uint32_t pair_create(dynamics *dynamics, uint32_t a, uint32_t b);
void pair_destroy(dynamics *dynamics, uint32_t slot, event_list *events);
/* Replaces the pair's contacts with worker->contacts and worker->drives. [any worker] */
void pair_fill(dynamics *dynamics, worker *worker, uint32_t slot);
/* Each changes only `contacts`: the second to a block of the pair's size class. */
void pair_free_contacts(dynamics *dynamics, pair *pair);
void pair_allocate_contacts(dynamics *dynamics, pair *pair);
/* After the body wakes. */
void pairs_activate(dynamics *dynamics, uint32_t body);
/* After it falls asleep. */
void pairs_mark_for_review(dynamics *dynamics, uint32_t body);
/* Has the body's contacts found again, and wakes whatever they might concern. */
void pairs_review(dynamics *dynamics, uint32_t body);
/* Drops from the active list the pairs that are gone or asleep. */
void pairs_tidy(dynamics *dynamics);

/* update.c */

/* Brings every active pair's contacts up to date, and wakes what is touched. */
void contacts_update(dynamics *dynamics);

/* renewal.c */

/* Renews the outdated among the active pairs from `first` on, and all that they wake. */
void contacts_catch_up(dynamics *dynamics, uint32_t first);
/* As pair_collide(), and notes whom that wakes or overlaps. [any worker] */
void pair_renew(dynamics *dynamics, worker *worker, uint32_t slot);

/* filter.c */

bool parts_collide(const dynamics *dynamics, uint32_t a, uint32_t b);
/* For a pair whose b is in an island: whether its a is immovable, or in the same one. */
bool pair_is_within_island(const dynamics *dynamics, const pair *pair);

/* midphase.c */

/* How near the two bodies' parts may come in the slice, with b's travel relative to a. */
collide_reach pair_reach(const dynamics *dynamics, const encounter *met);
/* Leaves in worker->candidates the members of b that are near a, and in worker->member_pairs the
 * members of both that are near each other. It may stop once it has over `most` of those. */
void pair_list_members(const dynamics *dynamics, worker *worker, const encounter *met,
                       uint64_t most);

/* narrowphase.c */

/* Finds one pair's contacts again. [any worker] */
void pair_collide(dynamics *dynamics, worker *worker, uint32_t slot, slice slice);

/* slices.c */

/* `pairs` are all that are within one island, with each b's together. [any worker] */
void contacts_renew_for_slice(dynamics *dynamics, worker *worker, const rank *pairs, uint32_t count,
                              slice slice);

/* manifolds.c */

/* m: how far two touching parts may move before their contacts are found again. */
float contact_reuse(const dynamics *dynamics, float inner_radius);
/* A quick look along the line of their centres, which are `offset` apart: how far the two can move
 * before they may touch, or zero if they may in this step. */
float bodies_clearance(const dynamics *dynamics, const encounter *met, vec3 offset);
/* Adds the contacts between two members to worker->contacts and ->drives. Returns how far the two
 * can move before that has to be done again, which may be negative. */
float members_collide(const dynamics *dynamics, worker *worker, pair *pair, const encounter *met,
                      uint32_t member_a, uint32_t member_b, collide_cache *cache);

/* inheritance.c */

/* Passes the pair's forces on to worker->contacts, and reports the contacts that have ended. In
 * mid-step those are kept instead, idle, so that the step's events are as if it were whole. */
void contacts_inherit(const dynamics *dynamics, worker *worker, const pair *pair, bool in_mid_step);

/* seams.c */

/* Whether its parts can lie flush with others, and stay so. */
static inline bool body_may_have_seams(const body *body) {
    return !body_is_dynamic(body) || body->compound;
}

/* What the pair adds to the count of parts that its b may stand on, where two are as good as more.
 */
static inline uint32_t pair_floor_parts(const dynamics *dynamics, const pair *pair) {
    const body *a = body_at(dynamics, pair->a);
    return a->compound ? 2 : body_may_have_seams(a);
}

static inline bool pair_may_meet_seams(const dynamics *dynamics, const pair *pair) {
    return dynamics->floor_parts.items[pair->b] > 1 && pair_floor_parts(dynamics, pair) &&
           body_at(dynamics, pair->a)->home != HOME_PLANES;
}

/* As seams_hide(), for one body. [any worker] */
void seams_hide_under(dynamics *dynamics, worker *worker, uint32_t body, slice slice);
/* Idles the contacts that the workers' seam_bodies have with edges that lie flush in a floor. */
void seams_hide(dynamics *dynamics);

/* knock_on.c */

/* The body as it moves by itself. */
knock_on knock_on_none(const dynamics *dynamics, uint32_t slot);
/* What `from` does to the pair's other body if the two stick. Its `body` is NONE if that is
 * harmless, or only slows it. */
knock_on knock_on_through(const dynamics *dynamics, const pair *pair, knock_on from);
/* Whether the hit that the pair is to take may throw one of its bodies into a third. */
bool pair_propagates_hit(const dynamics *dynamics, const pair *pair);

/* propagation.c */

/* Makes contacts for where the workers' propagating_pairs will throw their bodies. */
void hits_propagate(dynamics *dynamics);
/* Clears the marks that this left on the bodies. */
void hits_end_propagation(dynamics *dynamics);

/* tunnels.c */

/* Stops the bodies that a blow in mid-step sent through something fixed. */
void tunnels_undo(dynamics *dynamics);

/* events.c */

/* m/s: a slower approach is no hit. */
#define SLOWEST_HIT 1.0f

static inline bool contact_touches(const contact *contact) {
    return contact->impulse > 0 || contact_gap(contact) <= TOUCHING_GAP;
}

void event_add_end(const dynamics *dynamics, heap *heap, event_list *events, const pair *pair,
                   const contact *contact);
/* Turns what the workers noticed into events. */
void events_gather(dynamics *dynamics);

#endif
