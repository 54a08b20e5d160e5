/* The table of cairn/rules.h. */
#ifndef SCENE_RULES_ENGINE_H
#define SCENE_RULES_ENGINE_H

#include <cairn/rules.h>

extern const cairn_rule_engine rule_engine;

#endif
