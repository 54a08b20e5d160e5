/* A hard hit sets a body moving in mid-step, toward loose neighbours that it has no contacts with.
 *
 * So before the step is solved, such a body looks for them at the velocity that it is expected to
 * take, and passes the shove on to those that it will hit as hard. Fixed things are left to
 * tunnels.c: a contact that is made at rest would swallow the bounce off them.
 */
#include "bodies/bodies.h"
#include "broadphase/broadphase.h"
#include "contacts/contacts.h"
#include "dynamics/workers.h"

/* Of its inner radius: a body that is thrown less far cannot get deep into anything. */
#define HARMLESS_THROW 0.5f

static shove unshoved(const dynamics *dynamics, uint32_t slot) {
    const body *body = body_at(dynamics, slot);
    return (shove){body->velocity, body->inverse_mass, slot};
}

/* What `from` does to the pair's other body if the two stick. Its `body` is NONE if that is
 * harmless, or only slows it. */
static shove pass_on(const dynamics *dynamics, const pair *pair, shove from) {
    shove to = unshoved(dynamics, pair_other(pair, from.body));
    const body *target = body_at(dynamics, to.body);
    if (to.inverse_mass == 0)
        return (shove){.body = NONE};
    float share = to.inverse_mass / (to.inverse_mass + from.inverse_mass);
    float farthest = HARMLESS_THROW * target->inner_radius + dynamics->fall_in_step;
    vec3 travel = vec3_scale(vec3_sub(from.velocity, target->velocity), dynamics->step_time);
    FOR_EACH_OF (each, pair->contacts, pair->count) {
        vec3 way = pair->a == from.body ? each->normal : vec3_negate(each->normal);
        /* The impact stage does not wait for a gap that would close within a tick. */
        float closing = vec3_dot(travel, way);
        float distance =
            share * (closing - maximum(contact_gap(each) - closing / TICKS_IN_STEP, 0));
        if (distance > farthest && !each->idle) {
            farthest = distance;
            to.velocity = vec3_add_scaled(target->velocity, way, distance / dynamics->step_time);
        }
    }
    to.inverse_mass = share * from.inverse_mass;
    bool is_faster =
        vec3_dot(to.velocity, to.velocity) > vec3_dot(target->velocity, target->velocity);
    return is_faster ? to : (shove){.body = NONE};
}

bool pair_shoves(const dynamics *dynamics, const pair *pair) {
    return body_at(dynamics, pair->a)->motion_type != MOTION_STATIC &&
           (pass_on(dynamics, pair, unshoved(dynamics, pair->a)).body != NONE ||
            pass_on(dynamics, pair, unshoved(dynamics, pair->b)).body != NONE);
}

static void enqueue(dynamics *dynamics, shove shove) {
    if (shove.body == NONE || body_at(dynamics, shove.body)->shoved)
        return;
    body_at(dynamics, shove.body)->shoved = true;
    *ARRAY_ADD(dynamics->heap, dynamics->shoves) = shove;
}

static void rank_pair(dynamics *dynamics, uint32_t slot) {
    const pair *pair = pair_at(dynamics, slot);
    *ARRAY_ADD(dynamics->heap, dynamics->ranking) =
        (rank){body_at(dynamics, pair->b)->id, body_at(dynamics, pair->a)->id, slot, 0};
}

static void enqueue_first_hits(dynamics *dynamics) {
    dynamics->ranking.count = 0;
    FOR_EACH_WORKER(worker, dynamics) {
        FOR_EACH (slot, worker->shoving_pairs) {
            rank_pair(dynamics, *slot);
        }
    }
    ranking_sort(&dynamics->ranking);
    FOR_EACH (entry, dynamics->ranking) {
        const pair *pair = pair_at(dynamics, entry->slot);
        enqueue(dynamics, pass_on(dynamics, pair, unshoved(dynamics, pair->a)));
        enqueue(dynamics, pass_on(dynamics, pair, unshoved(dynamics, pair->b)));
    }
}

static void enqueue_neighbours(dynamics *dynamics, shove from) {
    dynamics->ranking.count = 0;
    FOR_EACH_PAIR(slot, dynamics, from.body) {
        rank_pair(dynamics, slot);
    }
    ranking_sort(&dynamics->ranking);
    FOR_EACH (entry, dynamics->ranking) {
        enqueue(dynamics, pass_on(dynamics, pair_at(dynamics, entry->slot), from));
    }
}

static void collide_as_shoved(dynamics *dynamics, shove shove) {
    body *self = body_at(dynamics, shove.body);
    vec3 velocity = self->velocity;
    self->velocity = shove.velocity;
    FOR_EACH_PAIR(slot, dynamics, shove.body) {
        pair *pair = pair_at(dynamics, slot);
        const body *other = body_at(dynamics, pair_other(pair, shove.body));
        if (pair->count || !body_is_dynamic(other) || other->has_sensor || self->has_sensor)
            continue;
        pair_renew(dynamics, workers_own(dynamics), slot);
        pair->is_struck = false; /* not as the step begins */
        pair_outdate(pair);
    }
    self->velocity = velocity;
}

void shoves_foresee(dynamics *dynamics) {
    enqueue_first_hits(dynamics);
    for (uint32_t i = 0; i < dynamics->shoves.count; i++) {
        shove shove = dynamics->shoves.items[i];
        uint32_t known = dynamics->active_pairs.count;
        broadphase_extend(dynamics, shove.body, shove.velocity);
        broadphase_update(dynamics, &dynamics->events);
        contacts_catch_up(dynamics, known);
        collide_as_shoved(dynamics, shove);
        contacts_catch_up(dynamics, dynamics->active_pairs.count);
        enqueue_neighbours(dynamics, shove);
    }
}

void shoves_forget(dynamics *dynamics) {
    FOR_EACH (shove, dynamics->shoves) {
        body_at(dynamics, shove->body)->shoved = false;
    }
    dynamics->shoves.count = 0;
    FOR_EACH_WORKER(worker, dynamics) {
        worker->shoving_pairs.count = 0;
    }
}
