/* The model's objects, as descriptors. */
#include "calls/descriptors.h"

#include "model/objects.h"

/* NULL for the few keys that only files have. */
static const field *find_field(const layout *layout, const char *key) {
    FOR_EACH_OF (field, layout->fields, layout->field_count)
        if (!strcmp(field->key, key))
            return field;
    return NULL;
}

/* From the last, since a type's default repeats one of the others. */
static void fill_choice(const field *field, const char *name, void *member) {
    uint32_t choice = field->choice_count - 1;
    while (strcmp(field->choices[choice], name) != 0)
        choice--;
    memcpy(member, &choice, sizeof choice);
}

static void fill_object(const model *model, const layout *layout, const schema *schema,
                        const void *object, char *owner);
static void fill_record(const model *model, const layout *layout, const property *const *properties,
                        const void *object, char *owner);

static void fill_shape(const model *model, const part *part, cairn_shape_desc *descriptor) {
    if (part->named_shape != NONE) {
        descriptor->name = model->shapes.names.items[part->named_shape].name;
        return;
    }
    draft shape;
    draft_shape(&shape, part->shape);
    fill_object(model, &shape_layout, shape.schema, &shape, (char *)descriptor);
}

static void fill_field(const model *model, const field *field, const property *property,
                       const void *object, char *owner) {
    const void *from = property_member(property, object);
    void *to = owner + field->offset;
    switch (property->type) {
    case PROPERTY_SHAPE:
        fill_shape(model, object, to);
        break;
    case PROPERTY_LAYER:
        *(const char **)to = model->layers.slots[*(const uint8_t *)from].name;
        break;
    case PROPERTY_PART:
    case PROPERTY_CONSTRAINT:
        if (*(const uint32_t *)from != NONE)
            *(cairn_id *)to = object_id(model, property_target(property), *(const uint32_t *)from);
        break;
    case CAIRN_PROPERTY_BOOLEAN:
    case CAIRN_PROPERTY_TEXT:
        memcpy(to, from, field->size);
        break;
    case CAIRN_PROPERTY_CHOICE:
        fill_choice(field, property->choices[(size_t)scalar_get(property->scalar, from, 0)], to);
        break;
    case CAIRN_PROPERTY_LIST:
        *(const void **)to = property_list(property, object).scalars;
        *(uint32_t *)(owner + field->count_offset) = property_list(property, object).count;
        break;
    case CAIRN_PROPERTY_OBJECT:
        fill_record(model, field->inner, property->members, object, to);
        break;
    default:
        for (size_t i = 0; i < field->width; i++)
            scalar_set(field->scalar, to, i, scalar_get(property->scalar, from, i));
    }
}

static void fill_record(const model *model, const layout *layout, const property *const *properties,
                        const void *object, char *owner) {
    FOR_EACH_PROPERTY (each, properties) {
        const field *field = find_field(layout, each->name);
        if (!field || each->flags & CAIRN_PROPERTY_PLACING || !property_is_present(each, object))
            continue;
        fill_field(model, field, each, object, owner);
        if (layout->given)
            owner[layout->given + field->flag] = true;
    }
}

static void fill_object(const model *model, const layout *layout, const schema *schema,
                        const void *object, char *owner) {
    const field *type = find_field(layout, "type");
    if (type)
        fill_choice(type, schema->name, owner + type->offset);
    fill_record(model, layout, schema->properties, object, owner);
}

void descriptor_from_model(const cairn_world *world, cairn_kind kind, uint32_t slot,
                           void *descriptor) {
    const model *model = &world->model;
    const family *family = kind == CAIRN_SETTINGS ? &settings_family : family_of(kind);
    /* A list may lie within its object, so only a part, which has none, is read from a copy. */
    part moved = kind == CAIRN_PART ? world_part(world, slot) : (part){0};
    const void *object = kind == CAIRN_PART       ? &moved
                         : kind == CAIRN_SETTINGS ? &model->settings
                                                  : object_at(model, kind, slot);
    memset(descriptor, 0, layout_of(kind)->size);
    fill_object(model, layout_of(kind), family_schema(family, object), object, descriptor);
}
