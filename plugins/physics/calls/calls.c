/* The typed calls that take or give descriptors, and the table of all. */
#include "calls/calls.h"

#include "calls/batch.h"
#include "calls/descriptors.h"
#include "model/objects.h"

#include <formats/error.h>
#include <inttypes.h>

typedef struct described {
    cairn_op op;
    cairn_kind kind;
    const cairn_id *ids; /* of the objects that are set */
    const void *descriptors;
} described;

static const void *descriptor_at(const described *described, size_t index) {
    return (const char *)described->descriptors + index * layout_of(described->kind)->size;
}

static bool make_described(batch *batch, size_t index, cairn_command *command) {
    const described *described = batch->arguments;
    *command = (cairn_command){described->op, (cairn_subject)described->kind,
                               .id = described->ids ? described->ids[index] : 0};
    return descriptor_to_value(&batch->memory, layout_of(described->kind),
                               descriptor_at(described, index), described->op == CAIRN_OP_ADD,
                               &command->values, batch->error);
}

_Static_assert((int)CAIRN_SUBJECT_SETTINGS == CAIRN_SETTINGS, "a kind converts to a subject");

static bool apply_described(cairn_world *world, described described, size_t count,
                            cairn_error *error) {
    return batch_apply((batch){world, error, count, make_described, .arguments = &described});
}

static bool add(cairn_world *world, cairn_kind kind, const void *descriptors, size_t count,
                cairn_id *ids, cairn_error *error) {
    const described added = {CAIRN_OP_ADD, kind, NULL, descriptors};
    const field *id_field = &layout_of(kind)->fields[ID_FIELD];
    cairn_id next = world->model.next_id;
    if (!apply_described(world, added, count, error))
        return false;
    for (size_t i = 0; ids && i < count; i++) {
        const char *descriptor = descriptor_at(&added, i);
        cairn_id chosen = *(const cairn_id *)(descriptor + id_field->offset);
        ids[i] = chosen && !descriptor[layout_of(kind)->reset + id_field->flag] ? chosen : next;
        next = ids[i] < next ? next : ids[i] + 1;
    }
    return true;
}

static bool add_parts(cairn_world *world, const cairn_part_desc *parts, size_t count, cairn_id *ids,
                      cairn_error *error) {
    return add(world, CAIRN_PART, parts, count, ids, error);
}

static bool add_constraints(cairn_world *world, const cairn_constraint_desc *constraints,
                            size_t count, cairn_id *ids, cairn_error *error) {
    return add(world, CAIRN_CONSTRAINT, constraints, count, ids, error);
}

static bool add_forces(cairn_world *world, const cairn_force_desc *forces, size_t count,
                       cairn_id *ids, cairn_error *error) {
    return add(world, CAIRN_FORCE, forces, count, ids, error);
}

static bool set_parts(cairn_world *world, const cairn_id *ids, const cairn_part_desc *changes,
                      size_t count, cairn_error *error) {
    return apply_described(world, (described){CAIRN_OP_SET, CAIRN_PART, ids, changes}, count,
                           error);
}

static bool set_constraints(cairn_world *world, const cairn_id *ids,
                            const cairn_constraint_desc *changes, size_t count,
                            cairn_error *error) {
    return apply_described(world, (described){CAIRN_OP_SET, CAIRN_CONSTRAINT, ids, changes}, count,
                           error);
}

static bool set_forces(cairn_world *world, const cairn_id *ids, const cairn_force_desc *changes,
                       size_t count, cairn_error *error) {
    return apply_described(world, (described){CAIRN_OP_SET, CAIRN_FORCE, ids, changes}, count,
                           error);
}

static bool set_settings(cairn_world *world, const cairn_settings_desc *changes,
                         cairn_error *error) {
    return apply_described(world, (described){CAIRN_OP_SET, CAIRN_SETTINGS, NULL, changes}, 1,
                           error);
}

typedef struct named {
    const char *name;
    const cairn_shape_desc *shape;
    const char *const *collides;
    size_t count;
} named;

static bool make_layer(batch *batch, size_t index, cairn_command *command) {
    (void)index;
    const named *layer = batch->arguments;
    if (layer->count > MOST_LAYERS)
        return error_set(batch->error, "collides: a world has at most %d layers", MOST_LAYERS);
    *command = (cairn_command){CAIRN_OP_SET, CAIRN_SUBJECT_LAYER, .name = layer->name,
                               .values = EMPTY_LIST};
    FOR_EACH_OF (name, layer->collides, layer->count)
        value_add(&batch->memory, &command->values, NULL, *name ? VALUE_TEXT(*name) : VALUE_NULL);
    return true;
}

static bool set_layer(cairn_world *world, const char *name, const char *const *collides,
                      size_t count, cairn_error *error) {
    const named layer = {name, .collides = collides, .count = count};
    return batch_apply((batch){world, error, 1, make_layer, .arguments = &layer});
}

static bool make_shape(batch *batch, size_t index, cairn_command *command) {
    (void)index;
    const named *shape = batch->arguments;
    *command = (cairn_command){CAIRN_OP_SET, CAIRN_SUBJECT_SHAPE, .name = shape->name};
    return shape_to_value(&batch->memory, shape->shape, &command->values, batch->error);
}

static bool set_shape(cairn_world *world, const char *name, const cairn_shape_desc *shape,
                      cairn_error *error) {
    const named given = {name, .shape = shape};
    return batch_apply((batch){world, error, 1, make_shape, .arguments = &given});
}

/* The last goes first, since things are mostly listed before what depends on them. */
static bool make_removal(batch *batch, size_t index, cairn_command *command) {
    cairn_id id = ((const cairn_id *)batch->arguments)[batch->count - 1 - index];
    cairn_kind kind;
    if (object_find_id(&batch->world->model, id, &kind) == NONE)
        return error_set(batch->error, "nothing has the id %" PRIu64, id);
    *command = (cairn_command){CAIRN_OP_REMOVE, (cairn_subject)kind, .id = id};
    return true;
}

static bool remove_objects(cairn_world *world, const cairn_id *ids, size_t count,
                           cairn_error *error) {
    return batch_apply((batch){world, error, count, make_removal, .arguments = ids});
}

typedef struct getting {
    cairn_world *world;
    cairn_kind kind;
    cairn_id id;
    void *descriptor;
    cairn_error *error;
    bool succeeded;
} getting;

static void fill_descriptor(void *context) {
    getting *call = context;
    uint32_t slot = call->kind == CAIRN_SETTINGS
                        ? 0
                        : object_require_id(&call->world->model, call->kind, call->id, call->error);
    call->succeeded = slot != NONE;
    if (call->succeeded)
        descriptor_from_model(call->world, call->kind, slot, call->descriptor);
}

static bool get(cairn_world *world, cairn_kind kind, cairn_id id, void *descriptor,
                cairn_error *error) {
    getting call = {world, kind, id, descriptor, error, false};
    return world_enter(world, fill_descriptor, &call, error) && call.succeeded;
}

static bool get_part(cairn_world *world, cairn_id id, cairn_part_desc *part, cairn_error *error) {
    return get(world, CAIRN_PART, id, part, error);
}

static bool get_constraint(cairn_world *world, cairn_id id, cairn_constraint_desc *constraint,
                           cairn_error *error) {
    return get(world, CAIRN_CONSTRAINT, id, constraint, error);
}

static bool get_force(cairn_world *world, cairn_id id, cairn_force_desc *force,
                      cairn_error *error) {
    return get(world, CAIRN_FORCE, id, force, error);
}

static bool get_settings(cairn_world *world, cairn_settings_desc *settings, cairn_error *error) {
    return get(world, CAIRN_SETTINGS, 0, settings, error);
}

typedef struct user_data_lookup {
    const model *model;
    cairn_id id;
    uint64_t found;
} user_data_lookup;

static void find_user_data(void *context, heap *scratch) {
    (void)scratch;
    user_data_lookup *lookup = context;
    cairn_kind kind;
    uint32_t slot = object_find_id(lookup->model, lookup->id, &kind);
    if (slot != NONE)
        lookup->found = *(const uint64_t *)property_member(&user_data_property,
                                                           object_at(lookup->model, kind, slot));
}

static uint64_t user_data(const cairn_world *world, cairn_id id) {
    user_data_lookup lookup = {&world->model, id, 0};
    world_share(world, find_user_data, &lookup);
    return lookup.found;
}

static void listen(cairn_world *world, const cairn_listener *listener) {
    world->listener = listener ? *listener : (cairn_listener){0};
}

const cairn_physics_calls physics_calls = {
    .size = sizeof physics_calls,
    .add_parts = add_parts,
    .add_constraints = add_constraints,
    .add_forces = add_forces,
    .set_parts = set_parts,
    .set_constraints = set_constraints,
    .set_forces = set_forces,
    .set_settings = set_settings,
    .set_layer = set_layer,
    .set_shape = set_shape,
    .remove = remove_objects,
    .get_part = get_part,
    .get_constraint = get_constraint,
    .get_force = get_force,
    .get_settings = get_settings,
    .user_data = user_data,
    .push = call_push,
    .push_at = call_push_at,
    .torque = call_torque,
    .impulse = call_impulse,
    .set_velocity = call_set_velocity,
    .set_spin = call_set_spin,
    .push_parts = call_push_parts,
    .impulse_parts = call_impulse_parts,
    .set_velocities = call_set_velocities,
    .listen = listen,
};
