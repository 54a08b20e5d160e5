/* Defaults, comparisons and checks. */
#include "formats/property.h"

#include "formats/error.h"
#include "formats/number.h"
#include "formats/vector.h"

#include <inttypes.h>
#include <string.h>

scalar_list property_list(const cairn_property *property, const void *object) {
    const void *member = property_member(property, object);
    return (scalar_list){property->flags & CAIRN_PROPERTY_IN_PLACE ? member
                                                                   : *(void *const *)member,
                         *(const uint32_t *)((const char *)object + property->count_offset)};
}

void *property_make_list(const cairn_property *property, void *object, size_t count,
                         const cairn_property_reader *reader, cairn_error *error) {
    if (count > property->most_items) {
        error_set(error, "it has %zu items, and the limit is %" PRIu32, count,
                  property->most_items);
        return NULL;
    }
    void *member = property_member(property, object);
    *(uint32_t *)((char *)object + property->count_offset) = (uint32_t)count;
    if (property->flags & CAIRN_PROPERTY_IN_PLACE)
        return member;
    *(void **)member = reader->allocate(reader->context, count * property_size(property));
    if (!*(void **)member)
        error_out_of_memory(error);
    return *(void **)member;
}

static void clear_members(const cairn_property *outer, void *object) {
    FOR_EACH_PROPERTY (member, outer->members) {
        memset(property_member(member, object), 0, property_size(member));
        if (member->presence)
            *((bool *)object + member->presence) = false;
        if (member->members)
            clear_members(member, object);
    }
}

static void reset_members(const cairn_property *outer, void *object) {
    FOR_EACH_PROPERTY (member, outer->members)
        property_reset(member, object);
}

void property_reset(const cairn_property *property, void *object) {
    void *member = property_member(property, object);
    if (property->presence)
        *((bool *)object + property->presence) = false;
    switch (property->type) {
    case CAIRN_PROPERTY_TEXT:
        *(const char **)member = NULL;
        break;
    case CAIRN_PROPERTY_LIST:
        *(uint32_t *)((char *)object + property->count_offset) = 0;
        if (!(property->flags & CAIRN_PROPERTY_IN_PLACE))
            *(void **)member = NULL;
        break;
    case CAIRN_PROPERTY_OBJECT:
        (property->presence ? clear_members : reset_members)(property, object);
        break;
    default:
        for (size_t i = 0; i < property->width; i++)
            scalar_set(property->scalar, member, i, property_standard(property, i));
    }
}

void property_make_present(const cairn_property *property, void *object) {
    if (property_is_present(property, object))
        return;
    *((bool *)object + property->presence) = true;
    if (property->type == CAIRN_PROPERTY_OBJECT)
        reset_members(property, object);
}

bool property_is_standard(const cairn_property *property, const void *object) {
    if (property->presence)
        return !property_is_present(property, object);
    switch (property->type) {
    case CAIRN_PROPERTY_TEXT:
        return !property_text(property, object);
    case CAIRN_PROPERTY_LIST:
        return !property_list(property, object).count;
    case CAIRN_PROPERTY_OBJECT:
        FOR_EACH_PROPERTY (member, property->members)
            if (!property_is_standard(member, object))
                return false;
        return true;
    default:
        for (size_t i = 0; i < property->width; i++) {
            double value = scalar_get(property->scalar, property_member(property, object), i);
            double standard = scalar_round(property->scalar, property_standard(property, i));
            if (value != standard || !signbit(value) != !signbit(standard))
                return false;
        }
        return true;
    }
}

static bool members_equal(const cairn_property *outer, const void *a, const void *b) {
    FOR_EACH_PROPERTY (member, outer->members)
        if (!property_equals(member, a, b))
            return false;
    return true;
}

bool property_equals(const cairn_property *property, const void *a, const void *b) {
    bool in_a = property_is_present(property, a), in_b = property_is_present(property, b);
    if (!in_a || !in_b)
        return in_a == in_b;
    size_t size = property_size(property);
    switch (property->type) {
    case CAIRN_PROPERTY_TEXT: {
        const char *left = property_text(property, a), *right = property_text(property, b);
        return left == right || (left && right && !strcmp(left, right));
    }
    case CAIRN_PROPERTY_LIST: {
        scalar_list left = property_list(property, a), right = property_list(property, b);
        return left.count == right.count &&
               (!left.count || !memcmp(left.scalars, right.scalars, left.count * size));
    }
    case CAIRN_PROPERTY_OBJECT:
        return members_equal(property, a, b);
    default:
        return !memcmp(property_member(property, a), property_member(property, b), size);
    }
}

bool property_refuse_missing(const cairn_property *property, cairn_error *error) {
    return error_set(error, "\"%s\" is missing", property->name);
}

bool property_refuse_scalar(const cairn_property *property, double value, cairn_error *error) {
    if (!isfinite(value))
        return error_set(error, "the number is not finite");
    char given[NUMBER_TEXT_CAPACITY];
    number_format_double(value, given);
    return error_set(error, "%s is out of range: it must be from %g to %g%s%s", given,
                     property->low, property->high, property->unit ? " " : "",
                     property->unit ? property->unit : "");
}

static double squared_length(const double *scalars, size_t count) {
    double sum = 0;
    for (size_t i = 0; i < count; i++)
        sum += scalars[i] * scalars[i];
    return sum;
}

bool property_check_whole(const cairn_property *property, const void *object, cairn_error *error) {
    bool is_unit = property_is_unit(property);
    if (!is_unit && property->type != CAIRN_PROPERTY_RANGE)
        return true;
    double scalars[4] = {0};
    for (size_t i = 0; i < property->width; i++)
        scalars[i] = scalar_get(property->scalar, property_member(property, object), i);
    if (!is_unit)
        return scalars[0] <= scalars[1] ||
               error_set(error, "the low end, %g, is above the high end, %g", scalars[0],
                         scalars[1]);
    double squared = squared_length(scalars, property->width);
    if (squared == 0)
        return error_set(error, "it cannot be zero");
    return fabs(squared - 1) <= UNIT_TOLERANCE || error_set(error, "its length is not 1");
}

void property_normalise(const cairn_property *property, double *scalars) {
    if (!property_is_unit(property))
        return;
    size_t count = property->width;
    double largest = 0, narrowed[4];
    for (size_t i = 0; i < count; i++) {
        largest = fmax(largest, fabs(scalars[i]));
        narrowed[i] = (float)scalars[i];
    }
    if (largest == 0 || fabs(squared_length(narrowed, count) - 1) <= UNIT_TOLERANCE)
        return;
    for (size_t i = 0; i < count; i++)
        scalars[i] /= largest;
    double length = sqrt(squared_length(scalars, count));
    for (size_t i = 0; i < count; i++)
        scalars[i] /= length;
}
