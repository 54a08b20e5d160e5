#include "model/schema.h"

#include <formats/error.h>
#include <formats/text.h>

const family *family_of(cairn_kind kind) {
    return kind == CAIRN_PART         ? &part_family
           : kind == CAIRN_CONSTRAINT ? &constraint_family
                                      : &force_family;
}

uint32_t family_find_type(const family *family, cairn_bytes name) {
    for (uint32_t type = 0; type < family->schema_count; type++)
        if (text_equals(name, family_type_name(family, family->schemas[type])))
            return type;
    return NONE;
}

bool family_check_held(const family *family, cairn_error *error) {
    return family->schema_count || error_set(error, "this plugin holds no %s", family->plural);
}

void draft_copy(draft *draft, const family *family, const void *object) {
    memcpy(draft, object, family->size);
    draft->family = family;
    draft->schema = family_schema(family, object);
    draft->given = draft->cleared = draft->derived = 0;
    draft->is_whole = false;
}

void draft_start(draft *draft, const family *family, uint32_t type) {
    draft_copy(draft, family, family->blank);
    draft->schema = family->schemas[type];
    if (family->schema_count > 1)
        memcpy((char *)draft + family->type_offset, &type, sizeof type);
    FOR_EACH_PROPERTY (each, draft->schema->properties)
        property_reset(each, draft);
}

void draft_shape(draft *draft, const shape *shape) {
    const shape_definition *definition = &shape->definition;
    draft_copy(draft, &shape_family,
               &(shape_record){.definition = *definition,
                               .height_count = definition->columns * definition->rows});
}

static bool check_properties(const property *const *properties, const draft *draft,
                             cairn_error *error);

static bool check_property(const property *property, const draft *draft, cairn_error *error) {
    if (property->type == CAIRN_PROPERTY_OBJECT)
        return check_properties(property->members, draft, error);
    if (property->type > CAIRN_PROPERTY_CHOICE)
        return true;
    const void *member = property_member(property, draft);
    for (size_t i = 0; i < property->width; i++)
        if (!property_check_scalar(property, i, scalar_get(property->scalar, member, i), error))
            return false;
    return property_check_whole(property, draft, error);
}

/* A number always has a value, so only the other types can be found missing here. */
static bool is_missing(const property *property, const draft *draft) {
    return property->type > CAIRN_PROPERTY_CHOICE && property_is_standard(property, draft);
}

static bool check_properties(const property *const *properties, const draft *draft,
                             cairn_error *error) {
    FOR_EACH_PROPERTY (each, properties) {
        if (each->flags & CAIRN_PROPERTY_PLACING || !property_is_present(each, draft))
            continue;
        if (each->flags & CAIRN_PROPERTY_REQUIRED && is_missing(each, draft))
            return property_refuse_missing(each, error);
        if (!check_property(each, draft, error))
            return error_prefix(error, "%s", each->name);
    }
    return true;
}

bool draft_check(const draft *draft, cairn_error *error) {
    return check_properties(draft->schema->properties, draft, error);
}
