#include "document/locks.h"

#include "document/draft.h"

#include <formats/error.h>
#include <formats/list.h>
#include <inttypes.h>

static const cairn_entity_info *find_entity(const byte_buffer *entities, cairn_id id) {
    return find_id(entities->data, LIST_COUNT(entities, cairn_entity_info),
                   sizeof(cairn_entity_info), id);
}

static bool has_only_a_part(const cairn_entity_info *entity) {
    const uint32_t marks = CAIRN_ENTITY_LOCKED | CAIRN_ENTITY_HIDDEN;
    return entity && (entity->components & ~marks) == CAIRN_COMPONENT_PART;
}

/* Giving and taking marks */

typedef struct marking {
    mark_kind kind;
    bool wanted, everything;
    item items[]; /* ends with no item */
} marking;

/* `wanted` false gives a null, which takes the key away. */
static cairn_value mark_values(arena *memory, mark_kind kind, bool wanted) {
    return RECORD_OF(memory, {kind == MARK_LOCKED ? "locked" : "visible",
                              wanted ? VALUE_BOOLEAN(kind == MARK_LOCKED) : VALUE_NULL});
}

static bool speaks_for(const cairn_entity_info *entity, const selection *targets) {
    return selection_has(targets, (item){ITEM_ENTITY, entity->id}) ||
           selection_has(targets, (item){ITEM_PART, entity->part});
}

static void add_marked_entity(draft *plan, cairn_id part, mark_kind kind) {
    const char *name = plan->sim->view->physics->name(plan->sim->view->world, part);
    cairn_value entity = mark_values(plan->memory, kind, true);
    value_set(plan->memory, &entity, "part", name ? VALUE_TEXT(name) : VALUE_INTEGER(part));
    draft_add(plan, ITEM_ENTITY, entity);
}

static void give_mark(draft *plan, const byte_buffer *entities, const selection *targets,
                      mark_kind kind) {
    byte_buffer covered = {.memory = plan->memory};
    FOR_EACH_IN (cairn_entity_info, entity, entities) {
        if (!speaks_for(entity, targets))
            continue;
        if (!entity_has_mark(entity, kind))
            draft_set(plan, (item){ITEM_ENTITY, entity->id}, mark_values(plan->memory, kind, true));
        if (kind == MARK_LOCKED || !entity_only_rides(entity))
            LIST_ADD(&covered, entity->part);
    }
    LIST_SORT(&covered, cairn_id, compare_ids);
    FOR_EACH (next, *targets)
        if (next->kind == ITEM_PART && !ids_have(&covered, next->id))
            add_marked_entity(plan, next->id, kind);
}

/* Whether the entity is there only to hold the mark, and so can go with it. */
static bool only_holds_mark(const draft *plan, const cairn_entity_info *entity,
                            const byte_buffer *parents) {
    enum { ID_PART_AND_MARK = 3 };
    return has_only_a_part(entity) && !ids_have(parents, entity->id) &&
           value_count(draft_inspect(plan, (item){ITEM_ENTITY, entity->id})) == ID_PART_AND_MARK;
}

/* With no `targets`, off everything. */
static void take_mark(draft *plan, const byte_buffer *entities, const selection *targets,
                      mark_kind kind) {
    byte_buffer bearers = {.memory = plan->memory}, parents = {.memory = plan->memory};
    FOR_EACH_IN (cairn_entity_info, entity, entities) {
        LIST_ADD(&parents, entity->parent);
        if (targets && !speaks_for(entity, targets))
            continue;
        for (const cairn_entity_info *at = entity; at; at = find_entity(entities, at->parent))
            if (entity_has_mark(at, kind))
                LIST_ADD(&bearers, at->id);
    }
    LIST_SORT_UNIQUE(&bearers, cairn_id, compare_ids);
    LIST_SORT_UNIQUE(&parents, cairn_id, compare_ids);
    FOR_EACH_IN (cairn_id, id, &bearers) {
        if (only_holds_mark(plan, find_entity(entities, *id), &parents))
            draft_remove(plan, (item){ITEM_ENTITY, *id});
        else
            draft_set(plan, (item){ITEM_ENTITY, *id}, mark_values(plan->memory, kind, false));
    }
}

static bool plan_marking(draft *plan, cairn_error *error) {
    const marking *asked = plan->request;
    byte_buffer entities = world_entities(plan->sim, plan->memory);
    size_t count = 0;
    while (asked->items[count].id)
        count++;
    if (!count && !asked->everything)
        return error_set(error, "select a part or an entity. A constraint or a force goes with its "
                                "parts");
    selection targets = {0};
    selection_change(&targets, SELECT_ONLY, asked->items, count);
    if (asked->wanted)
        give_mark(plan, &entities, &targets, asked->kind);
    else
        take_mark(plan, &entities, asked->everything ? NULL : &targets, asked->kind);
    selection_release(&targets);
    return true;
}

static void post_marking(document *self, const char *label, const marking *head, const item *items,
                         size_t count) {
    byte_buffer request = {.memory = &self->scratch};
    item end = {0};
    buffer_append(&request, head, sizeof *head);
    FOR_EACH_OF (next, items, count)
        if (next->kind == ITEM_PART || next->kind == ITEM_ENTITY)
            LIST_ADD(&request, *next);
    LIST_ADD(&request, end);
    document_plan(
        self, &(edit){plan_marking, label, .request = request.data, .request_size = request.size});
}

void document_set_mark(document *self, const item *items, size_t count, mark_kind kind,
                       bool wanted) {
    static const char *const labels[][2] = {
        [MARK_LOCKED] = {"Unlock", "Lock"}, [MARK_HIDDEN] = {"Show", "Hide"}};
    post_marking(self, labels[kind][wanted], &(marking){.kind = kind, .wanted = wanted}, items,
                 count);
}

void document_clear_marks(document *self, mark_kind kind) {
    post_marking(self, kind == MARK_LOCKED ? "Unlock everything" : "Show everything",
                 &(marking){.kind = kind, .everything = true}, NULL, 0);
}

/* Guarding */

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
             at = find_entity(&self->entities, at->parent))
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

static bool refuse(const guard *self, item target, const char *reason, cairn_error *error) {
    const cairn_simulation_view *view = self->sim->view;
    const cairn_entity_info *entity =
        target.kind == ITEM_ENTITY ? find_entity(&self->entities, target.id) : NULL;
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
    item target = {ITEM_PART, command->id};
    while (target.kind < ITEM_RESOURCE && item_subject(target.kind) != command->subject)
        target.kind++;
    if (target.kind == ITEM_RESOURCE || !(removes || moves_its_target(command)))
        return true;
    if (!self->has_read)
        read_locks(self);
    if (command->name)
        target.id = context_find(self->sim, target.kind, command->name);
    /* Unlocking removes the entity that held the lock. To delete it would remove its part too. */
    bool is_holder =
        target.kind == ITEM_ENTITY && has_only_a_part(find_entity(&self->entities, target.id));
    if (!is_holder && holds_item(self, target))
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
