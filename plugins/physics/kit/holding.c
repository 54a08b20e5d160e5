/* What the solver holds. A type or a key that is not listed here is refused, so that one which is
 * added to the model is never passed over in silence. */
#include "kit/kit.h"

#include <formats/error.h>

typedef struct lent_key {
    const char *name;
    uint32_t features; /* that it needs */
} lent_key;

/* clang-format off */
static const lent_key part_keys[] = {
    {"id", 0}, {"name", 0}, {"user_data", 0}, {"shape", 0}, {"layer", 0}, {"group", 0},
    {"motion", 0}, {"position", 0}, {"rotation", 0}, {"velocity", 0}, {"spin", 0},
    {"target_position", 0}, {"target_rotation", 0}, {"density", 0}, {"mass", 0},
    {"friction", 0}, {"restitution", 0}, {"friction_combine", 0}, {"restitution_combine", 0},
    {"linear_damping", 0}, {"angular_damping", 0}, {"gravity_scale", 0},
    {"centre_of_mass", CAIRN_KIT_COMPOUNDS}, {"inertia", CAIRN_KIT_COMPOUNDS},
    {"inertia_rotation", CAIRN_KIT_COMPOUNDS},
    {"sensor", CAIRN_KIT_SENSORS}, {"rolling_resistance", CAIRN_KIT_ROLLING}, {0}};

static const lent_key constraint_keys[] = {
    {"id", 0}, {"name", 0}, {"user_data", 0}, {"a", 0}, {"b", 0}, {"collide", 0}, {"broken", 0},
    {"at", 0}, {"at_a", 0}, {"at_b", 0}, {"axis", 0}, {"frame_a", 0}, {"frame_b", 0},
    {"coordinate", 0}, {"length", 0}, {"winch", 0}, {"stiffness", 0}, {"damping", 0},
    {"limits", CAIRN_KIT_LIMITS}, {"cone", CAIRN_KIT_LIMITS}, {"twist", CAIRN_KIT_LIMITS},
    {"motor", CAIRN_KIT_MOTORS},
    {"break_force", CAIRN_KIT_LOADS}, {"break_torque", CAIRN_KIT_LOADS}, {0}};
/* clang-format on */

bool joint_type_of(constraint_type type, cairn_kit_joint_type *found) {
    static const constraint_type joints[] = {
        [CAIRN_KIT_BALL] = CONSTRAINT_BALL,     [CAIRN_KIT_HINGE] = CONSTRAINT_HINGE,
        [CAIRN_KIT_SLIDER] = CONSTRAINT_SLIDER, [CAIRN_KIT_ROD] = CONSTRAINT_ROD,
        [CAIRN_KIT_ROPE] = CONSTRAINT_ROPE,     [CAIRN_KIT_SPRING] = CONSTRAINT_SPRING,
        [CAIRN_KIT_BUNGEE] = CONSTRAINT_BUNGEE};
    for (*found = CAIRN_KIT_BALL; *found < COUNT_OF(joints); ++*found)
        if (joints[*found] == type)
            return true;
    return false;
}

static bool holds_constraint(constraint_type type) {
    cairn_kit_joint_type joint;
    if (joint_type_of(type, &joint))
        return SOLVER->joints & CAIRN_KIT_BIT(joint);
    if (type == CONSTRAINT_ATTACH || type == CONSTRAINT_FIXED)
        return SOLVER->features & CAIRN_KIT_COMPOUNDS;
    return type == CONSTRAINT_NO_COLLIDE;
}

static bool holds_type(const family *family, const schema *schema) {
    uint32_t type = 0;
    while (family->schemas[type] != schema)
        type++;
    if (family == &shape_family)
        return SOLVER->shapes & CAIRN_KIT_BIT(type);
    return family != &constraint_family || holds_constraint(type);
}

/* A shape is held whole, and so are the settings: wind acts only through forces. */
static bool holds_key(const family *family, const property *property) {
    if (family != &part_family && family != &constraint_family)
        return true;
    const lent_key *key = family == &part_family ? part_keys : constraint_keys;
    while (key->name && strcmp(key->name, property->name) != 0)
        key++;
    return key->name && (SOLVER->features & key->features) == key->features;
}

const property *const *dynamics_held_properties(arena *memory, const family *family,
                                                const schema *schema) {
    size_t count = 0;
    FOR_EACH_PROPERTY (each, schema->properties)
        count++;
    const property **held =
        holds_type(family, schema) ? arena_allocate(memory, (count + 1) * sizeof *held) : NULL;
    if (!held)
        return NULL;
    count = 0;
    FOR_EACH_PROPERTY (each, schema->properties)
        if (holds_key(family, each))
            held[count++] = each;
    held[count] = NULL;
    return held;
}

static bool refuse_type(const draft *draft, cairn_error *error) {
    const family *family = draft->family;
    error_set(error, "type: this plugin cannot hold \"%s\"", draft->schema->name);
    const char *separator = ", only";
    for (uint32_t type = 0; error && type < family->schema_count; type++) {
        if (!holds_type(family, family->schemas[type]))
            continue;
        error_set(error, "%s%s \"%s\"", error->message, separator, family->schemas[type]->name);
        separator = ",";
    }
    return false;
}

bool dynamics_admit_draft(const draft *draft, cairn_error *error) {
    if (!holds_type(draft->family, draft->schema))
        return refuse_type(draft, error);
    FOR_EACH_PROPERTY (each, draft->schema->properties)
        if (!(each->flags & CAIRN_PROPERTY_PLACING) && !property_is_standard(each, draft) &&
            !holds_key(draft->family, each))
            return error_set(error, "%s: this plugin cannot simulate it", each->name);
    return true;
}
