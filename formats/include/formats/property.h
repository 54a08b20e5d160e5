/* Working with one cairn_property at a time, for plugins that need more than cairn/property.h has.
 */
#ifndef FORMATS_PROPERTY_H
#define FORMATS_PROPERTY_H

#include "value.h"

#include <cairn/property.h>
#include <float.h>
#include <math.h>

#define PROPERTIES(...) ((const cairn_property *const[]){__VA_ARGS__, NULL})

/* Declares `each`, which walks a list that ends with NULL. */
#define FOR_EACH_PROPERTY(each, list)                                                       \
    for (const cairn_property *const *each##_link = (list), *(each) = *each##_link; (each); \
         (each) = *++each##_link)

static inline void *property_member(const cairn_property *property, const void *object) {
    return (char *)object + property->offset;
}

/* In bytes; for a list, of one item. */
static inline size_t property_size(const cairn_property *property) {
    return (size_t)property->width * CAIRN_SCALAR_SIZE(property->scalar);
}

static inline bool property_is_unit(const cairn_property *property) {
    return property->type == CAIRN_PROPERTY_DIRECTION || property->type == CAIRN_PROPERTY_ROTATION;
}

static inline double scalar_get(cairn_scalar type, const void *scalars, size_t index) {
    switch (type) {
    case CAIRN_SCALAR_BYTE:
        return ((const uint8_t *)scalars)[index];
    case CAIRN_SCALAR_UINT32:
        return ((const uint32_t *)scalars)[index];
    case CAIRN_SCALAR_UINT64:
        return (double)((const uint64_t *)scalars)[index];
    case CAIRN_SCALAR_FLOAT:
        return ((const float *)scalars)[index];
    default:
        return ((const double *)scalars)[index];
    }
}

/* What a scalar of this type would keep of the value, if it can hold it at all. */
static inline double scalar_round(cairn_scalar type, double value) {
    return type == CAIRN_SCALAR_FLOAT && fabs(value) <= FLT_MAX ? (float)value : value;
}

/* An integer type must be able to hold the value. */
static inline void scalar_set(cairn_scalar type, void *scalars, size_t index, double value) {
    switch (type) {
    case CAIRN_SCALAR_BYTE:
        ((uint8_t *)scalars)[index] = (uint8_t)value;
        break;
    case CAIRN_SCALAR_UINT32:
        ((uint32_t *)scalars)[index] = (uint32_t)value;
        break;
    case CAIRN_SCALAR_UINT64:
        ((uint64_t *)scalars)[index] = (uint64_t)value;
        break;
    case CAIRN_SCALAR_FLOAT:
        ((float *)scalars)[index] = (float)value;
        break;
    default:
        ((double *)scalars)[index] = value;
    }
}

static inline bool property_is_present(const cairn_property *property, const void *object) {
    return !property->presence || *((const bool *)object + property->presence);
}

static inline const char *property_text(const cairn_property *property, const void *object) {
    return *(const char *const *)property_member(property, object);
}

/* The default of one of its scalars. */
static inline double property_standard(const cairn_property *property, size_t index) {
    return index < sizeof property->standard / sizeof(double) ? property->standard[index] : 0;
}

typedef struct scalar_list {
    const void *scalars;
    uint32_t count; /* of items */
} scalar_list;

scalar_list property_list(const cairn_property *property, const void *object);
/* Gives the object a list of `count` items, and returns them to be filled in; or NULL. */
void *property_make_list(const cairn_property *property, void *object, size_t count,
                         const cairn_property_reader *reader, cairn_error *error);

/* Gives it its default, which for one that may be absent is to be so. */
void property_reset(const cairn_property *property, void *object);
/* An object that was absent starts with its members' defaults. */
void property_make_present(const cairn_property *property, void *object);

/* Both compare bit for bit. */
bool property_is_standard(const cairn_property *property, const void *object);
bool property_equals(const cairn_property *property, const void *a, const void *b);

bool property_refuse_missing(const cairn_property *property, cairn_error *error);
bool property_refuse_scalar(const cairn_property *property, double value, cairn_error *error);

/* Whether scalar `index` may take this value. */
static inline bool property_check_scalar(const cairn_property *property, size_t index, double value,
                                         cairn_error *error) {
    return (value >= scalar_round(property->scalar, property->low) &&
            value <= scalar_round(property->scalar, property->high)) ||
           (isinf(value) && value == property_standard(property, index)) ||
           property_refuse_scalar(property, value, error);
}

/* Whether the scalars, each in range, make sense together. */
bool property_check_whole(const cairn_property *property, const void *object, cairn_error *error);

/* Normalises a direction or a rotation, unless it is zero. One whose length is within
 * UNIT_TOLERANCE keeps its bits, so that it reads back as it was saved. Other types are left alone.
 */
void property_normalise(const cairn_property *property, double *scalars);

/* Reading */

/* NULL for a key that is not in the list; the error names the nearest that is. */
const cairn_property *properties_find(const cairn_property *const *properties, const char *key,
                                      cairn_error *error);
/* Null restores the default. */
bool property_read(const cairn_property *property, const cairn_value *value, void *object,
                   const cairn_property_reader *reader, cairn_error *error);
/* Reads one member of a record, and returns the property that its key names; or NULL. */
const cairn_property *properties_read_member(const cairn_property *const *properties,
                                             const cairn_value *member, void *object,
                                             const cairn_property_reader *reader,
                                             cairn_error *error);
bool properties_check_required(const cairn_property *const *properties, const cairn_value *record,
                               cairn_error *error);

/* Writing */

typedef struct property_writer {
    arena *memory; /* takes the values and their texts. Keys are borrowed from the properties. */
    bool is_terse; /* an object leaves out the members that are at their defaults */
    const void *context;
    cairn_value (*write_custom)(const struct property_writer *writer,
                                const cairn_property *property, const void *object);
} property_writer;

/* Adds to a record, under the property's name, what property_read takes back bit for bit: null for
 * a property that is absent. */
void property_add(const property_writer *writer, cairn_value *record,
                  const cairn_property *property, const void *object);

/* As cairn_properties_describe, with a property on each line. */
void properties_describe(json_writer *writer, const cairn_property *const *properties);

#endif
