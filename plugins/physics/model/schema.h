/* Which properties each type of thing has, and a draft of such a thing. */
#ifndef PHYSICS_MODEL_SCHEMA_H
#define PHYSICS_MODEL_SCHEMA_H

#include "model/property.h"
#include "world.h"

#include <string.h>

typedef struct schema {
    const char *name;  /* its "type"; NULL in a family of one */
    const char *class; /* of a constraint */
    const property *const *properties;
} schema;

/* A kind of thing. Its schemas are indexed by the value of its type. */
typedef struct family {
    const char *noun, *plural;
    const schema *const *schemas;
    uint32_t schema_count;
    uint16_t size;        /* of the struct */
    uint16_t type_offset; /* of the enum, where there are several schemas */
    const void *blank;    /* the values of members that a type has no property for */
} family;

extern const family part_family, constraint_family, force_family, settings_family, shape_family;

/* For CAIRN_PART, CAIRN_CONSTRAINT or CAIRN_FORCE. */
const family *family_of(cairn_kind kind);

static inline const char *family_type_name(const family *family, const schema *schema) {
    return schema->name ? schema->name : family->noun;
}

/* The type with this name, or NONE. */
uint32_t family_find_type(const family *family, cairn_bytes name);

/* False for a family with no types, as forces are in a plugin that simulates none. */
bool family_check_held(const family *family, cairn_error *error);

static inline const schema *family_schema(const family *family, const void *object) {
    uint32_t type = 0;
    if (family->schema_count > 1)
        memcpy(&type, (const char *)object + family->type_offset, sizeof type);
    return family->schemas[type];
}

/* The key of one of a general joint's axes. */
const char *joint_axis_name(uint32_t index);

typedef struct shape_record {
    shape_definition definition;
    uint32_t height_count;
} shape_record;

/* A constraint, and where in the world its text puts it. */
typedef struct placed_constraint {
    constraint constraint;
    dvec3 at, at_a, at_b;
    vec3 axis, wheel_axis;
    quat orientation;
} placed_constraint;

/* A thing that is not in the model yet. It borrows its texts and lists. */
typedef struct draft {
    union {
        part part;
        constraint constraint;
        placed_constraint placed;
        force force;
        settings settings;
        shape_record shape;
    };
    const family *family;
    const schema *schema;
    /* Sets of property_role: of the keys that were given a value, and of those that were given
     * null. */
    uint32_t given, cleared;
    uint32_t derived; /* the roles of the keys that followed from those */
    bool is_whole;    /* it comes from a chunk, which leaves nothing to be derived */
} draft;

/* With every default. */
void draft_start(draft *draft, const family *family, uint32_t type);
void draft_copy(draft *draft, const family *family, const void *object);
void draft_shape(draft *draft, const shape *shape);

/* Whether every number is in its range, and every required key has a value. */
bool draft_check(const draft *draft, cairn_error *error);

static inline cairn_id draft_id(const draft *draft) {
    return *(const cairn_id *)property_member(&id_property, draft);
}

static inline const char *draft_name(const draft *draft) {
    return property_text(&name_property, draft);
}

static inline uint32_t draft_touched(const draft *draft) {
    return draft->given | draft->cleared;
}

#endif
