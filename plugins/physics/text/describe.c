/* The property tables as JSON, from which editors and scripts build themselves. */
#include "text/write.h"

static void describe_properties(json_writer *writer, const char *key, const schema *schema) {
    json_write_key(writer, key);
    properties_describe(writer, schema->properties);
}

static void describe_types(json_writer *writer, const family *family) {
    json_write_key(writer, family->plural);
    json_begin_object(writer, JSON_LINES);
    for (uint32_t type = 0; type < family->schema_count; type++) {
        const schema *schema = family->schemas[type];
        json_write_key(writer, schema->name);
        json_begin_object(writer, JSON_LINES);
        if (schema->class)
            value_write_member(writer, "class", VALUE_TEXT(schema->class));
        describe_properties(writer, "properties", schema);
        json_end_object(writer);
    }
    json_end_object(writer);
}

void write_description(json_writer *writer) {
    json_begin_object(writer, JSON_LINES);
    describe_properties(writer, settings_family.noun, settings_family.schemas[0]);
    describe_properties(writer, part_family.noun, part_family.schemas[0]);
    describe_types(writer, &shape_family);
    describe_types(writer, &constraint_family);
    describe_types(writer, &force_family);
    json_end_object(writer);
    json_write_newline(writer);
}
