/* The rules of an application, which run while its scene has any. */
#ifndef HOST_SIMULATION_RULES_H
#define HOST_SIMULATION_RULES_H

#include "simulation/application.h"

/* Opens them from their section once the scene has a rule, and drops both once it has none. */
bool rules_follow_scene(application *app, cairn_error *error);

/* `saved` is the content of their section. */
bool rules_open(const application *app, cairn_bytes saved, cairn_rules **rules, cairn_error *error);
/* Closes the old ones. `rules` may be NULL. */
void rules_replace(application *app, cairn_rules *rules);

/* Tells them of each key in a command that has been applied. */
void rules_note_keys(const application *app, const cairn_command *command);

#endif
