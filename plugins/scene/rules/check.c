#include "check.h"

#include "run.h"
#include "section/keys.h"

#include <formats/error.h>

static bool check_clause(const rule_run *run, const clause *self, cairn_error *problem) {
    if (!run_check_references(run, self, problem))
        return false;
    const char *found = self->kind->find_problem ? self->kind->find_problem(run, self) : NULL;
    return !found || error_set(problem, "%s", found);
}

static const property *part_row_of(const clause *self) {
    return properties_find(self->kind->properties, "part", NULL);
}

/* A trigger that has a part gives the actions an "it". So does an action that must name one, which
 * is to spawn a copy of it. */
static bool check_cause(const rule_component *rule, cairn_error *problem) {
    bool has_cause = part_row_of(&rule->when);
    for (size_t i = 0; i < rule->actions.count && !has_cause; i++) {
        const property *row = part_row_of(rule_action(rule, i));
        has_cause = row && !row->shown_default;
        if (row && !has_cause && !is_given(rule_action(rule, i)->part))
            return error_set(problem, "no part sets it off, so \"" THE_CAUSE "\" is nothing");
    }
    return true;
}

bool rule_check(const catalog *version, const entity *owner, const cairn_physics *physics,
                cairn_world *world, cairn_error *problem) {
    const rule_component *rule = owner->values.rule;
    const cairn_script_world lent = {.size = sizeof lent, .physics = physics, .world = world};
    const rule_run run = {.world = &lent, .version = version};
    bool is_sound = !rule || check_clause(&run, &rule->when, problem);
    for (size_t i = 0; is_sound && rule && i < rule->actions.count; i++)
        is_sound = check_clause(&run, rule_action(rule, i), problem);
    return is_sound && (!rule || check_cause(rule, problem));
}

bool rule_wants_key(const entity *owner, const char *key) {
    const char *wanted = owner->values.rule->when.key;
    return wanted && !keys_compare(wanted, key);
}

bool rules_want_key(const catalog *version, const char *key) {
    FOR_EACH_INDEXED (entity, owner, version, ENTITIES_BY_COMPONENT, CAIRN_COMPONENT_RULE)
        if (rule_wants_key(owner, key))
            return true;
    return false;
}
