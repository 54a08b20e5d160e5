/* Adding, changing and removing a rule. A part that a new trigger names as its sensor becomes one,
 * in the same step to undo. Each copies its values. */
#ifndef EDITOR_DOCUMENT_RULE_EDITS_H
#define EDITOR_DOCUMENT_RULE_EDITS_H

#include "document/document.h"

/* On an entity of its own, with no actions yet. */
void document_add_rule(document *self, cairn_value trigger);
/* `changes` are merged into the entity's rule. */
void document_change_rule(document *self, cairn_id entity, uint64_t gesture, cairn_value changes);
/* An entity that is more than a rule stays. */
void document_remove_rule(document *self, cairn_id entity);

#endif
