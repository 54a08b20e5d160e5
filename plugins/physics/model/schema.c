#include "model/schema.h"

#include "model/objects.h"

#include <formats/error.h>
#include <formats/text.h>

_Static_assert(offsetof(constraint, name) == offsetof(part, name) &&
                   offsetof(force, name) == offsetof(part, name),
               "the three kinds of object share id_property and name_property");

const property id_property = {
    STORED("id", INTEGER, part, id), .flags = PROPERTY_INTERNAL | PROPERTY_DERIVED, .low = 1,
    .high = COUNTER_LIMIT - 1, .help = "Stands for it wherever a name does, and never changes."};

const property name_property = {.name = "name",
                                .type = PROPERTY_TEXT,
                                .offset = offsetof(part, name),
                                .help = "Optional, and unique among its kind."};

const family *family_of(cairn_kind kind) {
    return kind == CAIRN_PART         ? &part_family
           : kind == CAIRN_CONSTRAINT ? &constraint_family
                                      : &force_family;
}

uint32_t family_find_type(const family *family, cairn_bytes name) {
    for (uint32_t type = 0; type < family->schema_count; type++)
        if (text_equals(name, family_type_name(family, type)))
            return type;
    return NONE;
}

static void copy_into(draft *draft, const family *family, const void *object) {
    memcpy(draft, object, family->size);
    draft->family = family;
    draft->schema = family_schema(family, object);
    draft->given = draft->cleared = draft->derived = 0;
    draft->is_whole = false;
}

void draft_start(draft *draft, const family *family, uint32_t type) {
    copy_into(draft, family, family->blank);
    draft->schema = &family->schemas[type];
    if (family->schema_count > 1)
        memcpy((char *)draft + family->type_offset, &type, sizeof type);
    FOR_EACH_PROPERTY (each, draft->schema->properties)
        property_reset(each, draft);
}

void draft_object(draft *draft, const cairn_world *world, cairn_kind kind, uint32_t slot) {
    if (kind == CAIRN_PART) {
        part present = world_part(world, slot);
        copy_into(draft, &part_family, &present);
    } else {
        copy_into(draft, family_of(kind), object_at(&world->model, kind, slot));
    }
}

void draft_settings(draft *draft, const model *model) {
    copy_into(draft, &settings_family,
              &(settings_record){model->settings, model->epoch_step, model->epoch_time});
}

void draft_shape(draft *draft, const shape *shape) {
    const shape_definition *definition = &shape->definition;
    copy_into(draft, &shape_family,
              &(shape_record){.definition = *definition,
                              .height_count = definition->columns * definition->rows});
}

static bool check_properties(const property *const *properties, const draft *draft,
                             cairn_error *error);

static bool check_property(const property *property, const draft *draft, cairn_error *error) {
    if (property->type == PROPERTY_OBJECT)
        return check_properties(property->members, draft, error);
    if (property->type > PROPERTY_CHOICE)
        return true;
    const void *member = property_member(property, draft);
    for (size_t i = 0; i < property->width; i++)
        if (!property_check_scalar(property, i, scalar_get(property->scalar, member, i), error))
            return false;
    return property_check_whole(property, draft, error);
}

/* A number always has a value, so only text can leave one out. */
static bool is_missing(const property *property, const draft *draft) {
    return property->type > PROPERTY_LAYER && property_is_standard(property, draft);
}

static bool check_properties(const property *const *properties, const draft *draft,
                             cairn_error *error) {
    FOR_EACH_PROPERTY (each, properties) {
        if (each->flags & PROPERTY_PLACING || !property_is_present(each, draft))
            continue;
        if (each->flags & PROPERTY_REQUIRED && is_missing(each, draft))
            return property_refuse_missing(each, error);
        if (!check_property(each, draft, error))
            return error_prefix(error, "%s", each->name);
    }
    return true;
}

bool draft_check(const draft *draft, cairn_error *error) {
    return check_properties(draft->schema->properties, draft, error);
}
