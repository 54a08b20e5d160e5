/* Finding out why a rule cannot work, before it runs. */
#ifndef SCENE_RULES_CHECK_H
#define SCENE_RULES_CHECK_H

#include "section/catalog.h"

/* As cairn_rule_engine.check. An entity with no rule passes. */
bool rule_check(const catalog *version, const entity *owner, const cairn_physics *physics,
                cairn_world *world, cairn_error *problem);

/* Whether a rule listens for the key, whether or not it is enabled. */
bool rule_wants_key(const entity *owner, const char *key);
bool rules_want_key(const catalog *version, const char *key);

#endif
