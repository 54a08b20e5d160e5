/* Descriptors, as the records that commands take. */
#include "calls/descriptors.h"

#include "model/schema.h"

#include <formats/error.h>
#include <inttypes.h>

/* A float keeps its short digits in a recording, wherever they read back as the same bits. */
static cairn_value scalar_value(const field *field, const void *scalars, size_t index) {
    double number = scalar_get(field->scalar, scalars, index);
    if (field->scalar == CAIRN_SCALAR_UINT64 && number <= COUNTER_LIMIT)
        return VALUE_INTEGER(number);
    bool is_low_end = field->width == 2 && index == 0;
    if (field->type == FIELD_LIMIT && number == (is_low_end ? -INFINITY : INFINITY))
        return VALUE_NULL;
    return field->scalar == CAIRN_SCALAR_FLOAT && field->type != FIELD_UNIT ? VALUE_FLOAT(number)
                                                                            : VALUE_NUMBER(number);
}

/* Of `width` scalars from `first` on. */
static cairn_value item_value(arena *memory, const field *field, const void *scalars,
                              size_t first) {
    if (field->width == 1)
        return scalar_value(field, scalars, first);
    cairn_value list = EMPTY_LIST, *items = value_make_items(memory, &list, field->width);
    for (size_t i = 0; i < field->width; i++)
        items[i] = scalar_value(field, scalars, first + i);
    return list;
}

static bool list_to_value(arena *memory, const field *field, const char *owner, cairn_value *value,
                          cairn_error *error) {
    const void *scalars = *(const void *const *)(owner + field->offset);
    uint32_t count = *(const uint32_t *)(owner + field->count_offset);
    if (count > field->most_items)
        return error_set(error, "it has %" PRIu32 " items, and the limit is %" PRIu32, count,
                         field->most_items);
    if (count && !scalars)
        return error_set(error, "it is NULL, but its count is %" PRIu32, count);
    *value = EMPTY_LIST;
    cairn_value *items = value_make_items(memory, value, count);
    for (size_t i = 0; i < count; i++)
        items[i] = item_value(memory, field, scalars, i * field->width);
    return true;
}

static cairn_value text_or_null(const char *text) {
    return text ? VALUE_TEXT(text) : VALUE_NULL;
}

static bool field_to_value(arena *memory, const field *field, const char *owner, cairn_value *value,
                           cairn_error *error) {
    const void *member = owner + field->offset;
    switch (field->type) {
    case FIELD_BOOLEAN:
        *value = VALUE_BOOLEAN(*(const bool *)member);
        return true;
    case FIELD_ID:
        *value = *(const cairn_id *)member ? item_value(memory, field, member, 0) : VALUE_NULL;
        return true;
    case FIELD_CHOICE: {
        uint32_t choice = *(const uint32_t *)member;
        if (choice >= field->choice_count)
            return error_set(error, "%" PRIu32 " is none of its choices", choice);
        *value = text_or_null(field->choices[choice]);
        return true;
    }
    case FIELD_TEXT:
        *value = text_or_null(*(const char *const *)member);
        return true;
    case FIELD_LIST:
        return list_to_value(memory, field, owner, value, error);
    case FIELD_RECORD:
        return descriptor_to_value(memory, field->inner, member, false, value, error);
    case FIELD_SHAPE:
        return shape_to_value(memory, member, value, error);
    default:
        *value = item_value(memory, field, member, 0);
        return true;
    }
}

bool descriptor_to_value(arena *memory, const layout *layout, const void *descriptor, bool is_new,
                         cairn_value *value, cairn_error *error) {
    const char *owner = descriptor;
    uint64_t given = layout->is_whole ? ((uint64_t)1 << layout->field_count) - 1
                                      : layout->find_given(owner) | is_new;
    if (given & RESERVED_BIT)
        return error_set(error, "reserved: it is not zero; is the descriptor uninitialised, or "
                                "from a newer Cairn?");
    *value = EMPTY_RECORD;
    cairn_value *member = value_make_items(memory, value, (size_t)__builtin_popcountll(given));
    for (; given; given &= given - 1, member++) {
        const field *field = &layout->fields[__builtin_ctzll(given)];
        if (layout->reset && owner[layout->reset + field->flag])
            *member = VALUE_NULL;
        else if (!field_to_value(memory, field, owner, member, error))
            return error_prefix(error, "%s", field->key);
        member->key = field->key;
    }
    return true;
}

bool shape_to_value(arena *memory, const cairn_shape_desc *shape, cairn_value *value,
                    cairn_error *error) {
    if (shape->name) {
        *value = VALUE_TEXT(shape->name);
        return !shape_layout.find_given((const char *)shape) ||
               error_set(error, "give it a name or a definition, not both");
    }
    if (!descriptor_to_value(memory, &shape_layout, shape, true, value, error))
        return false;
    /* Text has to spell a shape's sizes out, though they have defaults. */
    FOR_EACH_PROPERTY (each, shape_family.schemas[shape->type]->properties) {
        if (each->type == CAIRN_PROPERTY_LIST || value_get(value, each->name))
            continue;
        value_set(memory, value, each->name,
                  each->width == 1 ? VALUE_NUMBER(each->standard[0])
                                   : value_of_doubles(memory, each->standard, each->width));
    }
    return true;
}
