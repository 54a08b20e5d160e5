#include "shell/shell.h"

#include "document/rule_references.h"
#include "panels/rule_targets.h"

#include <formats/list.h>
#include <formats/text.h>

/* Candidates */

/* A reference's type may ask for an entity with some component. */
static uint32_t component_wanted(const char *type) {
    return !strcmp(type, "text")     ? CAIRN_COMPONENT_TEXT
           : !strcmp(type, "camera") ? CAIRN_COMPONENT_CAMERA
           : !strcmp(type, "rule")   ? CAIRN_COMPONENT_RULE
                                     : 0;
}

/* A selected part stands for its entity, its constraints and its forces. */
static bool is_of_selection(const shell *self, item candidate, cairn_id part) {
    const selection *chosen = &self->document->selection;
    return selection_has(chosen, candidate) || selection_has(chosen, (item){ITEM_PART, part});
}

byte_buffer rule_candidates(shell *self, const cairn_value *property, size_t *selected) {
    const snapshot *moment = shell_snapshot(self);
    item_kind kind = rule_reference_kind(text_of(property, "name"));
    byte_buffer first = {.memory = shell_scratch(self)}, rest = first;
    if (kind == ITEM_ENTITY) {
        uint32_t wanted = component_wanted(text_of(property, "type"));
        byte_buffer entities = document_entities(self->document);
        FOR_EACH_IN (cairn_entity_info, entity, &entities) {
            item next = {kind, entity->id};
            if ((entity->components & wanted) == wanted)
                LIST_ADD(is_of_selection(self, next, entity->part) ? &first : &rest, next);
        }
    } else {
        FOR_EACH_OF (entry, moment->catalog->entries[kind], moment->catalog->counts[kind]) {
            item next = {kind, entry->id};
            const cairn_constraint_state *joint =
                kind == ITEM_CONSTRAINT ? snapshot_constraint(moment, entry->id) : NULL;
            if (!is_grab_name(entry->name))
                LIST_ADD(is_of_selection(self, next, joint ? joint->b : entry->part) ? &first
                                                                                     : &rest,
                         next);
        }
    }
    *selected = LIST_COUNT(&first, item);
    buffer_append(&first, rest.data, rest.size);
    return first;
}

item rule_target(const shell *self, const cairn_value *clause, const char *key) {
    const snapshot *moment = shell_snapshot(self);
    const cairn_value *reference = value_get(clause, key);
    const char *name = value_text(reference);
    item found = {rule_reference_kind(key), value_id(reference)};
    if (name && found.kind == ITEM_ENTITY)
        found.id = self->tables.scenes->find(moment->scene, CAIRN_ENTITY, name);
    else if (name)
        FOR_EACH_OF (entry, moment->catalog->entries[found.kind],
                     moment->catalog->counts[found.kind])
            if (entry->name && !strcmp(entry->name, name))
                found.id = entry->id;
    return found;
}

/* What can be driven */

static void add_numbers(arena *memory, cairn_value *found, const cairn_value *properties,
                        const char *prefix) {
    FOR_EACH_VALUE (property, properties) {
        phrase path = phrase_of("%s%s", prefix, text_of(property, "name"));
        if (value_is_true(value_get(property, "internal")))
            continue;
        if (!strcmp(text_of(property, "type"), "number"))
            value_add(memory, found, arena_copy(memory, text_bytes(path.text)), *property);
        add_numbers(memory, found, value_get(property, "properties"),
                    phrase_of("%s.", path.text).text);
    }
}

static cairn_value drivable_in(const shell *self, item target) {
    const cairn_value *types = value_get(shell_snapshot(self)->description,
                                         target.kind == ITEM_FORCE ? "forces" : "constraints");
    cairn_value found = EMPTY_RECORD;
    add_numbers(shell_scratch(self), &found,
                value_get(value_get(types, panels_item_type(self, target)), "properties"), "");
    return found;
}

cairn_value rule_drivable(const shell *self, const cairn_value *clause) {
    return drivable_in(
        self, rule_target(self, clause, value_find(clause, "force") ? "force" : "constraint"));
}

typedef struct usual_drive {
    const char *path;
    double value;
    bool moves; /* it is a motor of some sort, and not a setting */
} usual_drive;

/* The first of these that can be driven, or NULL. */
static const usual_drive *find_usual_drive(const cairn_value *drivable) {
    static const usual_drive usual[] = {{"motor.speed", 2, true}, {"winch", -0.5, true},
                                        {"speed", 2, true},       {"throttle", 1, true},
                                        {"control", 1, true},     {"length", 1, false},
                                        {"strength", 1, false}};
    FOR_EACH_OF (next, usual, COUNT_OF(usual))
        if (value_get(drivable, next->path))
            return next;
    return NULL;
}

/* A clause keeps its property if its new target has that too. */
static void choose_property(const shell *self, cairn_value *clause) {
    cairn_value drivable = rule_drivable(self, clause);
    const usual_drive *usual = find_usual_drive(&drivable);
    if (!usual || value_get(&drivable, text_of(clause, "property")))
        return;
    value_set(shell_scratch(self), clause, "property", VALUE_TEXT(usual->path));
    value_set(shell_scratch(self), clause, "value", VALUE_NUMBER(usual->value));
}

/* Targets */

/* A clause names exactly one of the references that have no default. */
static bool is_target(const cairn_value *property) {
    return rule_reference_kind(text_of(property, "name")) != ITEM_KIND_COUNT &&
           !value_get(property, "default");
}

static cairn_value reference_to(const shell *self, item named) {
    cairn_entity_info entity;
    if (named.kind != ITEM_ENTITY)
        return panels_reference(self, named);
    return self->tables.scenes->read_entity(shell_snapshot(self)->scene, named.id, &entity) &&
                   entity.name
               ? VALUE_TEXT(entity.name)
               : VALUE_INTEGER(named.id);
}

void rule_set_target(shell *self, const cairn_value *kind, cairn_value *clause, const char *key,
                     item target) {
    const cairn_value *properties = value_get(kind, "properties");
    bool replaces_others = is_target(find_property(properties, key));
    FOR_EACH_VALUE (property, properties)
        if (replaces_others && is_target(property))
            value_remove(shell_scratch(self), clause, text_of(property, "name"));
    value_set(shell_scratch(self), clause, key, reference_to(self, target));
    if (find_property(properties, "property"))
        choose_property(self, clause);
}

static bool is_sensor(const snapshot *moment, cairn_id id) {
    const cairn_part_state *part = snapshot_part(moment, id);
    return part && part->flags & CAIRN_PART_SENSOR;
}

typedef enum fitness { UNFIT, PASSABLE, FIT } fitness;

static fitness fitness_of(const shell *self, const cairn_value *kind, const cairn_value *property,
                          item candidate) {
    const snapshot *moment = shell_snapshot(self);
    if (candidate.kind == ITEM_PART) {
        const cairn_part_state *part = snapshot_part(moment, candidate.id);
        return !part || part->flags & CAIRN_PART_SENSOR ? UNFIT
               : part->flags & CAIRN_PART_STATIC        ? PASSABLE
                                                        : FIT;
    }
    if (find_property(value_get(kind, "properties"), "property")) {
        cairn_value drivable = drivable_in(self, candidate);
        const usual_drive *usual = find_usual_drive(&drivable);
        return !usual ? UNFIT : usual->moves ? FIT : PASSABLE;
    }
    if (strcmp(text_of(property, "type"), "joint") != 0)
        return FIT;
    const cairn_constraint_state *joint = snapshot_constraint(moment, candidate.id);
    return joint && joint->flags & CAIRN_CONSTRAINT_HAS_COORDINATE ? FIT : UNFIT;
}

/* How likely an item is to be meant; zero if it is never a default. What is selected comes first,
 * but a sensor that exists comes before a part that would have to be made one. */
static int likelihood(const shell *self, const cairn_value *kind, const cairn_value *property,
                      item candidate, bool is_selected) {
    int chosen = is_selected + item_equals(candidate, self->document->selection.active);
    if (!strcmp(text_of(property, "name"), "sensor"))
        return chosen + 3 * is_sensor(shell_snapshot(self), candidate.id);
    fitness fit = fitness_of(self, kind, property, candidate);
    return fit == UNFIT ? 0 : FIT * chosen + (int)fit;
}

/* Of items that are as likely, the newest is taken. */
static void choose_target(shell *self, const cairn_value *kind, bool has_cause,
                          cairn_value *clause) {
    const char *best_key = NULL;
    item best = {0};
    int highest = 1;
    FOR_EACH_VALUE (property, value_get(kind, "properties")) {
        if (!is_target(property) && (has_cause || strcmp(text_of(property, "default"), "it") != 0))
            continue;
        size_t selected;
        const char *key = text_of(property, "name");
        byte_buffer candidates = rule_candidates(self, property, &selected);
        for (size_t i = 0; i < LIST_COUNT(&candidates, item); i++) {
            item next = LIST_ITEMS(&candidates, item)[i];
            int score = likelihood(self, kind, property, next, i < selected);
            if (score > highest || (score == highest && next.id > best.id)) {
                best_key = key;
                best = next;
                highest = score;
            }
        }
    }
    if (best_key)
        rule_set_target(self, kind, clause, best_key, best);
}

static const char *free_key(const shell *self) {
    static const char *const keys[] = {"w", "s", "a", "d", "e", "q", "r", "x", "c", "v"};
    FOR_EACH_OF (key, keys, COUNT_OF(keys))
        if (!self->tables.scenes->key_is_bound(shell_snapshot(self)->scene, *key))
            return *key;
    return keys[0];
}

cairn_value rule_new_clause(shell *self, const cairn_value *kind, bool has_cause) {
    cairn_value clause =
        RECORD_OF(shell_scratch(self), {"type", VALUE_TEXT(text_of(kind, "type"))});
    if (find_property(value_get(kind, "properties"), "key"))
        value_set(shell_scratch(self), &clause, "key", VALUE_TEXT(free_key(self)));
    choose_target(self, kind, has_cause, &clause);
    return clause;
}
