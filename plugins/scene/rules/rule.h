/* A rule is one trigger and a list of actions. Each of those is a clause, and each kind of clause
 * is one entry in the table of triggers.c or of actions.c. */
#ifndef SCENE_RULE_H
#define SCENE_RULE_H

#include "section/components.h"

#include <formats/error.h>

enum { MOST_ACTIONS = 64 /* of one rule */ };

/* Every kind of clause keeps its keys here, in those members that it has a use for. */
typedef struct clause {
    const struct clause_kind *kind;
    reference part, other_part, constraint, force, entity;
    const char *key, *property, *counter, *text;
    double value, rest, seconds, vector[3];
    float color[4];
    uint32_t choice, player, keep;
    bool has_player;
} clause;

typedef struct rule_component {
    clause when;
    component_list actions; /* of clause */
    bool once, enabled;
} rule_component;

struct rule_run;

typedef struct clause_kind {
    const char *type;     /* in world text */
    const char *title;    /* in a menu */
    const char *sentence; /* {key} stands for a property */
    const property *const *properties;
    /* What is wrong with a clause whose references are all there, or NULL. Optional. */
    const char *(*find_problem)(const struct rule_run *run, const clause *self);

    /* A trigger has one of these, or else listens for a key. */
    bool (*poll)(struct rule_run *run, const clause *self); /* whether it fires before this step */
    /* Whether an event of the type `event` fires it. It may name the part that set it off. If the
     * clause has an `other_part` or a `constraint`, it is asked only of events about that. */
    bool (*hear)(const struct rule_run *run, const clause *self, const cairn_event *event,
                 cairn_id *part);

    /* An action has this. */
    bool (*act)(struct rule_run *run, const clause *self, cairn_error *error);

    cairn_event_type event; /* of a trigger that hears */
    bool needs_original;    /* an action must know its part as that was when the rule started */
} clause_kind;

/* Each ends with an entry that has no type. */
extern const clause_kind trigger_kinds[], action_kinds[];

/* Entries for the PROPERTIES of a clause_kind. A reference that may be left out has a
 * `shown_default`, which says what it then means. Of the others, a clause needs exactly one. */
#define CLAUSE_ROW(key, kind, member, ...) \
    (&(const property){CAIRN_PROPERTY(key, kind, clause, member), __VA_ARGS__})
#define CLAUSE_REFERENCE(key, member, kind, ...)                                       \
    (&(const property){                                                                \
        CAIRN_PROPERTY_AS(key, PROPERTY_REFERENCE, clause, member, CAIRN_SCALAR_BYTE), \
        .shown_as = (kind), __VA_ARGS__})
#define CLAUSE_TEXT(member, ...) \
    CLAUSE_ROW(#member, TEXT, member, .check = clause_check_text, __VA_ARGS__)
#define COUNTER_ROW                                                               \
    CLAUSE_TEXT(counter, .shown_as = "counter", .shown_default = DEFAULT_COUNTER, \
                .help = "Any name. {player} in it stands for the player whose key it was.")

#define THE_CAUSE "it" /* the default of a part that is the one which set the rule off */
#define DEFAULT_COUNTER "score"
#define LONGEST_TIME 1e9   /* s: over thirty years */
#define LARGEST_COUNT 1e15 /* a double still counts by ones */

static inline bool clause_check_text(const property *row, const void *self, cairn_error *error) {
    return strlen(property_text(row, self)) <= LONGEST_TEXT ||
           error_set(error, "longer than the limit of %d bytes", LONGEST_TEXT);
}

static inline const clause *rule_action(const rule_component *rule, size_t index) {
    return (const clause *)rule->actions.items + index;
}

/* Whether an action names a constraint or a force, as a binding does. Accepts NULL. */
static inline bool rule_works_a_machine(const rule_component *rule) {
    for (size_t i = 0; rule && i < rule->actions.count; i++)
        if (is_given(rule_action(rule, i)->constraint) || is_given(rule_action(rule, i)->force))
            return true;
    return false;
}

#endif
