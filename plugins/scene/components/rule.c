/* "When this, do that". The files of rules/ carry it out. */
#include "rules/rule.h"

#include <formats/error.h>
#include <formats/hint.h>
#include <formats/text.h>

#define OWNER rule_component

/* A clause's keys depend on its type, so a command replaces it whole and never merges it. */
enum { PROPERTY_TRIGGER = PROPERTY_COMPONENT_LIST + 1, PROPERTY_ACTIONS };

static const property *const properties[] = {
    &(const property){CAIRN_PROPERTY_AS("when", PROPERTY_TRIGGER, OWNER, when, CAIRN_SCALAR_BYTE),
                      .shown_as = "trigger", .flags = CAIRN_PROPERTY_REQUIRED},
    &(const property){CAIRN_PROPERTY_AS("do", PROPERTY_ACTIONS, OWNER, actions, CAIRN_SCALAR_BYTE),
                      .shown_as = "actions"},
    ROW(BOOLEAN, once, .help = "It fires only the first time."),
    ROW(BOOLEAN, enabled, .standard = {1}, .help = "A rule that is switched on again starts anew."),
    NULL};

static const clause_kind *find_kind(const clause_kind *kinds, const cairn_value *record,
                                    cairn_error *error) {
    word_hint hint = {.given = value_text(value_get(record, "type"))};
    if (!hint.given) {
        error_set(error, "expected an object with a \"type\", such as \"%s\"", kinds->type);
        return NULL;
    }
    for (const clause_kind *kind = kinds; kind->type; kind++) {
        if (text_is_same(kind->type, hint.given))
            return kind;
        hint_offer(&hint, kind->type);
    }
    hint_refuse(&hint, "type", error);
    return NULL;
}

static bool read_clause(arena *memory, const clause_kind *kinds, const cairn_value *record,
                        clause *result, cairn_error *error) {
    *result = (clause){.kind = find_kind(kinds, record, error)};
    if (!result->kind)
        return false;
    cairn_value keys = *record;
    value_remove(memory, &keys, "type");
    return memory->failed ? error_out_of_memory(error)
                          : properties_read(memory, result->kind->properties, &keys, result, error);
}

static bool read_actions(arena *memory, const cairn_value *list, component_list *actions,
                         cairn_error *error) {
    if (list->type != CAIRN_VALUE_LIST)
        return value_refuse(list, "a list of actions", error);
    if (list->count > MOST_ACTIONS)
        return error_set(error, "past the limit of %d actions", MOST_ACTIONS);
    clause *items = arena_allocate(memory, list->count * sizeof *items);
    if (!items)
        return error_out_of_memory(error);
    *actions = (component_list){items, list->count};
    for (size_t i = 0; i < list->count; i++)
        if (!read_clause(memory, action_kinds, &list->items[i], &items[i], error))
            return error_prefix(error, "item %zu", i);
    return true;
}

static bool read_clauses(void *memory, const property *key, const cairn_value *value, void *rule,
                         cairn_error *error) {
    void *member = property_member(key, rule);
    return key->type == PROPERTY_TRIGGER ? read_clause(memory, trigger_kinds, value, member, error)
                                         : read_actions(memory, value, member, error);
}

/* It is internal so that an editor's forms pass over it: cairn_rule_engine describes it. */
const component_type rule_type = {
    .key = {CAIRN_PROPERTY_AS("rule", PROPERTY_COMPONENT, entity_values, rule, CAIRN_SCALAR_BYTE),
            .shown_as = "object", .members = properties, .flags = CAIRN_PROPERTY_INTERNAL,
            .help = "When this, do that."},
    .size = sizeof(OWNER),
    .flag = CAIRN_COMPONENT_RULE,
    .read_custom = read_clauses};
