/* Decides which pairs need their contacts found again, and finds them. */
#include "bodies/bodies.h"
#include "broadphase/broadphase.h"
#include "contacts/contacts.h"
#include "dynamics/workers.h"

enum {
    PAIR_GRAIN = 96,
    SIFTED_AT_ONCE = 64, /* pairs, before any of them is collided */
    PREFETCH_AHEAD = 8
};

static bool is_anchored_to(const dynamics *dynamics, uint32_t part, uint32_t anchor) {
    const compound *compound = body_at(dynamics, membership_of(dynamics, part).body)->compound;
    for (uint32_t i = 0; compound && i < compound->anchors.count; i++)
        if (compound->anchors.items[i] == anchor)
            return true;
    return false;
}

/* Whether the constraint lets its other part pass through this one. */
static bool exempts(const constraint *constraint, uint32_t part) {
    return (constraint->a == part || constraint->b == part) && !constraint->collide &&
           !constraint->broken;
}

bool parts_collide(const dynamics *dynamics, uint32_t a, uint32_t b) {
    const part *first = part_at(dynamics, a), *second = part_at(dynamics, b);
    if (!(dynamics->model->layer_meets[first->layer] >> second->layer & 1) ||
        (first->group && first->group == second->group) || (first->sensor && second->sensor))
        return false;
    if (first->first_constraint == NONE)
        return true;
    /* A constraint between the two is in both lists, so the shorter one settles it. */
    for (uint32_t of_a = first->first_constraint, of_b = second->first_constraint;
         of_a != NONE && of_b != NONE;) {
        const constraint *on_a = constraint_at(dynamics, of_a),
                         *on_b = constraint_at(dynamics, of_b);
        if (exempts(on_a, b) || exempts(on_b, a))
            return false;
        of_a = next_constraint(on_a, a);
        of_b = next_constraint(on_b, b);
    }
    return !is_anchored_to(dynamics, b, a);
}

/* The members of `body` that may be near `box`, which is in the frame `from`. */
static void members_near(heap *heap, const body *body, pose from, box3 box, collide_reach reach,
                         slot_list *found) {
    found->count = 0;
    if (!body->compound) {
        *ARRAY_ADD(heap, *found) = 0;
        return;
    }
    box = box3_transform(box, pose_relative(body_pose(body), from));
    box = box3_sweep(box3_grow(box, reach.margin), quat_unrotate(body->rotation, reach.travel));
    tree_query(heap, &body->compound->tree, box, found);
}

collide_reach pair_reach(const dynamics *dynamics, const encounter *met) {
    const body *a = met->a, *b = met->b;
    float margin = contact_margin(dynamics, minimum(a->inner_radius, b->inner_radius));
    return (collide_reach){margin + met->turn_reach,
                           vec3_scale(vec3_sub(b->velocity, a->velocity), met->slice.duration)};
}

void pair_list_members(const dynamics *dynamics, worker *worker, const encounter *met,
                       uint64_t most) {
    const body *a = met->a, *b = met->b;
    collide_reach of_b = pair_reach(dynamics, met);
    collide_reach of_a = {of_b.margin, vec3_negate(of_b.travel)};
    heap *heap = &worker->heap;

    worker->member_pairs.count = 0;
    members_near(heap, b, body_pose(a), a->local_bounds, of_a, &worker->candidates);
    FOR_EACH (member_b, worker->candidates) {
        const part *part = member_part(dynamics, b, *member_b);
        box3 box = shape_box(part->shape, body_member_local(b, *member_b, part));
        members_near(heap, a, body_pose(b), box, of_b, &worker->more_candidates);
        FOR_EACH (member_a, worker->more_candidates) {
            *ARRAY_ADD(heap, worker->member_pairs) =
                (rank){.first = *member_a, .second = *member_b};
        }
        if (worker->member_pairs.count > most)
            return;
    }
}

static float collide_compounds(const dynamics *dynamics, worker *worker, pair *pair,
                               const encounter *met) {
    const body *a = met->a, *b = met->b;
    pair_list_members(dynamics, worker, met, UINT64_MAX);
    ranking_sort(&worker->member_pairs);

    float slack = 0.5f * contact_margin(dynamics, minimum(a->inner_radius, b->inner_radius));
    FOR_EACH (members, worker->member_pairs) {
        collide_cache cache = {0};
        slack =
            minimum(slack, members_collide(dynamics, worker, pair, met, (uint32_t)members->first,
                                           (uint32_t)members->second, &cache));
    }
    return body_has_drives(a) || body_has_drives(b) ? -1 : slack;
}

/* The fastest that the two bodies' spins close any of a contact's points. */
static float turning_approach(const contact *contact, const body *a, const body *b) {
    float fastest = -INFINITY;
    for (uint32_t i = 0; i < contact->count; i++) {
        vec3 on_b = contact_anchor(contact, i), on_a = vec3_add(on_b, contact->offset);
        vec3 closing = vec3_sub(vec3_cross(a->spin, on_a), vec3_cross(b->spin, on_b));
        fastest = maximum(fastest, vec3_dot(contact->normal, closing));
    }
    return fastest;
}

/* The same for motion that is imposed. A kinematic body's own is counted twice, which is safe. */
static float driven_approach(const contact_drive *drive, uint32_t count) {
    float fastest = 0;
    FOR_EACH_OF (rate, drive->normal_rate, count) {
        fastest = maximum(fastest, -*rate);
    }
    return fastest;
}

/* When, in seconds into the slice, the pair's first hit comes; INFINITY if it has none. Spin counts
 * only where it can bounce, as a door does: every heap would pay for the rest. */
static float foresee_hit(const dynamics *dynamics, const pair *pair, const encounter *met) {
    vec3 velocity = vec3_sub(met->a->velocity, met->b->velocity);
    float gain = dynamics->fall_in_step / dynamics->step_time, first = INFINITY;
    FOR_EACH_OF (each, pair->contacts, pair->count) {
        float speed = vec3_dot(velocity, each->normal), gap = contact_gap(each) - 2 * TOUCHING_GAP;
        if (each->restitution > 0)
            speed += turning_approach(each, met->a, met->b) + gain +
                     (each->driven ? driven_approach(pair_drive(pair, each), each->count) : 0);
        if (!each->idle && speed > slowest_hit(dynamics, each->restitution) &&
            (speed + gain) * met->slice.duration > gap)
            first = minimum(first, maximum(gap, 0) / speed);
    }
    return first;
}

static void adopt_contacts(dynamics *dynamics, worker *worker, uint32_t slot,
                           const encounter *met) {
    pair *pair = pair_at(dynamics, slot);
    bool had_idle = pair->has_idle, had_driven = pair->has_driven, bounced = pair->bounces;
    contacts_inherit(dynamics, worker, pair, met->slice.is_part);
    worker->changed_contacts |= pair->count != worker->contacts.count || pair->is_struck;
    pair_fill(dynamics, worker, slot);
    float hit = foresee_hit(dynamics, pair, met);
    pair->is_struck = hit < INFINITY;
    pair->hit_tick = (uint8_t)minimum(hit / dynamics->step_time * TICKS_IN_STEP, TICKS_IN_STEP - 1);
    worker->changed_contacts |= pair->is_struck || pair->slices > 1 || had_idle || pair->has_idle ||
                                had_driven != pair->has_driven || bounced != pair->bounces ||
                                pair->kind > pair->planned_kind;
    if (pair->has_idle)
        *ARRAY_ADD(&worker->heap, worker->noticed_pairs) = slot;
    if (pair->has_idle || pair->has_driven || pair->is_struck || pair->slices > 1)
        pair->slack = -1;
}

void pair_collide(dynamics *dynamics, worker *worker, uint32_t slot, slice slice) {
    pair *pair = pair_at(dynamics, slot);
    encounter met;
    encounter_begin(&met, dynamics, pair, slice);
    pair->rotation_a = met.a->rotation;
    pair->rotation_b = met.b->rotation;
    pair->offset = dvec3_between(met.a->position, met.b->position);
    if (!pair->count && (pair->slack = bodies_clearance(dynamics, &met, pair->offset)) > 0)
        return;
    worker->contacts.count = worker->drives.count = 0;
    worker->collisions++;
    worker->changed_contacts |= pair->slices > 1;
    pair->slices = 0;
    pair->slack = met.a->compound || met.b->compound
                      ? collide_compounds(dynamics, worker, pair, &met)
                      : members_collide(dynamics, worker, pair, &met, 0, 0, &pair->cache);
    if (pair->count || worker->contacts.count)
        adopt_contacts(dynamics, worker, slot, &met);
}

static bool is_outdated(const dynamics *dynamics, const pair *pair) {
    return pair_is_outdated(pair, body_at(dynamics, pair->a), body_at(dynamics, pair->b),
                            dynamics->step_time);
}

/* Without a branch on the answer, which no processor could foresee. Returns how many are. */
static uint32_t sift_outdated(const dynamics *dynamics, const uint32_t *slots, uint32_t count,
                              uint32_t ahead, uint32_t *outdated) {
    uint32_t found = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (i + PREFETCH_AHEAD < ahead) {
            const pair *coming = pair_at(dynamics, slots[i + PREFETCH_AHEAD]);
            __builtin_prefetch(coming);
            __builtin_prefetch(&coming->count);
        }
        outdated[found] = slots[i];
        found += is_outdated(dynamics, pair_at(dynamics, slots[i]));
    }
    return found;
}

PREFETCHER prefetch_bodies(const dynamics *dynamics, const pair *pair) {
    __builtin_prefetch(&body_at(dynamics, pair->a)->part);
    __builtin_prefetch(&body_at(dynamics, pair->b)->part);
    __builtin_prefetch(&pair->cache);
    if (pair->contacts)
        contact_prefetch(pair->contacts);
}

PREFETCHER prefetch_parts(const dynamics *dynamics, const pair *pair) {
    for (int side = 0; side < 2; side++) {
        const part *part = part_at(dynamics, body_at(dynamics, side ? pair->b : pair->a)->part);
        __builtin_prefetch(&part->shape);
        __builtin_prefetch(&part->friction);
    }
}

static bool overlaps(const dynamics *dynamics, const pair *pair) {
    float thinner =
        minimum(body_at(dynamics, pair->a)->inner_radius, body_at(dynamics, pair->b)->inner_radius);
    FOR_EACH_OF (each, pair->contacts, pair->count)
        if (!each->idle && -contact_gap(each) > thinner * SLIGHT_OVERLAP + TOUCHING_GAP)
            return true;
    return false;
}

void pair_renew(dynamics *dynamics, worker *worker, uint32_t slot) {
    const pair *pair = pair_at(dynamics, slot);
    bool is_new = pair->slack == UNSEEN;
    pair_collide(dynamics, worker, slot, whole_step(dynamics, (uint32_t)dynamics->tuning.substeps));
    if (!pair_is_solved(pair))
        return;
    if (pair->is_struck && pair_shoves(dynamics, pair))
        *ARRAY_ADD(&worker->heap, worker->shoving_pairs) = slot;
    if (is_new && overlaps(dynamics, pair))
        *ARRAY_ADD(&worker->heap, worker->overlapping_bodies) = pair->b;
    const body *a = body_at(dynamics, pair->a);
    if (!is_awake(dynamics, pair->b))
        *ARRAY_ADD(&worker->heap, worker->woken_bodies) = pair->b;
    if (!is_awake(dynamics, pair->a) && body_is_dynamic(a))
        *ARRAY_ADD(&worker->heap, worker->woken_bodies) = pair->a;
    if (pair_may_have_seams(dynamics, pair))
        *ARRAY_ADD(&worker->heap, worker->seam_bodies) = pair->b;
}

typedef struct sweep {
    dynamics *dynamics;
    uint32_t first; /* among the active pairs */
} sweep;

static void update_pairs(void *context, worker *worker, uint32_t first, uint32_t end) {
    const sweep *sweep = context;
    dynamics *dynamics = sweep->dynamics;
    const uint32_t *slots = dynamics->active_pairs.items + sweep->first;
    for (; first < end; first += SIFTED_AT_ONCE) {
        uint32_t outdated[SIFTED_AT_ONCE] = {0}, left = end - first;
        uint32_t count = sift_outdated(
            dynamics, slots + first, left < SIFTED_AT_ONCE ? left : SIFTED_AT_ONCE, left, outdated);
        for (uint32_t i = 0; i < count; i++) {
            if (i + 2 < count)
                prefetch_bodies(dynamics, pair_at(dynamics, outdated[i + 2]));
            if (i + 1 < count)
                prefetch_parts(dynamics, pair_at(dynamics, outdated[i + 1]));
            pair_renew(dynamics, worker, outdated[i]);
        }
    }
}

/* What is touched wakes, and brings pairs of its own. */
void contacts_catch_up(dynamics *dynamics, uint32_t first) {
    do {
        sweep sweep = {dynamics, first};
        workers_run(dynamics, update_pairs, &sweep, dynamics->active_pairs.count - first,
                    PAIR_GRAIN);
        first = dynamics->active_pairs.count;
        FOR_EACH_WORKER(worker, dynamics) {
            FOR_EACH (slot, worker->woken_bodies) {
                body_rouse(dynamics, *slot);
            }
            worker->woken_bodies.count = 0;
        }
        bodies_wake(dynamics);
    } while (first < dynamics->active_pairs.count);
}

void contacts_update(dynamics *dynamics) {
    FOR_EACH_WORKER(worker, dynamics) {
        worker->collisions = 0;
    }
    if (dynamics->active_pairs.count)
        contacts_catch_up(dynamics, 0);
    shoves_foresee(dynamics);
    seams_hide(dynamics);
    FOR_EACH_WORKER(worker, dynamics) {
        FOR_EACH (slot, worker->overlapping_bodies) {
            body_at(dynamics, *slot)->easing = UINT8_MAX;
        }
        worker->overlapping_bodies.count = 0;
        dynamics->plan.stale |= worker->changed_contacts;
        worker->changed_contacts = false;
    }
}
