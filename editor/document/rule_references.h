/* What a rule names, and so what it follows when things are renamed or copied. */
#ifndef EDITOR_DOCUMENT_RULE_REFERENCES_H
#define EDITOR_DOCUMENT_RULE_REFERENCES_H

#include "document/family.h"
#include "document/references.h"

/* What this key of a trigger or an action names; or ITEM_KIND_COUNT, if it is no reference. */
item_kind rule_reference_kind(const char *key);

/* Maps the references of an entity's rule. One that is dropped becomes a name that reaches nothing,
 * so the rule is marked. Leaving it out would turn "this part" into "any part". */
void rule_references_map(arena *memory, cairn_value *entity, reference_mapper *map, void *context);

/* Adds the rules that are about the members and nothing else: those whose parts, constraints and
 * forces would all be copied with them, or which name only entities among them. [the simulation's
 * thread] */
void rule_references_add_rules(family *members, const simulation_context *sim, arena *memory);

#endif
