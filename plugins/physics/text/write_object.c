/* Single objects, as values. */
#include "text/write.h"

#include "model/objects.h"
#include "model/placing.h"

static cairn_value reference_value(arena *memory, const model *model, cairn_kind kind,
                                   uint32_t slot) {
    if (slot == NONE)
        return VALUE_NULL;
    const char *name = object_name(model, kind, slot);
    return name ? value_copy_text(memory, name) : VALUE_INTEGER(object_id(model, kind, slot));
}

static cairn_value part_shape_value(arena *memory, const model *model, const part *part) {
    return part->named_shape == NONE
               ? shape_value(memory, model, part->shape)
               : value_copy_text(memory, model->shapes.names.items[part->named_shape].name);
}

static cairn_value custom_value(const property_writer *writer, const property *property,
                                const void *object) {
    const model *model = writer->context;
    const void *member = property_member(property, object);
    if (property->type == PROPERTY_SHAPE)
        return part_shape_value(writer->memory, model, object);
    if (property->type == PROPERTY_LAYER)
        return value_copy_text(writer->memory, model->layers.slots[*(const uint8_t *)member].name);
    return reference_value(writer->memory, model, property_target(property),
                           *(const uint32_t *)member);
}

cairn_value draft_value(arena *memory, const model *model, const draft *draft) {
    const property_writer writer = {memory, .is_terse = true, model, custom_value};
    uint32_t needed =
        draft->family == &constraint_family ? placing_needed_roles(model, draft->schema) : 0;
    const property *const *rest = draft->schema->properties;
    cairn_value record = EMPTY_RECORD;
    for (; *rest == &id_property || *rest == &name_property; rest++)
        if (!property_is_standard(*rest, draft))
            property_add(&writer, &record, *rest, draft);
    if (draft->schema->name)
        value_add(memory, &record, "type", VALUE_TEXT(draft->schema->name));
    FOR_EACH_PROPERTY (each, rest)
        if (!(each->flags & CAIRN_PROPERTY_PLACING) &&
            (each->flags & CAIRN_PROPERTY_REQUIRED || each->roles & needed ||
             !property_is_standard(each, draft)))
            property_add(&writer, &record, each, draft);
    return record;
}

static bool differs(const property *property, const draft *a, const draft *b) {
    return !property_equals(property, a, b) ||
           (property->type == PROPERTY_SHAPE && a->part.named_shape != b->part.named_shape);
}

cairn_value reversal_value(arena *memory, const model *model, const draft *before,
                           const draft *after, uint32_t roles) {
    const property_writer writer = {memory, .is_terse = false, model, custom_value};
    cairn_value record = EMPTY_RECORD;
    FOR_EACH_PROPERTY (each, before->schema->properties)
        if (!(each->flags & CAIRN_PROPERTY_PLACING) &&
            (each->roles & roles || differs(each, before, after)))
            property_add(&writer, &record, each, before);
    return record;
}

cairn_value object_value(arena *memory, const cairn_world *world, cairn_kind kind, uint32_t slot) {
    draft draft;
    draft_object(&draft, world, kind, slot);
    return draft_value(memory, &world->model, &draft);
}

cairn_value shape_value(arena *memory, const model *model, const shape *shape) {
    draft draft;
    draft_shape(&draft, shape);
    return draft_value(memory, model, &draft);
}

cairn_value layer_list_value(arena *memory, const model *model, uint64_t layers) {
    layer_order order = layers_in_order(&model->layers);
    cairn_value list = EMPTY_LIST;
    for (uint32_t i = 0; i < order.count; i++)
        if (layers & layer_bit(order.slots[i]))
            value_add(memory, &list, NULL,
                      value_copy_text(memory, model->layers.slots[order.slots[i]].name));
    return list;
}
