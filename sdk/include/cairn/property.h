/* A description of the members of a struct. From it the functions below give the struct its
 * defaults, fill it from a value with every check, write it as JSON and describe it to an editor.
 * Cairn's physics and scene keep all their properties this way.
 *
 *   typedef struct ball { double position[3]; float mass; } ball;
 *   static const cairn_property mass = {CAIRN_PROPERTY("mass", NUMBER, ball, mass), .unit = "kg",
 *                                       .low = 0.001f, .high = 1000, .standard = {1}};
 *   static const cairn_property *const ball_properties[] = {&mass, NULL};
 *
 * The functions are in a static library, CMake's Cairn::properties. They keep no state, so any
 * thread may call them. A list of properties ends with NULL.
 */
#ifndef CAIRN_PROPERTY_H
#define CAIRN_PROPERTY_H

#include "value.h"

typedef enum cairn_property_type {
    /* Each of these is a fixed count of scalars. */
    CAIRN_PROPERTY_BOOLEAN,
    CAIRN_PROPERTY_INTEGER,
    CAIRN_PROPERTY_NUMBER,
    CAIRN_PROPERTY_RANGE, /* a low and a high end; null leaves that end at its default */
    CAIRN_PROPERTY_VECTOR,
    CAIRN_PROPERTY_POINT,
    CAIRN_PROPERTY_DIRECTION, /* is normalised as it is read */
    CAIRN_PROPERTY_ROTATION,  /* a quaternion, likewise */
    CAIRN_PROPERTY_TENSOR,    /* 3 by 3, by rows */
    CAIRN_PROPERTY_NUMBERS,
    CAIRN_PROPERTY_COLOR,  /* linear RGB or RGBA; an alpha that is left out is 1 */
    CAIRN_PROPERTY_CHOICE, /* an index into `choices` */

    CAIRN_PROPERTY_TEXT,   /* a const char *, or NULL */
    CAIRN_PROPERTY_LIST,   /* a pointer to items of `width` scalars each */
    CAIRN_PROPERTY_OBJECT, /* has `members`, and no storage of its own */
    /* The first of the types that a plugin defines for itself, such as references. Their scalars
     * take their defaults as any others do, and cairn_property_reader.read_custom reads them. */
    CAIRN_PROPERTY_CUSTOM = 64
} cairn_property_type;

typedef enum cairn_scalar {
    CAIRN_SCALAR_BYTE,
    CAIRN_SCALAR_UINT32,
    CAIRN_SCALAR_UINT64,
    CAIRN_SCALAR_FLOAT,
    CAIRN_SCALAR_DOUBLE
} cairn_scalar;

enum { CAIRN_WIDEST_PROPERTY = 9 /* scalars, unless its type is custom */ };

enum {
    CAIRN_PROPERTY_REQUIRED = 1u << 0,
    CAIRN_PROPERTY_INTERNAL = 1u << 1, /* state that is saved, and that nobody needs to type */
    CAIRN_PROPERTY_PLACING = 1u << 2, /* is read, turned into other properties, and never written */
    CAIRN_PROPERTY_DERIVED = 1u << 3, /* its default depends on the rest of the world */
    CAIRN_PROPERTY_IN_PLACE = 1u << 4 /* a list whose member is the array, not a pointer to it */
};

/* Offsets are from the start of the whole struct, for an object's members too. */
typedef struct cairn_property {
    const char *name;
    uint32_t type; /* a cairn_property_type, or a plugin's own */
    cairn_scalar scalar;
    uint16_t offset;
    uint16_t width; /* how many scalars; for a list, how many an item has */
    /* The offset of a bool that says whether it has a value at all; zero if it always has. */
    uint16_t presence;
    uint16_t count_offset; /* list: of the uint32_t that counts its items */
    uint32_t most_items;   /* list */
    uint32_t flags;
    uint32_t roles; /* mean whatever the plugin likes */
    /* The range of each scalar. An infinite default is allowed too, and stands for no limit. */
    double low, high;
    double standard[4]; /* the default; zero for any further scalars */
    const char *unit, *help;
    const char *const *choices; /* ends with NULL */
    const struct cairn_property *const *members;
    /* What an editor is told in place of its type's name, and of its default. Both are optional,
     * but a custom type needs the first. */
    const char *shown_as, *shown_default;
    /* A further rule for a value that has just been read into `object`. Optional. */
    bool (*check)(const struct cairn_property *property, const void *object, cairn_error *error);
} cairn_property;

#define CAIRN_SCALAR_SIZE(scalar)                                             \
    ((scalar) == CAIRN_SCALAR_BYTE                                       ? 1u \
     : (scalar) == CAIRN_SCALAR_UINT32 || (scalar) == CAIRN_SCALAR_FLOAT ? 4u \
                                                                         : 8u)

/* These start the initialiser of a property that is kept in `member` of the struct `owner`. */
#define CAIRN_PROPERTY_AS(key, type_, owner, member, scalar_)                               \
    .name = (key), .type = (type_), .scalar = (scalar_), .offset = offsetof(owner, member), \
    .width = sizeof(((owner *)0)->member) / CAIRN_SCALAR_SIZE(scalar_)
/* clang-format off */
#define CAIRN_PROPERTY(key, kind, owner, member)                                                  \
    CAIRN_PROPERTY_AS(key, CAIRN_PROPERTY_##kind, owner, member, _Generic(((owner *)0)->member,   \
        bool: CAIRN_SCALAR_BYTE, uint8_t: CAIRN_SCALAR_BYTE, const char *: CAIRN_SCALAR_BYTE,     \
        uint32_t: CAIRN_SCALAR_UINT32, uint64_t: CAIRN_SCALAR_UINT64,                             \
        float: CAIRN_SCALAR_FLOAT, float *: CAIRN_SCALAR_FLOAT,                                   \
        double: CAIRN_SCALAR_DOUBLE, double *: CAIRN_SCALAR_DOUBLE))
/* clang-format on */

/* What reading needs for lists that are not in place, and for custom types. */
typedef struct cairn_property_reader {
    void *context;
    void *(*allocate)(void *context, size_t size); /* NULL if memory has run out */
    bool (*read_custom)(void *context, const cairn_property *property, const cairn_value *value,
                        void *object, cairn_error *error);
} cairn_property_reader;

#ifdef __cplusplus
extern "C" {
#endif

/* Changes the properties that `record` has keys for. Null restores a default, and an object's keys
 * are merged. Texts are borrowed from `record`. An error starts with the key, and may leave the
 * object partly changed. `reader` may be NULL if no property needs it. */
bool cairn_properties_change(const cairn_property *const *properties, const cairn_value *record,
                             void *object, const cairn_property_reader *reader, cairn_error *error);
/* The same for a new object: it starts with every default, and needs every required key. */
bool cairn_properties_read(const cairn_property *const *properties, const cairn_value *record,
                           void *object, const cairn_property_reader *reader, cairn_error *error);

/* A JSON object of all that is required or not at its default. A custom type is written as null. */
bool cairn_properties_write(const cairn_property *const *properties, const void *object,
                            const cairn_sink *json);
/* A JSON array, in the form that cairn_physics.describe gives for each kind of thing. */
bool cairn_properties_describe(const cairn_property *const *properties, const cairn_sink *json);

/* Parses strict JSON, and returns what `use` does. The value lasts only for that call. */
bool cairn_json_read(cairn_bytes text,
                     bool (*use)(void *context, const cairn_value *value, cairn_error *error),
                     void *context, cairn_error *error);

#ifdef __cplusplus
}
#endif

#endif
