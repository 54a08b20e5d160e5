/* The commands of cairn/scene.h. */
#ifndef SCENE_COMMANDS_H
#define SCENE_COMMANDS_H

#include "catalog.h"

#include <cairn/command.h>

/* As cairn_scenes.apply_command. After a failure, the catalog can only be released. */
bool commands_apply(catalog *version, const cairn_command *command,
                    const cairn_command_sink *inverse, const cairn_command_sink *effects,
                    cairn_error *error);

#endif
