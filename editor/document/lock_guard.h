/* The check that keeps edits off what is locked. */
#ifndef EDITOR_DOCUMENT_LOCK_GUARD_H
#define EDITOR_DOCUMENT_LOCK_GUARD_H

#include "runner/context.h"

/* Refuses a command that would move, reshape or remove something locked. Every edit passes through
 * here, so no tool has to remember locks. [the simulation's thread] */
bool locks_allow(const simulation_context *sim, const cairn_command *command, cairn_error *error);

#endif
