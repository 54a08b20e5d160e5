/* Impact propagation. A hard hit sets a body moving in mid-step, toward loose neighbours that it
 * has no contacts with.
 *
 * So before the step is solved, such a body looks for them at the velocity that it is expected to
 * take, and passes the hit on to those that it will hit as hard. Fixed things are left to
 * tunnels.c: a contact that is made at rest would swallow the bounce off them.
 */
#include "bodies/bodies.h"
#include "broadphase/broadphase.h"
#include "contacts/contacts.h"
#include "dynamics/workers.h"

static void enqueue(dynamics *dynamics, knock_on knock_on) {
    if (knock_on.body == NONE || body_at(dynamics, knock_on.body)->is_knocked_on)
        return;
    body_at(dynamics, knock_on.body)->is_knocked_on = true;
    *ARRAY_ADD(dynamics->heap, dynamics->knock_ons) = knock_on;
}

static void rank_pair(dynamics *dynamics, uint32_t slot) {
    const pair *pair = pair_at(dynamics, slot);
    *ARRAY_ADD(dynamics->heap, dynamics->ranking) =
        (rank){body_at(dynamics, pair->b)->id, body_at(dynamics, pair->a)->id, slot, 0};
}

static void enqueue_first_hits(dynamics *dynamics) {
    dynamics->ranking.count = 0;
    FOR_EACH_WORKER(worker, dynamics) {
        FOR_EACH (slot, worker->propagating_pairs) {
            rank_pair(dynamics, *slot);
        }
    }
    ranking_sort(&dynamics->ranking);
    FOR_EACH (entry, dynamics->ranking) {
        const pair *pair = pair_at(dynamics, entry->slot);
        enqueue(dynamics, knock_on_through(dynamics, pair, knock_on_none(dynamics, pair->a)));
        enqueue(dynamics, knock_on_through(dynamics, pair, knock_on_none(dynamics, pair->b)));
    }
}

static void enqueue_neighbours(dynamics *dynamics, knock_on from) {
    dynamics->ranking.count = 0;
    FOR_EACH_PAIR(slot, dynamics, from.body) {
        rank_pair(dynamics, slot);
    }
    ranking_sort(&dynamics->ranking);
    FOR_EACH (entry, dynamics->ranking) {
        enqueue(dynamics, knock_on_through(dynamics, pair_at(dynamics, entry->slot), from));
    }
}

static void collide_as_knocked(dynamics *dynamics, knock_on knock_on) {
    body *self = body_at(dynamics, knock_on.body);
    vec3 velocity = self->velocity;
    self->velocity = knock_on.velocity;
    FOR_EACH_PAIR(slot, dynamics, knock_on.body) {
        pair *pair = pair_at(dynamics, slot);
        const body *other = body_at(dynamics, pair_other(pair, knock_on.body));
        if (pair->count || !body_is_dynamic(other) || other->has_sensor || self->has_sensor)
            continue;
        pair_renew(dynamics, workers_own(dynamics), slot);
        pair->is_struck = false; /* not as the step begins */
        pair_outdate(pair);
    }
    self->velocity = velocity;
}

void hits_propagate(dynamics *dynamics) {
    enqueue_first_hits(dynamics);
    for (uint32_t i = 0; i < dynamics->knock_ons.count; i++) {
        knock_on knock_on = dynamics->knock_ons.items[i];
        uint32_t known = dynamics->active_pairs.count;
        broadphase_extend(dynamics, knock_on.body, knock_on.velocity);
        broadphase_update(dynamics, &dynamics->events);
        contacts_catch_up(dynamics, known);
        collide_as_knocked(dynamics, knock_on);
        contacts_catch_up(dynamics, dynamics->active_pairs.count);
        enqueue_neighbours(dynamics, knock_on);
    }
}

void hits_end_propagation(dynamics *dynamics) {
    FOR_EACH (knock_on, dynamics->knock_ons) {
        body_at(dynamics, knock_on->body)->is_knocked_on = false;
    }
    dynamics->knock_ons.count = 0;
    FOR_EACH_WORKER(worker, dynamics) {
        worker->propagating_pairs.count = 0;
    }
}
