/* The one description of every key that a world has. World text, commands, `describe` and the
 * binary form are all driven by it. */
#ifndef PHYSICS_MODEL_PROPERTY_H
#define PHYSICS_MODEL_PROPERTY_H

#include "core/heap.h"
#include "core/vector.h"

#include <cairn/physics.h>
#include <float.h>

typedef enum property_type {
    /* These are a fixed count of scalars. */
    PROPERTY_BOOLEAN,
    PROPERTY_INTEGER,
    PROPERTY_NUMBER,
    PROPERTY_RANGE,
    PROPERTY_VECTOR,
    PROPERTY_POINT,
    PROPERTY_DIRECTION,
    PROPERTY_ROTATION,
    PROPERTY_TENSOR,
    PROPERTY_NUMBERS,
    PROPERTY_CHOICE,
    /* These are one scalar, a slot. */
    PROPERTY_LAYER,
    PROPERTY_PART,
    PROPERTY_CONSTRAINT,

    PROPERTY_SHAPE,
    PROPERTY_TEXT,
    PROPERTY_LIST,
    PROPERTY_OBJECT
} property_type;

typedef enum scalar_type {
    SCALAR_BYTE,
    SCALAR_UINT32,
    SCALAR_UINT64,
    SCALAR_FLOAT,
    SCALAR_DOUBLE
} scalar_type;

enum { WIDEST_PROPERTY = 9 };

typedef enum property_flag {
    PROPERTY_REQUIRED = 1u << 0,
    PROPERTY_INTERNAL = 1u << 1, /* state that is saved, and that nobody needs to type */
    PROPERTY_PLACING = 1u << 2,  /* is read, turned into frames, and never written */
    PROPERTY_DERIVED = 1u << 3,  /* its default depends on the rest of the world */
    PROPERTY_IN_PLACE = 1u << 4  /* a list whose member is the array, not a pointer to it */
} property_flag;

/* What giving a key means, beyond its own value. */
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

/* Offsets are from the start of the whole object, for an object's members too. */
typedef struct property {
    const char *name;
    property_type type;
    scalar_type scalar;
    uint16_t offset;
    uint16_t width; /* how many scalars; for a list, how many an item */
    /* Where a bool says whether it has a value at all; zero for one that always has. */
    uint16_t presence;
    uint16_t count_offset; /* list: where a uint32_t counts its items */
    uint32_t most_items;   /* list */
    uint32_t flags, roles;
    const char *unit;
    /* Of each scalar. An infinite default is allowed too, and stands for no limit. */
    double low, high;
    double standard[4]; /* the default; zero for any further scalars */
    const char *help;
    const char *const *choices;            /* ends with NULL */
    const struct property *const *members; /* object; ends with NULL */
} property;

/* clang-format off */
#define SCALAR_OF(value) _Generic((value),                                                        \
    bool: SCALAR_BYTE, uint8_t: SCALAR_BYTE, uint32_t: SCALAR_UINT32, uint64_t: SCALAR_UINT64,    \
    float: SCALAR_FLOAT, float *: SCALAR_FLOAT, vec3: SCALAR_FLOAT, quat: SCALAR_FLOAT,           \
    double: SCALAR_DOUBLE, dvec3: SCALAR_DOUBLE, range: SCALAR_DOUBLE)
/* clang-format on */

#define SCALAR_SIZE(scalar) \
    ((scalar) == SCALAR_BYTE ? 1u : (scalar) == SCALAR_UINT32 || (scalar) == SCALAR_FLOAT ? 4u : 8u)

/* Starts the initialiser of a property that is kept in `member` of the struct `owner`. */
#define STORED(key, kind, owner, member)                                               \
    .name = (key), .type = PROPERTY_##kind, .scalar = SCALAR_OF(((owner *)0)->member), \
    .offset = offsetof(owner, member),                                                 \
    .width = sizeof(((owner *)0)->member) / SCALAR_SIZE(SCALAR_OF(((owner *)0)->member))

#define PROPERTIES(...) ((const property *const[]){__VA_ARGS__, NULL})

/* Declares `each`, which walks a list that ends with NULL. */
#define FOR_EACH_PROPERTY(each, list)                                                        \
    for (const struct property *const *each##_link = (list), *(each) = *each##_link; (each); \
         (each) = *++each##_link)

static inline void *property_member(const property *property, const void *object) {
    return (char *)object + property->offset;
}

/* In bytes; for a list, of one item. */
static inline size_t property_size(const property *property) {
    return (size_t)property->width * SCALAR_SIZE(property->scalar);
}

static inline bool property_is_unit(const property *property) {
    return property->type == PROPERTY_DIRECTION || property->type == PROPERTY_ROTATION;
}

/* What a reference refers to. */
static inline cairn_kind property_target(const property *property) {
    return property->type == PROPERTY_PART ? CAIRN_PART : CAIRN_CONSTRAINT;
}

static inline double scalar_get(scalar_type type, const void *scalars, size_t index) {
    switch (type) {
    case SCALAR_BYTE:
        return ((const uint8_t *)scalars)[index];
    case SCALAR_UINT32:
        return ((const uint32_t *)scalars)[index];
    case SCALAR_UINT64:
        return (double)((const uint64_t *)scalars)[index];
    case SCALAR_FLOAT:
        return ((const float *)scalars)[index];
    default:
        return ((const double *)scalars)[index];
    }
}

/* What a scalar of this type would keep of the value, if it can hold it at all. */
static inline double scalar_round(scalar_type type, double value) {
    return type == SCALAR_FLOAT && fabs(value) <= FLT_MAX ? (float)value : value;
}

/* An integer type must be able to hold the value. */
static inline void scalar_set(scalar_type type, void *scalars, size_t index, double value) {
    switch (type) {
    case SCALAR_BYTE:
        ((uint8_t *)scalars)[index] = (uint8_t)value;
        break;
    case SCALAR_UINT32:
        ((uint32_t *)scalars)[index] = (uint32_t)value;
        break;
    case SCALAR_UINT64:
        ((uint64_t *)scalars)[index] = (uint64_t)value;
        break;
    case SCALAR_FLOAT:
        ((float *)scalars)[index] = (float)value;
        break;
    default:
        ((double *)scalars)[index] = value;
    }
}

static inline bool property_is_present(const property *property, const void *object) {
    return !property->presence || *((const bool *)object + property->presence);
}

static inline const char *property_text(const property *property, const void *object) {
    return *(const char *const *)property_member(property, object);
}

/* The default of one of its scalars. */
static inline double property_standard(const property *property, size_t index) {
    return index < sizeof property->standard / sizeof(double) ? property->standard[index] : 0;
}

typedef struct scalar_list {
    const void *scalars;
    uint32_t count; /* of items */
} scalar_list;

scalar_list property_list(const property *property, const void *object);
/* Gives the object a list of `count` items, and returns them to be filled in; NULL for too many. */
void *property_make_list(heap *heap, const property *property, void *object, size_t count,
                         cairn_error *error);

/* Gives it its default, which for one that may be absent is to be so. */
void property_reset(const property *property, void *object);
/* An object that was absent starts with its members' defaults. */
void property_make_present(const property *property, void *object);

/* Both compare bit for bit. */
bool property_is_standard(const property *property, const void *object);
bool property_equals(const property *property, const void *a, const void *b);

bool property_refuse_missing(const property *property, cairn_error *error);
bool property_refuse_scalar(const property *property, double value, cairn_error *error);

/* Whether scalar `index` may take this value. */
static inline bool property_check_scalar(const property *property, size_t index, double value,
                                         cairn_error *error) {
    return (value >= property->low && value <= property->high) ||
           (isinf(value) && value == property_standard(property, index)) ||
           property_refuse_scalar(property, value, error);
}

/* Whether the scalars, each in range, make sense together. */
bool property_check_whole(const property *property, const void *object, cairn_error *error);

/* Makes a direction or a rotation unit, unless it is zero. What is within UNIT_TOLERANCE keeps its
 * bits, and so does any other property. Every reader calls it. */
void property_normalise(const property *property, double *scalars);

#endif
