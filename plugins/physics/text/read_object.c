/* Drafts, from the keys of records. */
#include "text/read.h"

#include "model/settle.h"

#include <formats/error.h>
#include <formats/hint.h>
#include <formats/text.h>
#include <stdio.h>

static bool read_layer(const model *model, const cairn_value *value, uint8_t *layer,
                       cairn_error *error) {
    if (!value_text(value))
        return value_refuse(value, "the name of a layer", error);
    uint32_t slot = layers_require(&model->layers, value->text, error);
    *layer = (uint8_t)slot;
    return slot != NONE;
}

bool read_layer_list(const model *model, const cairn_value *names, uint64_t *layers,
                     cairn_error *error) {
    if (!value_is(names, CAIRN_VALUE_LIST))
        return value_refuse(names, "an array of layers' names", error);
    *layers = 0;
    FOR_EACH_VALUE (name, names) {
        uint8_t slot = 0;
        if (!read_layer(model, name, &slot, error))
            return false;
        *layers |= layer_bit(slot);
    }
    return true;
}

/* The slot of the object that a name or an id stands for, or NONE. */
static uint32_t read_reference(const model *model, cairn_kind kind, const cairn_value *value,
                               cairn_error *error) {
    if (value_text(value))
        return object_require(model, kind, value->text, error);
    cairn_id id = 0; /* serves as the object, since every object starts with its id */
    bool is_id = value_is_number(value) ? property_read(&id_property, value, &id, NULL, error)
                                        : value_refuse(value, "a name or an id", error);
    return is_id ? object_require_id(model, kind, id, error) : NONE;
}

static bool read_part_shape(cairn_world *world, const cairn_value *value, part *part,
                            cairn_error *error) {
    const shape_library *library = &world->model.shapes;
    if (value_text(value)) {
        part->named_shape = shapes_require_name(library, value->text, error);
        part->shape =
            part->named_shape == NONE ? NULL : library->names.items[part->named_shape].shape;
    } else {
        part->named_shape = NONE;
        part->shape = read_shape(world, value, error);
    }
    return part->shape;
}

static bool read_custom(void *context, const property *property, const cairn_value *value,
                        void *object, cairn_error *error) {
    cairn_world *world = context;
    void *member = property_member(property, object);
    if (property->type == PROPERTY_SHAPE)
        return read_part_shape(world, value, object, error);
    if (property->type == PROPERTY_LAYER)
        return read_layer(&world->model, value, member, error);
    *(uint32_t *)member = read_reference(&world->model, property_target(property), value, error);
    return *(uint32_t *)member != NONE;
}

bool read_changes(cairn_world *world, const cairn_value *values, draft *draft, cairn_error *error) {
    if (!value_is(values, CAIRN_VALUE_RECORD))
        return value_refuse(values, "an object", error);
    const cairn_property_reader reader = {world, world_allocate_scratch, read_custom};
    const char *type = draft->schema->name;
    FOR_EACH_VALUE (value, values) {
        if (type && !strcmp(value->key, "type")) {
            if (!value_text(value) || strcmp(value->text, type) != 0)
                return error_set(error, "type: it cannot change; remove this %s and add another",
                                 type);
            continue;
        }
        const property *property =
            properties_read_member(draft->schema->properties, value, draft, &reader, error);
        if (!property)
            return false;
        *(value->type == CAIRN_VALUE_NULL ? &draft->cleared : &draft->given) |= property->roles;
    }
    return true;
}

static uint32_t read_type(const family *family, const cairn_value *values, cairn_error *error) {
    if (family->schema_count == 1)
        return 0;
    if (!family_check_held(family, error))
        return NONE;
    const cairn_value *value = value_get(values, "type");
    word_hint hint = {.given = value_text(value)};
    uint32_t type = hint.given ? family_find_type(family, text_bytes(hint.given)) : NONE;
    if (type != NONE)
        return type;
    if (hint.given) {
        for (uint32_t i = 0; i < family->schema_count; i++)
            hint_offer(&hint, family->schemas[i]->name);
        hint_refuse(&hint, "type", error);
    } else {
        value_refuse(value, "a string", error);
        error_prefix(error, "type");
    }
    return NONE;
}

bool read_draft(cairn_world *world, const family *family, const cairn_value *values, draft *draft,
                cairn_error *error) {
    if (!value_is(values, CAIRN_VALUE_RECORD))
        return value_refuse(values, "an object", error);
    uint32_t type = read_type(family, values, error);
    if (type == NONE)
        return false;
    if (family == &part_family)
        draft_copy(draft, family, &world->model.standard_part);
    else
        draft_start(draft, family, type);
    return read_changes(world, values, draft, error) &&
           properties_check_required(draft->schema->properties, values, error);
}

shape *read_shape(cairn_world *world, const cairn_value *values, cairn_error *error) {
    draft draft;
    return read_draft(world, &shape_family, values, &draft, error)
               ? settle_shape(world, &draft, error)
               : NULL;
}

label read_label(const char *noun, const cairn_value *values) {
    const char *name = value_text(value_get(values, "name"));
    const cairn_value *id = value_get(values, "id");
    bool has_id = value_is(id, CAIRN_VALUE_INTEGER) && id->integer > 0;
    if (name || has_id)
        return make_label(noun, name, has_id ? (cairn_id)id->integer : 0);
    label bare;
    snprintf(bare.text, sizeof bare.text, "%s", noun);
    return bare;
}
