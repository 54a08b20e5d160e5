/* Single values and objects, as JSON. */
#include "text/write.h"

#include "model/objects.h"
#include "model/placing.h"

static void write_item(json_writer *writer, const property *property, const void *scalars) {
    if (property->width > 1)
        json_begin_array(writer, JSON_ONE_LINE);
    for (size_t i = 0; i < property->width; i++) {
        double value = scalar_get(property->scalar, scalars, i);
        if (property->scalar == SCALAR_FLOAT)
            json_write_float(writer, (float)value);
        else if (property->scalar == SCALAR_DOUBLE)
            json_write_double(writer, value);
        else
            json_write_unsigned(writer, (uint64_t)value);
    }
    if (property->width > 1)
        json_end_array(writer);
}

static void write_list(json_writer *writer, const property *property, scalar_list list) {
    json_begin_array(writer, JSON_ONE_LINE);
    for (size_t i = 0; i < list.count; i++)
        write_item(writer, property, (const char *)list.scalars + i * property_size(property));
    json_end_array(writer);
}

static void write_text(json_writer *writer, const char *text) {
    if (text)
        json_write_string(writer, text);
    else
        json_write_null(writer);
}

static void write_reference(json_writer *writer, const model *model, cairn_kind kind,
                            uint32_t slot) {
    if (slot == NONE || object_name(model, kind, slot))
        write_text(writer, slot == NONE ? NULL : object_name(model, kind, slot));
    else
        json_write_unsigned(writer, object_id(model, kind, slot));
}

static void write_part_shape(json_writer *writer, const model *model, const part *part) {
    if (part->named_shape != NONE)
        json_write_string(writer, model->shapes.names.items[part->named_shape].name);
    else
        write_shape(writer, model, part->shape);
}

static void write_entry(json_writer *writer, const model *model, const property *property,
                        const void *object, bool terse) {
    json_write_key(writer, property->name);
    write_value(writer, model, property, object, terse);
}

static void write_members(json_writer *writer, const model *model, const property *outer,
                          const void *object, bool terse) {
    json_begin_object(writer, JSON_ONE_LINE);
    FOR_EACH_PROPERTY (member, outer->members)
        if (!terse || !property_is_standard(member, object))
            write_entry(writer, model, member, object, terse);
    json_end_object(writer);
}

void write_value(json_writer *writer, const model *model, const property *property,
                 const void *object, bool terse) {
    const void *member = property_member(property, object);
    if (!property_is_present(property, object)) {
        json_write_null(writer);
        return;
    }
    switch (property->type) {
    case PROPERTY_BOOLEAN:
        json_write_boolean(writer, *(const bool *)member);
        break;
    case PROPERTY_CHOICE:
        json_write_string(writer, property->choices[*(const uint8_t *)member]);
        break;
    case PROPERTY_LAYER:
        json_write_string(writer, model->layers.slots[*(const uint8_t *)member].name);
        break;
    case PROPERTY_PART:
    case PROPERTY_CONSTRAINT:
        write_reference(writer, model, property_target(property), *(const uint32_t *)member);
        break;
    case PROPERTY_SHAPE:
        write_part_shape(writer, model, object);
        break;
    case PROPERTY_TEXT:
        write_text(writer, property_text(property, object));
        break;
    case PROPERTY_LIST:
        write_list(writer, property, property_list(property, object));
        break;
    case PROPERTY_OBJECT:
        write_members(writer, model, property, object, terse);
        break;
    default:
        write_item(writer, property, member);
    }
}

void write_draft(json_writer *writer, const model *model, const draft *draft) {
    uint32_t needed =
        draft->family == &constraint_family ? placing_needed_roles(model, draft->schema) : 0;
    const property *const *rest = draft->schema->properties;
    json_begin_object(writer, JSON_ONE_LINE);
    for (; *rest == &id_property || *rest == &name_property; rest++)
        if (!property_is_standard(*rest, draft))
            write_entry(writer, model, *rest, draft, true);
    if (draft->schema->name) {
        json_write_key(writer, "type");
        json_write_string(writer, draft->schema->name);
    }
    FOR_EACH_PROPERTY (each, rest)
        if (!(each->flags & PROPERTY_PLACING) &&
            (each->flags & PROPERTY_REQUIRED || each->roles & needed ||
             !property_is_standard(each, draft)))
            write_entry(writer, model, each, draft, true);
    json_end_object(writer);
}

void write_reversal(json_writer *writer, const model *model, const draft *before,
                    const draft *after, uint32_t roles) {
    json_begin_object(writer, JSON_ONE_LINE);
    FOR_EACH_PROPERTY (each, before->schema->properties)
        if (!(each->flags & PROPERTY_PLACING) &&
            (each->roles & roles || !property_equals(each, before, after)))
            write_entry(writer, model, each, before, false);
    json_end_object(writer);
}

void write_object(json_writer *writer, const cairn_world *world, cairn_kind kind, uint32_t slot) {
    draft draft;
    draft_object(&draft, world, kind, slot);
    write_draft(writer, &world->model, &draft);
}

void write_shape(json_writer *writer, const model *model, const shape *shape) {
    draft draft;
    draft_shape(&draft, shape);
    write_draft(writer, model, &draft);
}
