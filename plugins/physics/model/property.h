/* What physics adds to the common description of properties, which drives world text, commands,
 * `describe` and the binary form. */
#ifndef PHYSICS_MODEL_PROPERTY_H
#define PHYSICS_MODEL_PROPERTY_H

#include "core/vector.h"

#include <cairn/physics.h>
#include <formats/property.h>

typedef cairn_property property;

enum {
    /* Each of these three is stored as a slot. */
    PROPERTY_LAYER = CAIRN_PROPERTY_CUSTOM,
    PROPERTY_PART,
    PROPERTY_CONSTRAINT,
    PROPERTY_SHAPE /* a part's `shape`, which its `named_shape` goes with */
};

/* Groups of keys. Settling a draft asks which groups were given, to know what it must derive. */
typedef enum property_role {
    ROLE_POSE = 1u << 0,
    ROLE_VELOCITY = 1u << 1,
    ROLE_BODY = 1u << 2,
    ROLE_SURFACE = 1u << 3,
    ROLE_MASS = 1u << 4,
    ROLE_DENSITY = 1u << 5,
    ROLE_ENDS = 1u << 6,
    ROLE_AT = 1u << 7,
    ROLE_AT_A = 1u << 8,
    ROLE_AT_B = 1u << 9,
    ROLE_AXIS = 1u << 10,
    ROLE_WHEEL_AXIS = 1u << 11,
    ROLE_FRAME_A = 1u << 12,
    ROLE_FRAME_B = 1u << 13,
    ROLE_COORDINATE = 1u << 14,
    ROLE_LENGTH = 1u << 15,
    ROLE_BORN = 1u << 16,
    ROLE_RATIO = 1u << 17,
    ROLE_PHASE = 1u << 18,
    ROLE_TARGET = 1u << 19,
    ROLE_ORIENTATION = 1u << 20 /* the axis is the x of a whole rotation */
} property_role;

/* clang-format off */
#define SCALAR_OF(value) _Generic((value),                                                        \
    bool: CAIRN_SCALAR_BYTE, uint8_t: CAIRN_SCALAR_BYTE, uint32_t: CAIRN_SCALAR_UINT32,           \
    uint64_t: CAIRN_SCALAR_UINT64, float: CAIRN_SCALAR_FLOAT, float *: CAIRN_SCALAR_FLOAT,        \
    vec3: CAIRN_SCALAR_FLOAT, quat: CAIRN_SCALAR_FLOAT, double: CAIRN_SCALAR_DOUBLE,              \
    dvec3: CAIRN_SCALAR_DOUBLE, range: CAIRN_SCALAR_DOUBLE)
/* clang-format on */

/* Each starts an initialiser, as CAIRN_PROPERTY does. The first knows the vector types. */
#define STORED(key, kind, owner, member) \
    CAIRN_PROPERTY_AS(key, CAIRN_PROPERTY_##kind, owner, member, SCALAR_OF(((owner *)0)->member))
#define STORED_NAME(key, owner, member)                                            \
    .name = (key), .type = CAIRN_PROPERTY_TEXT, .offset = offsetof(owner, member), \
    .check = check_name_property
#define STORED_SLOT(key, kind, owner, member)                                    \
    CAIRN_PROPERTY_AS(key, PROPERTY_##kind, owner, member, CAIRN_SCALAR_UINT32), \
        .standard = {NONE}, .shown_as = PROPERTY_##kind == PROPERTY_PART ? "part" : "constraint"

/* What a reference refers to. */
static inline cairn_kind property_target(const property *property) {
    return property->type == PROPERTY_PART ? CAIRN_PART : CAIRN_CONSTRAINT;
}

/* Parts, constraints and forces all start with these. */
extern const property id_property, name_property, user_data_property;
#define COMMON_PROPERTIES &id_property, &name_property, &user_data_property

/* Holds a text to the rules for names. */
bool check_name_property(const property *property, const void *object, cairn_error *error);

#endif
