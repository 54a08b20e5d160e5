/* What a rule may name, and what a new trigger or action names at first. */
#ifndef EDITOR_PANELS_RULE_TARGETS_H
#define EDITOR_PANELS_RULE_TARGETS_H

#include "panels/items.h"

/* A clause is a trigger or an action. Its `kind` is as cairn_rule_engine.describe gives it. */

/* The items that one of its references can take: those of the selection, and then the rest. They
 * lie in the shell's scratch memory. `selected` takes how many are of the selection. */
byte_buffer rule_candidates(shell *self, const cairn_value *property, size_t *selected);
/* What a clause's reference reaches; its id is zero if that is nothing. */
item rule_target(const shell *self, const cairn_value *clause, const char *key);

/* The numbers that a clause can drive in its target: a record of descriptions, by their paths. */
cairn_value rule_drivable(const shell *self, const cairn_value *clause);

/* Has the reference `key` name an item, in place of the clause's other target if it has one. */
void rule_set_target(shell *self, const cairn_value *kind, cairn_value *clause, const char *key,
                     item target);
/* With the likeliest targets, and a key that is free. An action is about "it", the part that set
 * its rule off, if the rule `has_cause`. */
cairn_value rule_new_clause(shell *self, const cairn_value *kind, bool has_cause);

#endif
