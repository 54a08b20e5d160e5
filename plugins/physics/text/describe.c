/* The property tables as JSON, from which editors and scripts build themselves. */
#include "text/write.h"

#include "dynamics/dynamics.h"

static void describe_sole_type(json_writer *writer, arena *memory, const family *family) {
    const property *const *held = dynamics_held_properties(memory, family, family->schemas[0]);
    if (!held)
        return;
    json_write_key(writer, family->noun);
    properties_describe(writer, held);
}

static void describe_types(json_writer *writer, arena *memory, const family *family) {
    json_write_key(writer, family->plural);
    json_begin_object(writer, JSON_LINES);
    for (uint32_t type = 0; type < family->schema_count; type++) {
        const schema *schema = family->schemas[type];
        const property *const *held = dynamics_held_properties(memory, family, schema);
        if (!held)
            continue;
        json_write_key(writer, schema->name);
        json_begin_object(writer, JSON_LINES);
        if (schema->class)
            value_write_member(writer, "class", VALUE_TEXT(schema->class));
        json_write_key(writer, "properties");
        properties_describe(writer, held);
        json_end_object(writer);
    }
    json_end_object(writer);
}

bool write_description(json_writer *writer) {
    arena memory = {0};
    json_begin_object(writer, JSON_LINES);
    describe_sole_type(writer, &memory, &settings_family);
    describe_sole_type(writer, &memory, &part_family);
    describe_types(writer, &memory, &shape_family);
    describe_types(writer, &memory, &constraint_family);
    describe_types(writer, &memory, &force_family);
    json_end_object(writer);
    json_write_newline(writer);
    bool is_whole = !memory.failed;
    arena_release(&memory);
    return is_whole;
}
