/* Makes a floor of abutting parts as smooth as one plane.
 *
 * What slides over such a floor sinks into it a little, and so meets the side or the edge of the
 * next part. That contact is a ghost if all of it lies in or just under the surface that the body
 * already stands on, since nothing of the obstacle then stands proud. A real step or wall does.
 */
#include "contacts/contacts.h"
#include "dynamics/workers.h"

#include <xxhash.h>

enum {
    SEAM_GRAIN = 32,
    /* The floor that a part stands on is among its deepest contacts. Looking at no more than these
     * keeps a slab on a hundred thousand tiles from comparing each with each. */
    MOST_FLOORS = 128
};

/* Surfaces are flush within this share of the moving body's inner radius, plus rounding. */
#define FLUSH_SHARE 4e-3f
#define FLUSH_ROUNDING 2e-5f /* m */
/* In flushes: how far short of a terrain's rim the narrow phase may take its contact. */
#define RIM_FLUSHES 3.0f
/* Squared sines. Normals closer than the first are the same. Two faces within the second both bear
 * the body, whose own tilt makes the difference. */
#define SAME_TILT 1e-8f
#define BEARING_TILT 0.01f

typedef struct touch {
    pair *pair;
    contact *contact;
} touch;

static touch touch_of(const dynamics *dynamics, const rank *entry) {
    pair *pair = pair_at(dynamics, entry->slot);
    return (touch){pair, &pair->contacts[entry->other]};
}

/* A point on a's surface, from b's centre. */
static vec3 surface_point(touch touch, uint32_t point) {
    const contact *contact = touch.contact;
    vec3 shift = vec3_sub(contact->offset, touch.pair->offset);
    float beyond = contact->separation[point] - maximum(contact_gap(contact), 0);
    return vec3_sub_scaled(vec3_add(contact_anchor(contact, point), shift), contact->normal,
                           beyond);
}

static bool leans_away(const contact *edge, const contact *floor) {
    vec3 across = vec3_cross(edge->normal, floor->normal);
    float tilt = vec3_dot(across, across);
    bool opposed = vec3_dot(edge->normal, floor->normal) < 0;
    if (opposed && tilt < 0.5f)
        return false;
    return tilt > (edge->on_face ? BEARING_TILT : SAME_TILT);
}

static const part *supporting_part(const dynamics *dynamics, touch touch) {
    return member_part(dynamics, body_at(dynamics, touch.pair->a), touch.contact->member_a);
}

/* The surface that a body stands on, from the body's centre. */
typedef struct level {
    vec3 point, up;
    float above, below; /* m: what is this near it is flush */
} level;

static bool is_flush(const level *level, touch edge, uint32_t point, bool is_rim) {
    const contact *contact = edge.contact;
    float height = vec3_dot(level->up, vec3_sub(surface_point(edge, point), level->point));
    /* A tilted normal takes a far point of the body to well under the floor. */
    float beyond = contact->separation[point] - maximum(contact_gap(contact), 0);
    if (height <= level->above &&
        height + maximum(beyond * vec3_dot(level->up, contact->normal), 0) >= -level->below)
        return true;
    /* A mesh's rim may be met where the body will reach it; then the body's point has its height.
     */
    float own = vec3_dot(level->up, vec3_sub(contact_anchor(contact, point), level->point));
    return is_rim && fabsf(own) <= RIM_FLUSHES * level->below;
}

/* Between overlaps that are both a hair deep the narrow phase may pick either, so an area wins. */
static bool is_nearer(const contact *floor, const contact *edge, float flush) {
    bool is_broader = floor->count > 2 && edge->count <= 2;
    return contact_gap(floor) < contact_gap(edge) + (is_broader ? flush : 0);
}

static bool hides(const dynamics *dynamics, touch floor, touch edge, float flush) {
    if ((floor.pair == edge.pair && floor.contact->member_a == edge.contact->member_a) ||
        !is_nearer(floor.contact, edge.contact, flush) ||
        !leans_away(edge.contact, floor.contact) || supporting_part(dynamics, floor)->sensor)
        return false;
    level level = {surface_point(floor, 0), floor.contact->normal, flush,
                   flush + maximum(-contact_gap(floor.contact), 0)};
    bool is_rim =
        !edge.contact->on_face && shape_is_terrain(supporting_part(dynamics, edge)->shape);
    for (uint32_t i = 0; i < edge.contact->count; i++)
        if (!is_flush(&level, edge, i, is_rim))
            return false;
    return true;
}

static bool may_support(const dynamics *dynamics, const pair *pair, uint32_t body, slice slice) {
    return pair->b == body && (!slice.is_part || pair_is_within_island(dynamics, pair)) &&
           pair->count && body_may_have_seams(body_at(dynamics, pair->a));
}

/* Lists the body's contacts by its own member, and returns whether any could hide another. */
static bool list_touches(const dynamics *dynamics, worker *worker, uint32_t body, slice slice) {
    const contact *first = NULL;
    const pair *first_pair = NULL;
    bool leaning = false, several = false;
    worker->member_pairs.count = 0;
    FOR_EACH_PAIR(slot, dynamics, body) {
        const pair *pair = pair_at(dynamics, slot);
        for (uint32_t i = 0; may_support(dynamics, pair, body, slice) && i < pair->count; i++) {
            const contact *each = &pair->contacts[i];
            first_pair = first ? first_pair : pair;
            first = first ? first : each;
            several |= pair != first_pair || each->member_a != first->member_a;
            leaning |= !vec3_is_zero(vec3_sub(each->normal, first->normal));
            *ARRAY_ADD(&worker->heap, worker->member_pairs) = (rank){each->member_b, 0, slot, i};
        }
    }
    return leaning && several;
}

static bool is_current(const dynamics *dynamics, const pair *pair, slice slice) {
    encounter met;
    encounter_begin(&met, dynamics, pair, slice);
    return pair_drift(pair, met.a, met.b, 0) == 0;
}

/* The id of the part under a contact, and which of that part's contacts it is, break ties. */
static void put_deepest_first(const dynamics *dynamics, rank *touches, uint32_t count) {
    FOR_EACH_OF (each, touches, count) {
        touch touch = touch_of(dynamics, each);
        const uint64_t identity[] = {supporting_part(dynamics, touch)->id, each->other};
        each->first = rank_key(contact_gap(touch.contact));
        each->second = XXH3_64bits(identity, sizeof identity);
    }
    ranks_sort(touches, count);
}

static void hide_among(const dynamics *dynamics, worker *worker, rank *touches, uint32_t count,
                       float flush) {
    if (count > MOST_FLOORS)
        put_deepest_first(dynamics, touches, count);
    for (uint32_t i = 0; i < count; i++) {
        touch edge = touch_of(dynamics, &touches[i]);
        for (uint32_t j = 0; j < count && j < MOST_FLOORS && !edge.contact->idle; j++) {
            if (!hides(dynamics, touch_of(dynamics, &touches[j]), edge, flush))
                continue;
            edge.contact->idle = edge.pair->has_idle = worker->changed_contacts = true;
            edge.pair->slack = -1;
            /* The body will sink on into the ghost, whose axis must not be trusted then. */
            edge.pair->cache = (collide_cache){0};
        }
    }
}

void seams_hide_under(dynamics *dynamics, worker *worker, uint32_t body, slice slice) {
    if (!list_touches(dynamics, worker, body, slice))
        return;
    /* Heights are compared to a hair, so none of the contacts may be a reused one. */
    FOR_EACH_PAIR(each, dynamics, body) {
        if (may_support(dynamics, pair_at(dynamics, each), body, slice) &&
            !is_current(dynamics, pair_at(dynamics, each), slice))
            pair_collide(dynamics, worker, each, slice);
    }
    list_touches(dynamics, worker, body, slice);
    const ranking *touches = &worker->member_pairs;
    ranks_sort(touches->items, touches->count);
    float flush = FLUSH_SHARE * body_at(dynamics, body)->inner_radius + FLUSH_ROUNDING;
    for (uint32_t first = 0, end = 0; first < touches->count; first = end) {
        while (end < touches->count && touches->items[end].first == touches->items[first].first)
            end++;
        hide_among(dynamics, worker, touches->items + first, end - first, flush);
    }
}

static void hide_range(void *context, worker *worker, uint32_t first, uint32_t end) {
    dynamics *dynamics = context;
    for (uint32_t i = first; i < end; i++)
        seams_hide_under(dynamics, worker, dynamics->scratch.items[i],
                         whole_step(dynamics, (uint32_t)dynamics->tuning.substeps));
}

void seams_hide(dynamics *dynamics) {
    slot_list *bodies = &dynamics->scratch;
    bodies->count = 0;
    FOR_EACH_WORKER(worker, dynamics) {
        FOR_EACH (slot, worker->seam_bodies) {
            if (!body_at(dynamics, *slot)->listed)
                *ARRAY_ADD(dynamics->heap, *bodies) = *slot;
            body_at(dynamics, *slot)->listed = true;
        }
        worker->seam_bodies.count = 0;
    }
    FOR_EACH (slot, *bodies) {
        body_at(dynamics, *slot)->listed = false;
    }
    workers_run(dynamics, hide_range, dynamics, bodies->count, SEAM_GRAIN);
}
