/* A kind of force is one file in kinds/, which defines a force_kind, and one line in kinds.c. */
#ifndef PHYSICS_FORCES_KIND_H
#define PHYSICS_FORCES_KIND_H

#include "forces/forces.h"
#include "model/ranges.h"
#include "model/schema.h"

/* Each function is optional, and takes the force as the kind's own struct. */
typedef struct force_kind {
    schema schema;
    /* Applies the force's impulse for one substep. */
    void (*apply)(force_target *target, const force_site *site, const void *force);
    /* For a force that follows a velocity, and is therefore integrated implicitly. False if it does
     * nothing in this substep. */
    bool (*make_damper)(const force_target *target, const force_site *site, const void *force,
                        damper *made);
    /* Whether it could move a body that is at rest, which then must not fall asleep. */
    bool (*propels)(const void *force);
} force_kind;

static inline const force_kind *force_kind_of(const force *force) {
    return (const force_kind *)force_family.schemas[force->type];
}

static inline const force *force_of(const dynamics *dynamics, const applied_force *applied) {
    return &dynamics->model->forces.items[applied->force];
}

/* A kind's own struct starts with this, so that its members lie where `force` has its parameters.
 */
typedef char force_header[offsetof(force, parameters)];
#define ASSERT_FITS_FORCE(type) \
    _Static_assert(sizeof(type) <= sizeof(force), "a kind's struct must fit in a force")

#define FORCE_SCHEMA(name, ...) \
    .schema = {name, .properties = PROPERTIES(COMMON_PROPERTIES, __VA_ARGS__)}

/* Properties that several kinds have. */
#define FORCE_PART                                                                               \
    (&(const property){STORED_SLOT("part", PART, force, part), .flags = CAIRN_PROPERTY_REQUIRED, \
                       .help = "What it acts on."})
#define FORCE_AT(owner)                                                                          \
    (&(const property){STORED("at", VECTOR, owner, at), .unit = "m", EITHER_WAY(LONGEST_OFFSET), \
                       .help = "Where it acts, in the part's own frame."})

#endif
