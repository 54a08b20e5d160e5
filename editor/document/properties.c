/* Setting values on the selection, and renaming. */
#include "document/carry.h"
#include "document/family.h"
#include "document/references.h"
#include "document/shapes.h"
#include "runner/list.h"

#include <formats/error.h>
#include <stdio.h>

/* Renaming */

typedef struct renaming {
    item target;
    const char *old_name, *new_name;
} renaming;

static json_t *follow_renaming(void *context, item_kind kind, json_t *target) {
    const renaming *change = context;
    if (kind != change->target.kind || !json_is_string(target) ||
        strcmp(json_string_value(target), change->old_name) != 0)
        return json_incref(target);
    return *change->new_name ? json_string(change->new_name) : id_to_json(change->target.id);
}

/* Sets those of an entity's members that the renaming changes. */
static void follow_in_entity(draft *plan, cairn_id id, renaming *change, const json_t *names) {
    json_t *before = context_inspect(plan->sim, (item){ITEM_ENTITY, id});
    json_t *after = json_deep_copy(before), *value;
    const char *key;
    references_map(after, follow_renaming, change);
    references_rename_in_scripts(after, names);
    json_object_foreach (before, key, value)
        if (json_equal(value, json_object_get(after, key)))
            json_object_del(after, key);
    if (json_object_size(after))
        draft_set(plan, (item){ITEM_ENTITY, id}, json_incref(after));
    json_decref(before);
    json_decref(after);
}

static void draft_rename(draft *plan, item target, const char *old_name, const char *new_name) {
    if (!strcmp(old_name, new_name))
        return;
    draft_set(plan, target, json_pack("{ss?}", "name", *new_name ? new_name : NULL));
    if (!*old_name)
        return;
    renaming change = {target, old_name, new_name};
    json_t *names =
        *new_name ? json_pack("{s{ss}}", item_key(target.kind), old_name, new_name) : NULL;
    byte_buffer entities = {0};
    plan->failed |= !world_entities(plan->sim, &entities);
    FOR_EACH (cairn_entity_info, entity, &entities) {
        bool may_refer =
            target.kind == ITEM_RESOURCE ||
            entity->components & (CAIRN_COMPONENT_SCRIPTS | CAIRN_COMPONENT_BINDINGS) ||
            target.id == (target.kind == ITEM_ENTITY ? entity->parent : entity->part);
        if (may_refer)
            follow_in_entity(plan, entity->id, &change, names);
    }
    buffer_release(&entities);
    json_decref(names);
}

static bool plan_rename(draft *plan, cairn_error *error) {
    item target = *(const item *)plan->request;
    json_t *object = context_inspect(plan->sim, target);
    if (!object)
        return error_set(error, "the %s is no longer there", item_key(target.kind));
    const char *name = json_string_value(plan->arguments);
    if (name)
        draft_rename(plan, target, text_of(object, "name"), name);
    json_decref(object);
    return name || error_set(error, "a name must be UTF-8");
}

void document_rename(document *self, item target, const char *name) {
    document_plan(self,
                  &(edit){plan_rename, "Rename", .request = &target, .request_size = sizeof target,
                          .arguments = json_string(name ? name : "")});
}

/* Values for several items at once */

static const json_t *find_property(const json_t *properties, const char *name) {
    size_t index;
    json_t *property;
    json_array_foreach (properties, index, property)
        if (!strcmp(text_of(property, "name"), name))
            return property;
    return NULL;
}

static const json_t *properties_of_type(const json_t *description, const char *table,
                                        const json_t *object) {
    return json_object_get(
        json_object_get(json_object_get(description, table), text_of(object, "type")),
        "properties");
}

/* Puts the item's own element, or else the default's, where an array has a null. */
static void fill_gaps(json_t *values, const json_t *own, const json_t *properties) {
    const char *key;
    json_t *value, *element;
    size_t index;
    json_object_foreach (values, key, value) {
        const json_t *property = find_property(properties, key), *mine = json_object_get(own, key);
        const json_t *source = mine ? mine : json_object_get(property, "default");
        fill_gaps(value, mine, json_object_get(property, "properties"));
        json_array_foreach (value, index, element)
            if (json_is_null(element) && json_array_get(source, index))
                json_array_set(value, index, json_array_get(source, index));
    }
}

static json_t *describe(const simulation_context *sim, item_kind kind) {
    byte_buffer text = {0};
    cairn_sink sink = buffer_sink(&text);
    bool written = kind <= ITEM_FORCE ? sim->view->physics->describe(&sink)
                                      : sim->tables.scenes->describe(&sink);
    return json_from_written(&text, written);
}

static json_t *values_for(const draft *plan, const json_t *description, item_kind kind,
                          const json_t *own) {
    json_t *values = json_deep_copy(plan->arguments);
    fill_gaps(values, own,
              kind == ITEM_CONSTRAINT ? properties_of_type(description, "constraints", own)
              : kind == ITEM_FORCE    ? properties_of_type(description, "forces", own)
                                      : json_object_get(description, item_key(kind)));
    return values;
}

/* Completes a shape that has no type from the part's own. False if that has no such keys. */
static bool complete_shape(json_t *values, const json_t *own) {
    json_t *shape = json_object_get(values, "shape"), *mine = json_object_get(own, "shape"), *value;
    const char *key;
    if (!json_is_object(shape) || json_object_get(shape, "type"))
        return true;
    json_object_foreach (shape, key, value)
        if (!json_object_get(mine, key))
            return false;
    json_object_update_missing(shape, mine);
    return true;
}

static void note_change(byte_buffer *changes, cairn_id id, json_t *values, json_t *own) {
    json_t *shape = json_object_get(values, "shape");
    if (!shape && !json_object_get(values, "position") && !json_object_get(values, "rotation"))
        return;
    json_t *merged = json_copy(own);
    json_object_update(merged, values);
    part_change change = {id, pose_from_json(merged), ONES};
    vector before = shape_size(json_object_get(own, "shape")), after = shape_size(shape);
    for (int axis = 0; axis < 3; axis++)
        if (before.at[axis] > 0 && after.at[axis] > 0)
            change.scale.at[axis] = after.at[axis] / before.at[axis];
    LIST_ADD(changes, change);
    json_decref(merged);
}

static void set_on_item(draft *plan, const json_t *description, item target, byte_buffer *changes) {
    json_t *own = context_inspect(plan->sim, target);
    json_t *values = values_for(plan, description, target.kind, own);
    if (target.kind == ITEM_PART && !complete_shape(values, own))
        json_object_del(values, "shape");
    if (own && json_object_get(values, "name")) {
        draft_rename(plan, target, text_of(own, "name"), text_of(values, "name"));
        json_object_del(values, "name");
    }
    if (own && json_object_size(values)) {
        if (target.kind == ITEM_PART)
            note_change(changes, target.id, values, own);
        draft_set(plan, target, json_incref(values));
    }
    json_decref(values);
    json_decref(own);
}

static void set_on_entity_of(draft *plan, const json_t *description, cairn_id part) {
    item entity = {ITEM_ENTITY, context_entity_of(plan->sim, part)};
    if (entity.id) {
        if (!selection_has(&plan->chosen, entity))
            set_on_item(plan, description, entity, NULL);
        return;
    }
    const char *name = plan->sim->view->physics->name(plan->sim->view->world, part);
    entity.id = draft_add(plan, ITEM_ENTITY,
                          json_pack("{so}", "part", name ? json_string(name) : id_to_json(part)));
    draft_set(plan, entity, values_for(plan, description, ITEM_ENTITY, NULL));
}

static bool plan_set(draft *plan, cairn_error *error) {
    item_kind kind = *(const item_kind *)plan->request;
    json_t *description = describe(plan->sim, kind);
    byte_buffer changes = {0};
    for (size_t index = 0; index < plan->chosen.count; index++) {
        item next = plan->chosen.items[index];
        if (next.kind == kind)
            set_on_item(plan, description, next, &changes);
        else if (next.kind == ITEM_PART && kind == ITEM_ENTITY)
            set_on_entity_of(plan, description, next.id);
    }
    carry_along(plan, &changes, true);
    buffer_release(&changes);
    json_decref(description);
    return plan->arguments || error_out_of_memory(error);
}

void document_set(document *self, item_kind kind, uint64_t gesture, json_t *values) {
    const char *first = json_object_iter_key(json_object_iter(values));
    char label[LABEL_SIZE];
    snprintf(label, sizeof label, "Set %s", first ? first : "nothing");
    document_plan(self, &(edit){plan_set, label, gesture, .request = &kind,
                                .request_size = sizeof kind, .arguments = values});
}
