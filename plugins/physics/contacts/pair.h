/* A pair is two bodies whose bounds overlap; its contacts are where their parts touch. */
#ifndef PHYSICS_CONTACTS_PAIR_H
#define PHYSICS_CONTACTS_PAIR_H

#include "bodies/body.h"
#include "narrowphase/collide.h"

/* The separation of a point that is not there. It never carries force, so the solver needs no mask
 * for it. */
#define NO_POINT 1e18f

/* m: a contact this close counts as touching, for events. */
#define TOUCHING_GAP 1e-4f

/* One manifold, with what the solver carries from step to step. Vectors are in world axes as they
 * were when it was found: the solver keeps `separation` current, and the manifold is found again
 * before the bodies have moved enough for the rest to matter. */
typedef struct contact {
    ROW vec3 normal; /* from a to b */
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
    bool driven : 1;   /* the next row counts */
    bool idle : 1;     /* not solved: a sensor's, or a ghost on a seam */
    bool reported : 1; /* events have said that these two parts touch */

    /* Motion of b's surface over a's that the solver cannot change: that of kinematic bodies,
     * drives and conveyors. */
    ROW float normal_rate[MANIFOLD_POINTS];
    vec3 slide_velocity;
    float twist_rate;
} contact;

typedef struct pair {
    /* As things stood when the contacts were found. */
    _Alignas(16) quat rotation_a;
    quat rotation_b;
    vec3 offset; /* from a's centre to b's */
    float slack; /* m that the bodies may move before they are found again; negative for at once */

    uint32_t a, b;     /* a body that is not dynamic is `a`; NONE for a pair that is gone */
    contact *contacts; /* by ascending member_a, then member_b */
    uint32_t count;
    uint8_t size_class; /* there is room for 2 to this power */
    bool active;        /* is in the list of those with a body awake */
    bool has_idle : 1, has_driven : 1;
    bool is_struck : 1; /* is to take a hit in this step */
    bool is_wide : 1;   /* its first contact has several points */

    collide_cache cache;
    uint32_t next[2], previous[2]; /* in the lists of a and of b */
} pair;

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

static inline float contact_gap(const contact *contact) {
    const float *each = contact->separation;
    return minimum(minimum(each[0], each[1]), minimum(each[2], each[3]));
}

static inline uint64_t contact_members(const contact *contact) {
    return (uint64_t)contact->member_a << 32 | contact->member_b;
}

static inline float angle_between(quat a, quat b) {
    float x = a.x - b.x, y = a.y - b.y, z = a.z - b.z, w = a.w - b.w;
    return 2 * sqrtf((x * x + y * y) + (z * z + w * w));
}

/* The most that the two surfaces have moved over each other since the contacts were found. */
static inline float pair_drift(const pair *pair, const body *a, const body *b) {
    return vec3_length(vec3_sub(dvec3_between(a->position, b->position), pair->offset)) +
           (angle_between(a->rotation, pair->rotation_a) * a->sweep_radius +
            angle_between(b->rotation, pair->rotation_b) * b->sweep_radius);
}

/* Sets the flags that follow from its contacts. */
static inline void pair_summarise(pair *pair) {
    pair->has_idle = pair->has_driven = false;
    for (uint32_t i = 0; i < pair->count; i++) {
        pair->has_idle |= pair->contacts[i].idle;
        pair->has_driven |= pair->contacts[i].driven;
    }
    pair->is_wide = pair->count && pair->contacts->count > 1;
}

/* Whether the solver has work between these two bodies. */
static inline bool pair_is_solved(const pair *pair) {
    for (uint32_t i = 0; pair->has_idle && i < pair->count; i++)
        if (!pair->contacts[i].idle)
            return true;
    return !pair->has_idle && pair->count;
}

#endif
