#include "entity.h"

#include <formats/error.h>

#define LIST_TYPE(name) &name##_type,
#define LIST_KEY(name) &name##_type.key,
#define OWNER entity_values

const component_type *const component_types[] = {COMPONENTS(LIST_TYPE, LIST_TYPE) NULL};

const property *const entity_properties[] = {
    ROW(TEXT, name, .help = "Unique among entities."),
    REFERENCE_ROW(parent, "entity", .help = "Its place in the tree."),
    REFERENCE_ROW(part, "part", .help = "The part that it paints and moves with."),
    REFERENCE_ROW(constraint, "constraint", .help = "The joint that it paints or hides."),
    ROW(BOOLEAN, visible, .standard = {1}, .help = "False hides it, its part and its descendants."),
    ROW(BOOLEAN, locked,
        .help = "The editor does not pick, move or delete it, its part or its descendants."),
    ROW(BOOLEAN, piece,
        .help = "Its part is a piece of its parent's, whose model is drawn for both."),
    ROW(BOOLEAN, prefab, .help = "It and its descendants are the source of a prefab."),
    REFERENCE_ROW(follows, "entity", .help = "In a prefab's copy, what it is a copy of."),
    COMPONENTS(LIST_KEY, LIST_KEY) NULL};

static void dispose(void *object) {
    arena_release(&((entity *)object)->memory);
}

static uint32_t components_of(const entity_values *values) {
    uint32_t flags = is_given(values->part) ? CAIRN_COMPONENT_PART : 0;
    flags |= flags && values->piece ? CAIRN_COMPONENT_PIECE : 0;
    flags |= is_given(values->constraint) ? CAIRN_COMPONENT_CONSTRAINT : 0;
    flags |= values->prefab ? CAIRN_COMPONENT_PREFAB : 0;
    flags |= is_given(values->follows) ? CAIRN_COMPONENT_FOLLOWS : 0;
    for (const component_type *const *type = component_types; *type; type++) {
        const void *member = property_member(&(*type)->key, values);
        if ((*type)->key.type == PROPERTY_COMPONENT ? *(const void *const *)member != NULL
                                                    : ((const component_list *)member)->count > 0)
            flags |= (*type)->flag;
    }
    return flags;
}

entity *entity_create(cairn_id id, const cairn_value *object, cairn_error *error) {
    entity *made = shared_create(sizeof *made, dispose);
    if (!made) {
        error_out_of_memory(error);
        return NULL;
    }
    if (!properties_keep(&made->memory, entity_properties, object, &made->given, &made->values,
                         error)) {
        shared_release(made);
        return NULL;
    }
    if (is_given(made->values.part) && is_given(made->values.constraint)) {
        shared_release(made);
        error_set(error, "it can have a \"part\" or a \"constraint\", but not both");
        return NULL;
    }
    made->id = id;
    made->components = components_of(&made->values);
    return made;
}
