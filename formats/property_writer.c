/* Properties as values, and their descriptions as JSON. */
#include "formats/property.h"

/* JSON has no infinity. Null restores the default, which is the only infinity that is allowed. */
static cairn_value scalar_value(cairn_scalar type, double number) {
    return !isfinite(number)             ? VALUE_NULL
           : type == CAIRN_SCALAR_FLOAT  ? VALUE_FLOAT(number)
           : type == CAIRN_SCALAR_DOUBLE ? VALUE_NUMBER(number)
                                         : VALUE_INTEGER(number);
}

static cairn_value item_value(arena *memory, const cairn_property *property, const void *scalars) {
    cairn_scalar type = property->scalar;
    if (property->width == 1)
        return scalar_value(type, scalar_get(type, scalars, 0));
    cairn_value list = EMPTY_LIST, *items = value_make_items(memory, &list, property->width);
    for (size_t i = 0; i < list.count; i++)
        items[i] = scalar_value(type, scalar_get(type, scalars, i));
    return list;
}

static cairn_value list_value(arena *memory, const cairn_property *property, scalar_list stored) {
    cairn_value list = EMPTY_LIST, *items = value_make_items(memory, &list, stored.count);
    for (size_t i = 0; i < list.count; i++)
        items[i] = item_value(memory, property,
                              (const char *)stored.scalars + i * property_size(property));
    return list;
}

static cairn_value record_value(const property_writer *writer,
                                const cairn_property *const *properties, const void *object) {
    cairn_value record = EMPTY_RECORD;
    FOR_EACH_PROPERTY (each, properties)
        if (!(each->flags & CAIRN_PROPERTY_PLACING) &&
            (!writer->is_terse || each->flags & CAIRN_PROPERTY_REQUIRED ||
             !property_is_standard(each, object)))
            property_add(writer, &record, each, object);
    return record;
}

static cairn_value property_value(const property_writer *writer, const cairn_property *property,
                                  const void *object) {
    const void *member = property_member(property, object);
    if (!property_is_present(property, object))
        return VALUE_NULL;
    if (property->type >= CAIRN_PROPERTY_CUSTOM)
        return writer->write_custom ? writer->write_custom(writer, property, object) : VALUE_NULL;
    switch (property->type) {
    case CAIRN_PROPERTY_BOOLEAN:
        return VALUE_BOOLEAN(*(const bool *)member);
    case CAIRN_PROPERTY_CHOICE:
        return VALUE_TEXT(property->choices[(size_t)scalar_get(property->scalar, member, 0)]);
    case CAIRN_PROPERTY_TEXT:
        return value_copy_text(writer->memory, property_text(property, object));
    case CAIRN_PROPERTY_LIST:
        return list_value(writer->memory, property, property_list(property, object));
    case CAIRN_PROPERTY_OBJECT:
        return record_value(writer, property->members, object);
    default:
        return item_value(writer->memory, property, member);
    }
}

void property_add(const property_writer *writer, cairn_value *record,
                  const cairn_property *property, const void *object) {
    value_add(writer->memory, record, property->name, property_value(writer, property, object));
}

bool cairn_properties_write(const cairn_property *const *properties, const void *object,
                            const cairn_sink *json) {
    arena memory = {0};
    cairn_value record =
        record_value(&(property_writer){&memory, .is_terse = true}, properties, object);
    json_writer writer;
    json_writer_start(&writer, json, JSON_ONE_LINE);
    value_write_releasing(&writer, NULL, record, &memory);
    return json_writer_finish(&writer);
}

/* Descriptions */

static const char *const type_names[] = {
    [CAIRN_PROPERTY_BOOLEAN] = "boolean",     [CAIRN_PROPERTY_INTEGER] = "integer",
    [CAIRN_PROPERTY_NUMBER] = "number",       [CAIRN_PROPERTY_RANGE] = "range",
    [CAIRN_PROPERTY_VECTOR] = "vector",       [CAIRN_PROPERTY_POINT] = "point",
    [CAIRN_PROPERTY_DIRECTION] = "direction", [CAIRN_PROPERTY_ROTATION] = "rotation",
    [CAIRN_PROPERTY_TENSOR] = "tensor",       [CAIRN_PROPERTY_NUMBERS] = "numbers",
    [CAIRN_PROPERTY_COLOR] = "color",         [CAIRN_PROPERTY_CHOICE] = "choice",
    [CAIRN_PROPERTY_TEXT] = "text",           [CAIRN_PROPERTY_LIST] = "numbers",
    [CAIRN_PROPERTY_OBJECT] = "object"};

static void describe_text(json_writer *writer, const char *key, const char *text) {
    if (text)
        value_write_member(writer, key, VALUE_TEXT(text));
}

static void describe_flag(json_writer *writer, const char *key, bool is_set) {
    if (is_set)
        value_write_member(writer, key, VALUE_BOOLEAN(true));
}

static void describe_numbers(json_writer *writer, const cairn_property *property) {
    bool is_list = property->type == CAIRN_PROPERTY_LIST;
    if (is_list || (property->type > CAIRN_PROPERTY_BOOLEAN &&
                    property->type < CAIRN_PROPERTY_CHOICE && !property_is_unit(property))) {
        value_write_member(writer, "low", scalar_value(property->scalar, property->low));
        value_write_member(writer, "high", scalar_value(property->scalar, property->high));
    }
    if (is_list || property->type == CAIRN_PROPERTY_NUMBERS)
        value_write_member(writer, "width", VALUE_INTEGER(is_list ? property->width : 1));
    if (property->type == CAIRN_PROPERTY_NUMBERS)
        value_write_member(writer, "count", VALUE_INTEGER(property->width));
}

static void describe_default(json_writer *writer, const cairn_property *property) {
    describe_text(writer, "default", property->shown_default);
    if (property->type > CAIRN_PROPERTY_CHOICE || property->presence ||
        property->flags & CAIRN_PROPERTY_DERIVED)
        return;
    cairn_value items[CAIRN_WIDEST_PROPERTY] = {0};
    for (size_t i = 0; i < property->width; i++)
        items[i] = scalar_value(property->scalar, property_standard(property, i));
    if (property->type == CAIRN_PROPERTY_BOOLEAN)
        items[0] = VALUE_BOOLEAN(property->standard[0] != 0);
    if (property->type == CAIRN_PROPERTY_CHOICE)
        items[0] = VALUE_TEXT(property->choices[(size_t)property->standard[0]]);
    value_write_member(writer, "default",
                       property->width == 1 ? items[0]
                                            : (cairn_value){NULL, CAIRN_VALUE_LIST, property->width,
                                                            .items = items});
}

void properties_describe(json_writer *writer, const cairn_property *const *properties) {
    json_begin_array(writer, JSON_LINES);
    FOR_EACH_PROPERTY (each, properties) {
        json_begin_object(writer, JSON_ONE_LINE);
        describe_text(writer, "name", each->name);
        describe_text(writer, "type", each->shown_as ? each->shown_as : type_names[each->type]);
        describe_text(writer, "unit", each->unit);
        describe_numbers(writer, each);
        describe_default(writer, each);
        describe_flag(writer, "required", each->flags & CAIRN_PROPERTY_REQUIRED);
        describe_flag(writer, "internal", each->flags & CAIRN_PROPERTY_INTERNAL);
        describe_flag(writer, "placing", each->flags & CAIRN_PROPERTY_PLACING);
        describe_text(writer, "help", each->help);
        if (each->choices) {
            json_write_key(writer, "choices");
            json_begin_array(writer, JSON_ONE_LINE);
            for (const char *const *choice = each->choices; *choice; choice++)
                json_write_string(writer, *choice);
            json_end_array(writer);
        }
        if (each->members) {
            json_write_key(writer, "properties");
            properties_describe(writer, each->members);
        }
        json_end_object(writer);
    }
    json_end_array(writer);
}

bool cairn_properties_describe(const cairn_property *const *properties, const cairn_sink *json) {
    json_writer writer;
    json_writer_start(&writer, json, JSON_LINES);
    properties_describe(&writer, properties);
    return json_writer_finish(&writer);
}
