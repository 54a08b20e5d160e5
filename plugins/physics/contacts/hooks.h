/* Asks a program about the contacts of its hooked parts. [any worker] */
#ifndef PHYSICS_CONTACTS_HOOKS_H
#define PHYSICS_CONTACTS_HOOKS_H

#include "dynamics/state.h"

/* No answer lasts, so such parts are collided again in every step. */
static inline bool are_hooked(const part *a, const part *b) {
    return a->hooked | b->hooked;
}

/* These two are for parts that are_hooked(). */

bool hooks_let_collide(const dynamics *dynamics, const part *a, const part *b);

typedef struct hooked_contact {
    const part *a, *b;
    dvec3 point;
    vec3 velocity; /* of b relative to a, there */
    vec3 slide;    /* what the hook adds to the velocity of b's surface over a's */
} hooked_contact;

/* Lets the hook change the contact's friction and the like. False if it drops the contact. */
bool hooks_let_touch(const dynamics *dynamics, hooked_contact *hooked, contact *contact);

#endif
