/* A pair is two bodies whose bounds overlap; its contacts are where their parts touch. */
#ifndef PHYSICS_CONTACTS_PAIR_H
#define PHYSICS_CONTACTS_PAIR_H

#include "bodies/body.h"
#include "core/float4.h"
#include "narrowphase/collide.h"

/* The separation of a point that is not there. It never carries force, so the solver needs no mask
 * for it. */
#define NO_POINT 1e18f

/* m: a contact this close counts as touching, for events. */
#define TOUCHING_GAP 1e-4f

/* Of the thinner inner radius: an overlap within this and that gap is left to the contact's spring.
 */
#define SLIGHT_OVERLAP 0.005f

/* The slack of a pair that has never been collided. */
#define UNSEEN (-2.0f)

/* One manifold, with what the solver carries from step to step. Vectors are in world axes as they
 * were when it was found: the solver keeps `separation` current, and the manifold is found again
 * before the bodies have moved enough for the rest to matter. */
typedef struct contact {
    _Alignas(64) vec3 normal; /* from a to b */
    float friction;
    vec3 offset; /* an anchor on b, plus this, is the same anchor on a */
    float restitution;

    ROW float anchor_x[MANIFOLD_POINTS]; /* from b's centre */
    float anchor_y[MANIFOLD_POINTS];

    ROW float anchor_z[MANIFOLD_POINTS];
    vec3 centre; /* the anchor at which friction acts */
    float rolling_resistance;

    ROW float separation[MANIFOLD_POINTS];
    float force[MANIFOLD_POINTS];

    ROW vec3 friction_force;
    float twist_torque;
    vec3 rolling_torque;
    float impulse; /* along the normal, over the whole of the last step */

    uint32_t features[MANIFOLD_POINTS];
    uint32_t member_a, member_b;
    float approach; /* the speed of a hit in the last step, or zero */
    uint8_t count;
    bool on_face : 1;
    bool driven : 1;   /* its contact_drive counts */
    bool idle : 1;     /* not solved: a sensor's, or a ghost on a seam */
    bool reported : 1; /* events have said that these two parts touch */
} contact;

static const contact NO_CONTACT = {.normal = {0, 1, 0},
                                   .separation = {NO_POINT, NO_POINT, NO_POINT, NO_POINT}};

/* Motion of b's surface over a's that the solver cannot change: that of kinematic bodies, drives
 * and conveyors. */
typedef struct contact_drive {
    ROW float normal_rate[MANIFOLD_POINTS];
    vec3 slide_velocity;
    float twist_rate;
    ROW vec3 slide_acceleration; /* these two are of the surface that a rider is carried round on */
    vec3 slide_jerk;
    float unused[2];
} contact_drive;

/* How much of the solver's memory a contact needs. The lesser kinds are counts of points. */
enum { CONTACT_WITH_EXTRAS = MANIFOLD_POINTS + 1, CONTACT_KIND_COUNT };

typedef struct pair {
    /* As things stood when the contacts were found. */
    quat rotation_a, rotation_b;
    vec3 offset; /* from a's centre to b's */
    float slack; /* m that the bodies may move before they are found again; negative for at once */

    uint32_t a, b; /* a body that is not dynamic is `a`; NONE for a pair that is gone */
    /* By ascending member_a, then member_b. If any is driven, a drive for each follows them. */
    contact *contacts;
    uint32_t count;
    uint8_t size_class;   /* there is room for 2 to this power */
    uint8_t kind;         /* the greatest of its contacts' */
    uint8_t planned_kind; /* what the plan has left room for */
    uint8_t slices;       /* that its turning asks the step to be taken in */
    uint8_t hit_tick;     /* in which it is struck */
    bool has_idle : 1, has_driven : 1, bounces : 1;
    bool is_struck : 1;     /* is to take a hit in this step */
    bool passed_filter : 1; /* its two parts are known to collide */

    collide_cache cache;
    uint32_t next[2], previous[2]; /* in the lists of a and of b */
} pair;

/* A byte of these for each pair lets a pass over the active ones leave most of them unread. */
enum {
    PAIR_ACTIVE = 1,     /* is in the list of those with a body awake */
    PAIR_TOUCHING = 2,   /* has contacts */
    PAIR_MAY_LEAVE = 4,  /* may be gone or asleep, and so due to leave that list */
    PAIR_ON_TERRAIN = 8, /* has a mesh or a heightfield */
    PAIR_NOTICED = 16    /* within events_gather(): has yet to be reported */
};

/* Walks the pairs of one body, from its first_pair until NONE. */
static inline uint32_t next_pair(const pair *pair, uint32_t body) {
    return pair->next[pair->b == body];
}

static inline uint32_t pair_other(const pair *pair, uint32_t body) {
    return pair->a == body ? pair->b : pair->a;
}

static inline vec3 contact_anchor(const contact *contact, uint32_t point) {
    return (vec3){contact->anchor_x[point], contact->anchor_y[point], contact->anchor_z[point]};
}

static inline void contact_set_anchor(contact *contact, uint32_t point, vec3 anchor) {
    contact->anchor_x[point] = anchor.x;
    contact->anchor_y[point] = anchor.y;
    contact->anchor_z[point] = anchor.z;
}

PREFETCHER contact_prefetch(const contact *contact) {
    __builtin_prefetch(contact);
    __builtin_prefetch(contact->anchor_z);
    __builtin_prefetch(&contact->friction_force);
}

static inline float contact_gap(const contact *contact) {
    const float *each = contact->separation;
    return minimum(minimum(each[0], each[1]), minimum(each[2], each[3]));
}

static inline float contact_load(const contact *contact) {
    return (contact->force[0] + contact->force[1]) + (contact->force[2] + contact->force[3]);
}

static inline uint64_t contact_members(const contact *contact) {
    return (uint64_t)contact->member_a << 32 | contact->member_b;
}

static inline contact_drive *pair_drive(const pair *pair, const contact *contact) {
    return (contact_drive *)(pair->contacts + pair->count) + (contact - pair->contacts);
}

/* The most that the two surfaces have moved over each other since the contacts were found, and that
 * their centres will in `time` more. */
static inline float pair_drift(const pair *pair, const body *a, const body *b, float time) {
    float4 changes[4] = {float4_between(&a->position, &b->position) - float4_load(&pair->offset),
                         float4_load(&a->rotation) - float4_load(&pair->rotation_a),
                         float4_load(&b->rotation) - float4_load(&pair->rotation_b),
                         float4_load(&b->velocity) - float4_load(&a->velocity)};
    float4_transpose(changes, changes);
    changes[3] = float4_keep((mask4){0, -1, -1, 0}, changes[3]); /* a vector has no fourth */
    float4 lengths = float4_sqrt((changes[0] * changes[0] + changes[1] * changes[1]) +
                                 (changes[2] * changes[2] + changes[3] * changes[3]));
    /* A quaternion changes by half of a small angle. */
    return (lengths[0] + lengths[3] * time) +
           2 * (lengths[1] * a->sweep_radius + lengths[2] * b->sweep_radius);
}

/* Whether the two, `time` from now, may have moved too far for what is known of them. */
static inline bool pair_is_outdated(const pair *pair, const body *a, const body *b, float time) {
    return !(pair_drift(pair, a, b, time) + (a->turn_reach + b->turn_reach) <= pair->slack);
}

static inline void pair_outdate(pair *pair) {
    pair->slack = minimum(pair->slack, -1);
}

/* Whether the solver has work between these two bodies. */
static inline bool pair_is_solved(const pair *pair) {
    for (uint32_t i = 0; pair->has_idle && i < pair->count; i++)
        if (!pair->contacts[i].idle)
            return true;
    return !pair->has_idle && pair->count;
}

#endif
