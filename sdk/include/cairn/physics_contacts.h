/* What the last step did to each part, and a say in the contacts of the next. Optional.
 *
 * Threads: any number may call the two that read at once, while none changes the world.
 */
#ifndef CAIRN_PHYSICS_CONTACTS_H
#define CAIRN_PHYSICS_CONTACTS_H

#include "physics.h"

#define CAIRN_PHYSICS_CONTACTS "cairn.physics.contacts/1"

typedef struct cairn_moved_part {
    cairn_id id;
    uint64_t user_data;
    double position[3];
    float rotation[4];
    bool fell_asleep;
} cairn_moved_part;

typedef struct cairn_contact_point {
    double position[3];
    float separation; /* m; negative in overlap */
    float impulse;    /* N·s: its share of the contact's */
} cairn_contact_point;

/* Where a part touches another, over one patch. It may have several with a mesh. */
typedef struct cairn_contact {
    cairn_id other;
    uint64_t other_user_data;
    float normal[3];   /* from the other to the part */
    float impulse;     /* N·s along that, over the last step in which the two were awake */
    float friction[3]; /* N on the part, as that step ended */
    uint32_t point_count;
    cairn_contact_point points[4];
} cairn_contact;

/* `a` is hooked, and `b` may be too. */
typedef struct cairn_part_pair {
    cairn_id a, b;
    uint64_t a_user_data, b_user_data;
} cairn_part_pair;

/* A contact that is about to be solved. It is found before the parts meet, so they may be apart. */
typedef struct cairn_pending_contact {
    cairn_part_pair parts;
    double point[3];
    float normal[3];   /* from a to b */
    float separation;  /* m, at the nearest of its points; negative in overlap */
    float velocity[3]; /* of b relative to a, at `point` */

    /* A hook may change these. One that it puts out of range keeps its value. */
    float friction, restitution, rolling_resistance;
    float surface_velocity[3]; /* m/s in world axes: makes a's surface a conveyor */
} cairn_pending_contact;

/* Called for the parts whose `hooked` is true, at least once in each step in which they are awake
 * and near another. Calls come from any of the host's threads, several at once, and must not use
 * the world. A run repeats only if each answer follows from the arguments and from state that does
 * not change within the step. Either function may be NULL. */
typedef struct cairn_contact_hooks {
    uint32_t size;
    void *context;
    /* False lets the two pass through each other, with no contacts and no events. */
    bool (*filter)(void *context, const cairn_part_pair *parts);
    /* False drops the contact, as a one-way platform does for what comes from below. */
    bool (*change)(void *context, cairn_pending_contact *contact);
} cairn_contact_hooks;

typedef struct cairn_physics_contacts {
    uint32_t size;

    /* The parts that are awake, or fell asleep in the last step: so all that it moved, and all but
     * the static that commands have moved since. Its cost does not grow with the rest. */
    size_t (*moved_parts)(const cairn_world *world, cairn_moved_part *parts, size_t capacity);
    /* By ascending `other`. A sensor has none; see its events. */
    size_t (*contacts)(const cairn_world *world, cairn_id part, cairn_contact *contacts,
                       size_t capacity);
    /* Copies the hooks; NULL ends them. They are not saved with the world. */
    void (*set_hooks)(cairn_world *world, const cairn_contact_hooks *hooks);
} cairn_physics_contacts;

#endif
