/* Setting values on the selection, and renaming. */
#include "document/carry.h"
#include "document/family.h"
#include "document/groups.h"
#include "document/mass.h"
#include "document/paint.h"
#include "document/references.h"
#include "document/shapes.h"
#include "document/support.h"

#include <formats/error.h>
#include <formats/list.h>
#include <formats/text.h>
#include <stdio.h>

/* Renaming */

typedef struct renaming {
    item target;
    const char *old_name, *new_name;
} renaming;

static cairn_value follow_renaming(void *context, item_kind kind, const cairn_value *target) {
    const renaming *change = context;
    if (kind != change->target.kind || !value_text(target) ||
        strcmp(value_text(target), change->old_name) != 0)
        return *target;
    return *change->new_name ? VALUE_TEXT(change->new_name) : VALUE_INTEGER(change->target.id);
}

/* Sets those of an entity's members that the renaming changes. */
static void follow_in_entity(draft *plan, cairn_id id, renaming *change, const cairn_value *names) {
    const cairn_value *before = draft_inspect(plan, (item){ITEM_ENTITY, id});
    cairn_value after = value_or(before, EMPTY_RECORD);
    references_map(plan->memory, &after, follow_renaming, change);
    references_rename_in_scripts(plan->memory, &after, names);
    FOR_EACH_VALUE (member, before)
        if (value_equal(member, value_get(&after, member->key)))
            value_remove(plan->memory, &after, member->key);
    if (after.count)
        draft_set(plan, (item){ITEM_ENTITY, id}, after);
}

static void draft_rename(draft *plan, item target, const char *old_name, const char *new_name) {
    if (!strcmp(old_name, new_name))
        return;
    draft_set(plan, target,
              RECORD_OF(plan->memory, {"name", *new_name ? VALUE_TEXT(new_name) : VALUE_NULL}));
    if (!*old_name)
        return;
    renaming change = {target, old_name, new_name};
    cairn_value names[ITEM_KIND_COUNT] = {0};
    if (*new_name)
        names[target.kind] = RECORD_OF(plan->memory, {old_name, VALUE_TEXT(new_name)});
    byte_buffer entities = world_entities(plan->sim, plan->memory);
    FOR_EACH_IN (cairn_entity_info, entity, &entities) {
        bool may_refer =
            target.kind == ITEM_RESOURCE ||
            entity->components & (CAIRN_COMPONENT_SCRIPTS | CAIRN_COMPONENT_BINDINGS) ||
            entity->components & CAIRN_COMPONENT_RULE ||
            entity->components & (CAIRN_COMPONENT_CONSTRAINT | CAIRN_COMPONENT_FOLLOWS) ||
            target.id == (target.kind == ITEM_ENTITY ? entity->parent : entity->part);
        if (may_refer)
            follow_in_entity(plan, entity->id, &change, names);
    }
}

static bool plan_rename(draft *plan, cairn_error *error) {
    item target = *(const item *)plan->request;
    const cairn_value *object = draft_inspect(plan, target);
    if (!object)
        return error_set(error, "the %s is no longer there", item_key(target.kind));
    const char *name = value_text(plan->arguments);
    if (!text_is_utf8(text_bytes(name)))
        return error_set(error, "a name must be UTF-8");
    draft_rename(plan, target, text_of(object, "name"), name);
    return true;
}

void document_rename(document *self, item target, const char *name) {
    document_plan(self,
                  &(edit){plan_rename, "Rename", .request = &target, .request_size = sizeof target,
                          .arguments = VALUE_TEXT(name ? name : "")});
}

/* Values for several items at once */

static const cairn_value *properties_of_type(const cairn_value *description, const char *table,
                                             const cairn_value *object) {
    return value_get(value_get(value_get(description, table), text_of(object, "type")),
                     "properties");
}

/* Whether a list anywhere within has a null. */
static bool has_gaps(const cairn_value *value) {
    FOR_EACH_VALUE (inner, value)
        if (has_gaps(inner) || (value->type == CAIRN_VALUE_LIST && inner->type == CAIRN_VALUE_NULL))
            return true;
    return false;
}

/* Puts the item's own element, or else the default's, where a list has a null. */
static void fill_gaps(arena *memory, cairn_value *values, const cairn_value *own,
                      const cairn_value *properties) {
    EDIT_EACH_VALUE (member, memory, values) {
        const cairn_value *property = find_property(properties, member->key);
        const cairn_value *mine = value_get(own, member->key);
        const cairn_value *source = mine ? mine : value_get(property, "default");
        if (member->type == CAIRN_VALUE_RECORD) {
            fill_gaps(memory, member, mine, value_get(property, "properties"));
            continue;
        }
        EDIT_EACH_VALUE (element, memory, member)
            if (element->type == CAIRN_VALUE_NULL)
                *element =
                    value_or(value_at(source, (size_t)(element - member->items)), VALUE_NULL);
    }
}

/* `description` is NULL if the values have no gaps. */
static cairn_value values_for(const draft *plan, const cairn_value *description, item_kind kind,
                              const cairn_value *own) {
    cairn_value values = *plan->arguments;
    if (description)
        fill_gaps(plan->memory, &values, own,
                  kind == ITEM_CONSTRAINT ? properties_of_type(description, "constraints", own)
                  : kind == ITEM_FORCE    ? properties_of_type(description, "forces", own)
                                          : value_get(description, item_key(kind)));
    return values;
}

/* Completes a shape that has no type from the part's own, or drops it if that has no such keys. */
static void complete_shape(arena *memory, cairn_value *values, const cairn_value *own) {
    const cairn_value *shape = value_get(values, "shape");
    if (!value_is(shape, CAIRN_VALUE_RECORD) || value_get(shape, "type"))
        return;
    cairn_value whole = value_or(value_get(own, "shape"), EMPTY_RECORD);
    uint32_t known = whole.count;
    value_merge(memory, &whole, *shape);
    bool fits = whole.count == known;
    if (value_get(shape, "points")) /* a hull's faces are found again */
        value_remove(memory, &whole, "triangles");
    if (fits)
        value_set(memory, values, "shape", whole);
    else
        value_remove(memory, values, "shape");
}

/* A solid's pieces are of one stuff, and so take every value but those of the body as a whole. Its
 * mass cannot come from a density, since its own shape is only its first piece. */
static void share_with_pieces(draft *plan, cairn_id part, cairn_value *values) {
    static const char *const of_the_whole[] = {
        "name",     "shape",          "position",        "rotation",
        "velocity", "spin",           "target_position", "target_rotation",
        "mass",     "centre_of_mass", "inertia",         "inertia_rotation"};
    byte_buffer pieces = world_pieces(plan->sim, plan->memory, part);
    if (!pieces.size)
        return;
    if (value_find(values, "density"))
        host_log(plan->sim->tables.host, CAIRN_LOG_WARNING,
                 "A part in pieces takes a mass, and not a density");
    value_remove(plan->memory, values, "density");
    if (!value_find(values, "mass"))
        value_remove(plan->memory, values, "mass");
    cairn_value shared = *values;
    FOR_EACH_OF (key, of_the_whole, COUNT_OF(of_the_whole))
        value_remove(plan->memory, &shared, *key);
    FOR_EACH_IN (cairn_id, piece, &pieces)
        if (shared.count)
            draft_set(plan, (item){ITEM_PART, *piece}, shared);
}

static void set_on_item(draft *plan, const cairn_value *description, item target,
                        byte_buffer *changes) {
    const cairn_value *own = draft_inspect(plan, target);
    cairn_value values = values_for(plan, description, target.kind, own);
    if (!own)
        return;
    if (target.kind == ITEM_PART) {
        complete_shape(plan->memory, &values, own);
        mass_follow_change(plan->memory, own, &values);
        support_follow_shape(plan, target.id, own, &values);
        support_follow_sensor(plan, target.id, &values);
        share_with_pieces(plan, target.id, &values);
    } else if (target.kind == ITEM_ENTITY) {
        groups_carry_parts(plan, target.id, own, &values, changes);
        paint_keep_look(plan, target.id,
                        context_resolve(plan->sim, ITEM_PART, value_get(own, "part")), &values);
    }
    if (value_get(&values, "name")) {
        draft_rename(plan, target, text_of(own, "name"), text_of(&values, "name"));
        value_remove(plan->memory, &values, "name");
    }
    if (values.count && target.kind == ITEM_PART)
        carry_note_change(plan->memory, changes, target.id, &values, own);
    if (values.count)
        draft_set(plan, target, values);
}

static void set_on_entity_of(draft *plan, const cairn_value *description, cairn_id part) {
    item entity = {ITEM_ENTITY, context_entity_of(plan->sim, part)};
    if (entity.id) {
        if (!selection_has(&plan->chosen, entity))
            set_on_item(plan, description, entity, NULL);
        return;
    }
    const char *name = plan->sim->view->physics->name(plan->sim->view->world, part);
    entity.id =
        draft_add(plan, ITEM_ENTITY,
                  RECORD_OF(plan->memory, {"part", name ? VALUE_TEXT(name) : VALUE_INTEGER(part)}));
    cairn_value values = values_for(plan, description, ITEM_ENTITY, NULL);
    paint_keep_look(plan, 0, part, &values);
    draft_set(plan, entity, values);
}

static bool plan_set(draft *plan, cairn_error *error) {
    item_kind kind = *(const item_kind *)plan->request;
    const simulation_context *sim = plan->sim;
    const cairn_value *description = NULL;
    if (has_gaps(plan->arguments))
        description =
            read_description(plan->memory, kind <= ITEM_FORCE ? sim->view->physics->describe
                                                              : sim->tables.scenes->describe);
    byte_buffer changes = {.memory = plan->memory};
    FOR_EACH (next, plan->chosen) {
        if (next->kind == kind)
            set_on_item(plan, description, *next, &changes);
        else if (next->kind == ITEM_PART && kind == ITEM_ENTITY)
            set_on_entity_of(plan, description, next->id);
    }
    carry_along(plan, &changes, true);
    (void)error;
    return true;
}

void document_set(document *self, item_kind kind, uint64_t gesture, cairn_value values) {
    char label[LABEL_SIZE];
    snprintf(label, sizeof label, "Set %s", values.count ? values.items->key : "nothing");
    for (char *gap = label; (gap = strchr(gap, '_'));)
        *gap = ' ';
    document_plan(self, &(edit){plan_set, label, gesture, .request = &kind,
                                .request_size = sizeof kind, .arguments = values});
}
