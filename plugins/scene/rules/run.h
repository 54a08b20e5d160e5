/* What a clause works with: its world, its rule's state, and the firing that it is part of. */
#ifndef SCENE_RULES_RUN_H
#define SCENE_RULES_RUN_H

#include "memory.h"
#include "rule.h"
#include "section/scene.h"

typedef struct rule_run {
    cairn_rules *rules; /* NULL while a rule is only checked */
    const cairn_script_world *world;
    const catalog *version; /* the scene as it stands, with what actions have done to it */
    double time;            /* s */
    double step_seconds;
    rule_state *state; /* for a trigger */
    firing fired;      /* for an action */
    arena scratch;
} rule_run;

/* Whether a moment has come: it is nearer to this step's start than to the next one's. */
static inline bool run_is_due(const rule_run *run, double time) {
    return time < run->time + run->step_seconds / 2;
}

/* Each gives zero, or NULL, for a reference that is left out or reaches nothing. */
cairn_id run_find(const rule_run *run, cairn_kind kind, reference target);
const entity *run_find_entity(const rule_run *run, reference target);
/* The entity that paints a part, or NULL. */
const entity *run_entity_of_part(const rule_run *run, cairn_id part);

/* These two also fill in the state. They are false if the target is not there. */
bool run_read_part(const rule_run *run, reference target, cairn_part_state *state);
bool run_read_constraint(const rule_run *run, reference target, cairn_constraint_state *state);

/* Fails, and says which, if one of a clause's references is missing or reaches nothing. */
bool run_check_references(const rule_run *run, const clause *self, cairn_error *problem);

bool run_apply(const rule_run *run, const cairn_command *command, cairn_error *error);
/* Merges `values` into one component of an entity. */
bool run_set_component(rule_run *run, const entity *target, const char *component,
                       cairn_value values, cairn_error *error);

/* The text, with the firing's player in place of {player} and a counter's value in place of its
 * name in braces. It lies in the run's scratch memory. */
const char *run_expand(rule_run *run, const char *text);

/* The name of a clause's counter, for the firing's player. */
static inline const char *run_counter_name(rule_run *run, const clause *self) {
    return self->counter ? run_expand(run, self->counter) : DEFAULT_COUNTER;
}

#endif
