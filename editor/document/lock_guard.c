#include "document/lock_guard.h"

#include "document/marks.h"

#include <formats/error.h>
#include <formats/list.h>
#include <inttypes.h>

/* The world's locks are read only once a command turns out to concern them. */
typedef struct guard {
    const simulation_context *sim;
    arena memory;
    bool has_read;
    byte_buffer entities;
    family locked;
    byte_buffer ancestors; /* of locked entities, ascending */
} guard;

static void read_locks(guard *self) {
    self->has_read = true;
    self->entities = world_entities(self->sim, &self->memory);
    self->locked = family_marked(&self->entities, MARK_LOCKED, &self->memory);
    self->ancestors.memory = &self->memory;
    FOR_EACH_IN (cairn_entity_info, entity, &self->entities)
        for (const cairn_entity_info *at = entity_has_mark(entity, MARK_LOCKED) ? entity : NULL; at;
             at = entities_find(&self->entities, at->parent))
            LIST_ADD(&self->ancestors, at->parent);
    LIST_SORT_UNIQUE(&self->ancestors, cairn_id, compare_ids);
}

static bool moves_its_target(const cairn_command *command) {
    static const char *const placing[] = {"position", "rotation", "shape",      "transform",
                                          "at",       "at_a",     "at_b",       "axis",
                                          "frame_a",  "frame_b",  "orientation"};
    FOR_EACH_OF (key, placing, COUNT_OF(placing))
        if (command->op == CAIRN_OP_SET && value_find(&command->values, *key))
            return true;
    return false;
}

static bool holds_part(const guard *self, cairn_id part) {
    return family_has(&self->locked, ITEM_PART, part);
}

static bool holds_item(guard *self, item target) {
    const cairn_simulation_view *view = self->sim->view;
    cairn_constraint_state joint;
    if (target.kind == ITEM_PART || target.kind == ITEM_ENTITY)
        return family_has(&self->locked, target.kind, target.id);
    if (!self->locked.ids[ITEM_PART].size)
        return false;
    if (target.kind == ITEM_FORCE) {
        const cairn_value *force = context_inspect(self->sim, &self->memory, target);
        return holds_part(self, context_resolve(self->sim, ITEM_PART, value_get(force, "part")));
    }
    if (!view->physics->read_constraint(view->world, target.id, &joint))
        return false;
    if (!strcmp(joint.type, "gear"))
        return holds_item(self, (item){ITEM_CONSTRAINT, joint.a}) &&
               holds_item(self, (item){ITEM_CONSTRAINT, joint.b});
    return (!joint.a || holds_part(self, joint.a)) && holds_part(self, joint.b);
}

/* Two kinds of entity may go although they are locked. Unlocking removes one that only held the
 * lock, and to delete that would remove its part too. A joint's look comes and goes with the joint,
 * whichever part it stands under. */
static bool is_incidental(const guard *self, item target) {
    const cairn_entity_info *entity =
        target.kind == ITEM_ENTITY ? entities_find(&self->entities, target.id) : NULL;
    return entity_has_only_a_part(entity) ||
           (entity && entity->components & CAIRN_COMPONENT_CONSTRAINT &&
            !entity_has_mark(entity, MARK_LOCKED));
}

static bool refuse(const guard *self, item target, const char *reason, cairn_error *error) {
    const cairn_simulation_view *view = self->sim->view;
    const cairn_entity_info *entity =
        target.kind == ITEM_ENTITY ? entities_find(&self->entities, target.id) : NULL;
    if (entity && entity->part && !entity->name)
        return refuse(self, (item){ITEM_PART, entity->part}, reason, error);
    const char *name = entity ? entity->name : view->physics->name(view->world, target.id);
    return name ? error_set(error, "\"%s\" %s", name, reason)
                : error_set(error, "%s %" PRIu64 " %s", item_key(target.kind), target.id, reason);
}

static bool allows(guard *self, const cairn_command *command, cairn_error *error) {
    for (size_t index = 0; command->op == CAIRN_OP_GROUP && index < command->group.count; index++)
        if (!allows(self, &command->group.commands[index], error))
            return false;
    bool removes = command->op == CAIRN_OP_REMOVE;
    if (item_kind_of(command->subject) >= ITEM_RESOURCE || !(removes || moves_its_target(command)))
        return true;
    if (!self->has_read)
        read_locks(self);
    item target = world_target_of(self->sim, command);
    if (!is_incidental(self, target) && holds_item(self, target))
        return refuse(self, target, "is locked. Unlock it first", error);
    if (removes && target.kind == ITEM_ENTITY && target.id && ids_have(&self->ancestors, target.id))
        return refuse(self, target, "holds something that is locked. Unlock that first", error);
    return true;
}

bool locks_allow(const simulation_context *sim, const cairn_command *command, cairn_error *error) {
    guard self = {.sim = sim};
    bool allowed =
        allows(&self, command, error) && (!self.memory.failed || error_out_of_memory(error));
    arena_release(&self.memory);
    return allowed;
}
