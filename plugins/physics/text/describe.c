/* The property tables as JSON, from which editors and scripts build themselves. */
#include "text/write.h"

static const char *const type_names[] = {
    [PROPERTY_BOOLEAN] = "boolean",     [PROPERTY_INTEGER] = "integer",
    [PROPERTY_NUMBER] = "number",       [PROPERTY_RANGE] = "range",
    [PROPERTY_VECTOR] = "vector",       [PROPERTY_POINT] = "point",
    [PROPERTY_DIRECTION] = "direction", [PROPERTY_ROTATION] = "rotation",
    [PROPERTY_TENSOR] = "tensor",       [PROPERTY_NUMBERS] = "numbers",
    [PROPERTY_CHOICE] = "choice",       [PROPERTY_LAYER] = "layer",
    [PROPERTY_PART] = "part",           [PROPERTY_CONSTRAINT] = "constraint",
    [PROPERTY_SHAPE] = "shape",         [PROPERTY_TEXT] = "text",
    [PROPERTY_LIST] = "numbers",        [PROPERTY_OBJECT] = "object"};

static void describe_text(json_writer *writer, const char *key, const char *text) {
    if (text) {
        json_write_key(writer, key);
        json_write_string(writer, text);
    }
}

static void describe_number(json_writer *writer, const char *key, scalar_type type, double value) {
    json_write_key(writer, key);
    if (type == SCALAR_FLOAT)
        json_write_float(writer, (float)value);
    else
        json_write_double(writer, value);
}

static void describe_flag(json_writer *writer, const char *key, bool is_set) {
    if (is_set) {
        json_write_key(writer, key);
        json_write_boolean(writer, true);
    }
}

static void describe_default(json_writer *writer, const property *property) {
    if (property->type == PROPERTY_LAYER) {
        describe_text(writer, "default", built_in_layers[(int)property->standard[0]].name);
    } else if (property->type <= PROPERTY_CHOICE && !property->presence &&
               !(property->flags & PROPERTY_DERIVED)) {
        draft standard;
        property_reset(property, &standard);
        json_write_key(writer, "default");
        write_value(writer, NULL, property, &standard, false);
    }
}

static void describe_numbers(json_writer *writer, const property *property) {
    bool is_list = property->type == PROPERTY_LIST;
    if (is_list || (property->type > PROPERTY_BOOLEAN && property->type < PROPERTY_CHOICE &&
                    property->type != PROPERTY_DIRECTION && property->type != PROPERTY_ROTATION)) {
        describe_number(writer, "low", property->scalar, property->low);
        describe_number(writer, "high", property->scalar, property->high);
    }
    if (is_list || property->type == PROPERTY_NUMBERS)
        describe_number(writer, "width", SCALAR_UINT32, is_list ? property->width : 1);
    if (property->type == PROPERTY_NUMBERS)
        describe_number(writer, "count", SCALAR_UINT32, property->width);
}

static void describe_properties(json_writer *writer, const char *key,
                                const property *const *properties) {
    json_write_key(writer, key);
    json_begin_array(writer, JSON_LINES);
    FOR_EACH_PROPERTY (each, properties) {
        json_begin_object(writer, JSON_ONE_LINE);
        describe_text(writer, "name", each->name);
        describe_text(writer, "type", type_names[each->type]);
        describe_text(writer, "unit", each->unit);
        describe_numbers(writer, each);
        describe_default(writer, each);
        describe_flag(writer, "required", each->flags & PROPERTY_REQUIRED);
        describe_flag(writer, "internal", each->flags & PROPERTY_INTERNAL);
        describe_flag(writer, "placing", each->flags & PROPERTY_PLACING);
        describe_text(writer, "help", each->help);
        if (each->choices) {
            json_write_key(writer, "choices");
            json_begin_array(writer, JSON_ONE_LINE);
            for (const char *const *choice = each->choices; *choice; choice++)
                json_write_string(writer, *choice);
            json_end_array(writer);
        }
        if (each->members)
            describe_properties(writer, "properties", each->members);
        json_end_object(writer);
    }
    json_end_array(writer);
}

static void describe_types(json_writer *writer, const family *family) {
    json_write_key(writer, family->plural);
    json_begin_object(writer, JSON_LINES);
    for (uint32_t type = 0; type < family->schema_count; type++) {
        const schema *schema = &family->schemas[type];
        json_write_key(writer, schema->name);
        json_begin_object(writer, JSON_LINES);
        describe_text(writer, "class", schema->class);
        describe_properties(writer, "properties", schema->properties);
        json_end_object(writer);
    }
    json_end_object(writer);
}

void write_description(json_writer *writer) {
    json_begin_object(writer, JSON_LINES);
    describe_properties(writer, settings_family.noun, settings_family.schemas->properties);
    describe_properties(writer, part_family.noun, part_family.schemas->properties);
    describe_types(writer, &shape_family);
    describe_types(writer, &constraint_family);
    describe_types(writer, &force_family);
    json_end_object(writer);
    json_write_newline(writer);
}
