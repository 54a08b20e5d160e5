#include "gltf/read/parts.h"

#include "gltf/read/geometry.h"
#include "gltf/read/ledger.h"
#include "gltf/read/nodes.h"

#define MOST_PARTS 1000000
#define UNSCALED 1e-5 /* a hundred times a float's rounding */
#define UNMOVED 1e-6  /* m, and the sine of half an angle: ten times that rounding */
#define GREATEST_FRICTION 1000

/* A mass of zero is an infinite one, and so is its inertia unless that is given. */
bool body_is_kinematic(const node *body) {
    return value_is_true(value_get(body->motion, "isKinematic")) ||
           (number_or(body->motion, "mass", 1) == 0 &&
            dvec3_length(vector_of(value_get(body->motion, "inertiaDiagonal"))) == 0);
}

void shift_point(reader *self, cairn_value *record, const char *key) {
    dvec3 point = dvec3_add(vector_of(value_get(record, key)), self->offset);
    value_set(self->memory, record, key, vector_value(self->memory, point));
}

/* `kept` may be NULL. */
static part *add_part(reader *self, node *owner, const solid *form, const cairn_value *kept) {
    arena *memory = self->memory;
    if (++self->part_count > MOST_PARTS)
        refuse(&self->file, owner->json, "the parts are past the limit of %d", MOST_PARTS);
    part *made = is_good(self) ? arena_allocate(memory, sizeof *made) : NULL;
    if (!made)
        return NULL;
    *made = (part){ledger_give_id(self, PHYSICS_IDS, kept), .node = owner, .shape = form->mass};
    made->record = RECORD_OF(memory, {"id", VALUE_INTEGER(made->id)}, {"shape", form->shape},
                             {"position", vector_value(memory, owner->pose.position)},
                             {"rotation", rotation_value(memory, owner->pose.rotation)});
    *(self->parts ? &self->last_part->next : &self->parts) = made;
    self->last_part = made;
    return made;
}

part *parts_add_marker(reader *self, node *owner) {
    solid point = {.shape = RECORD_OF(self->memory, {"type", VALUE_TEXT("point")})};
    part *made = add_part(self, owner, &point, NULL);
    if (made)
        made->is_marker = true;
    return made;
}

static void read_combine(reader *self, const cairn_value *material, const char *key,
                         const char *own_key, part *into) {
    const char *rule = get_text(&self->file, material, key, NULL);
    for (size_t i = 0; rule && i < COUNT_OF(combine_names); i++)
        if (!strcmp(rule, combine_names[i].gltf)) {
            value_set(self->memory, &into->record, own_key, VALUE_TEXT(combine_names[i].cairn));
            return;
        }
    if (rule)
        refuse(&self->file, value_get(material, key),
               "it must be average, minimum, maximum or multiply");
}

static void read_material(reader *self, const cairn_value *material, part *into) {
    document *file = &self->file;
    label subject = label_of_item(file, material, PHYSICS_MATERIALS);
    double friction = get_amount(file, material, "dynamicFriction", STANDARD_FRICTION);
    double restitution = get_amount(file, material, "restitution", 0);
    if (get_amount(file, material, "staticFriction", STANDARD_FRICTION) != friction)
        losses_add(&file->lost, subject, "static friction is taken to equal dynamic friction");
    if (restitution > 1 || friction > GREATEST_FRICTION)
        losses_add(&file->lost, subject, "restitution is cut to 1, and friction to 1000");
    value_merge(self->memory, &into->record,
                RECORD_OF(self->memory,
                          {"friction", VALUE_NUMBER(fmin(friction, GREATEST_FRICTION))},
                          {"restitution", VALUE_NUMBER(fmin(restitution, 1))}));
    read_combine(self, material, "frictionCombine", "friction_combine", into);
    read_combine(self, material, "restitutionCombine", "restitution_combine", into);
}

/* The record that Cairn wrote for this collider, unless the collider has changed since. */
static const cairn_value *sealed_record(reader *self, const node *owner,
                                        const cairn_value *collider) {
    document *file = &self->file;
    const cairn_value *kept = value_get(owner->own, "part");
    if (!value_is(kept, CAIRN_VALUE_RECORD) || owner->first_part)
        return NULL;
    cairn_value seal =
        seal_of_collider(get_item(file, value_get(collider, "geometry"), "shape", SHAPES),
                         get_item(file, collider, "physicsMaterial", PHYSICS_MATERIALS),
                         get_item(file, collider, "collisionFilter", COLLISION_FILTERS),
                         owner->body ? owner->body->motion : NULL);
    dvec3 scale;
    if (value_equal(&seal, value_get(owner->own, "seal")) &&
        basis_is_scale(owner->stretch, &scale) && dvec3_distance(scale, DVEC3_ONE) < UNSCALED)
        return kept;
    losses_add(&file->lost, label_of_node(self, owner), CHANGED_SINCE_WRITTEN);
    return NULL;
}

/* A node's pose has been rounded: its rotation was made of unit length, and it may have been
 * composed with its parent's. So the exact pose is kept too, and holds until the node is moved. */
static void restore_pose(reader *self, const cairn_value *kept, part *into) {
    dtransform exact = {vector_of(value_get(kept, "position")),
                        rotation_of(value_get(kept, "rotation"))};
    dtransform apart = dtransform_relative(exact, into->node->pose);
    if (dvec3_length(apart.position) > UNMOVED ||
        dvec3_length(dquat_vector(apart.rotation)) > UNMOVED)
        return;
    static const char *const keys[] = {"position", "rotation"};
    FOR_EACH_OF (key, keys, COUNT_OF(keys))
        if (value_find(kept, *key))
            value_set(self->memory, &into->record, *key, *value_find(kept, *key));
        else
            value_remove(self->memory, &into->record, *key);
}

static void restore(reader *self, const cairn_value *kept, const cairn_value *geometry,
                    part *into) {
    arena *memory = self->memory;
    into->is_sealed = true;
    value_merge(memory, &into->record,
                RECORD_WITHOUT(memory, kept, "id", "name", "shape", "position", "rotation"));
    restore_pose(self, kept, into);
    if (value_find(kept, "target_position"))
        shift_point(self, &into->record, "target_position");
    cairn_value shape = value_or(value_get(kept, "shape"), VALUE_NULL);
    if (value_get(&shape, "columns")) {
        double count = number_or(&shape, "columns", 0) * number_or(&shape, "rows", 0);
        value_set(memory, &shape, "heights", geometry_heights(self, geometry, count));
        shape = value_find(&shape, "heights") ? shape : VALUE_NULL;
    }
    if (shape.type)
        value_set(memory, &into->record, "shape", shape);
    map_put(&self->known, key_of(KEY_PART, into->id, 0), VALUE_INTEGER(into->node - self->nodes));
}

part *parts_find_kept(const reader *self, const cairn_value *kept_id) {
    cairn_value index =
        map_get(&self->known, key_of(KEY_PART, ledger_find_id(self, PHYSICS_IDS, kept_id), 0));
    return index.type ? self->nodes[index.integer].first_part : NULL;
}

/* A trigger has the same members as a collider, but for a material. */
static void read_collider(reader *self, node *owner, const cairn_value *collider, bool is_sensor) {
    document *file = &self->file;
    const cairn_value *geometry = get_record(file, collider, "geometry");
    const cairn_value *material = get_item(file, collider, "physicsMaterial", PHYSICS_MATERIALS);
    if (!require(file, collider, "geometry") || !geometry)
        return;
    bool is_dynamic = owner->body && !body_is_kinematic(owner->body);
    byte_buffer solids = geometry_read(self, owner, geometry, is_dynamic);
    FOR_EACH_IN (solid, form, &solids) {
        const cairn_value *kept = sealed_record(self, owner, collider);
        part *made =
            add_part(self, owner, form, owner->first_part ? NULL : value_get(owner->own, "part"));
        if (!made)
            return;
        made->is_sensor = is_sensor;
        made->filter = get_item(file, collider, "collisionFilter", COLLISION_FILTERS);
        if (!owner->first_part) {
            owner->first_part = made;
            ledger_name(self, CAIRN_SUBJECT_PART, get_text(file, owner->json, "name", NULL),
                        &made->record);
        }
        if (kept)
            restore(self, kept, geometry, made);
        else if (material)
            read_material(self, material, made);
        if (is_sensor)
            value_set(self->memory, &made->record, "sensor", VALUE_BOOLEAN(true));
    }
}

void parts_read(reader *self) {
    document *file = &self->file;
    FOR_EACH_NODE(each, self) {
        read_collider(self, each, get_record(file, each->physics, "collider"), false);
        const cairn_value *trigger = get_record(file, each->physics, "trigger");
        if (value_find(trigger, "nodes") && !value_find(trigger, "geometry"))
            losses_add(&file->lost, label_of_node(self, each),
                       "each shape of a compound trigger is a sensor by itself");
        else
            read_collider(self, each, trigger, true);
    }
}
