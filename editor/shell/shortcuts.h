/* The user's own shortcuts, which the preferences keep and the list of actions shows. */
#ifndef EDITOR_SHELL_SHORTCUTS_H
#define EDITOR_SHELL_SHORTCUTS_H

#include "shell/actions.h"
#include "shell/preferences.h"

/* Call it whenever the list is built or `chosen` changes. The list borrows from `chosen`. */
void shortcuts_apply(action_list *actions, const preferences *chosen);
/* One on a file or a sample comes and goes, and so takes no shortcut. */
bool shortcuts_can_rebind(const action *offered);
/* An action other than `owner` that has the chord, or NULL. */
const action *shortcuts_rival(const action_list *actions, const action *owner, const char *chord);
/* One that shares any of the owner's chords, which `shared` then takes; or NULL. */
const action *shortcuts_conflict(const action_list *actions, const action *owner, phrase *shared);
/* Gives the chord to `owner`, with its others if `adds`, and takes it from every other action.
 * Apply them again afterwards. */
void shortcuts_assign(const action_list *actions, preferences *chosen, const action *owner,
                      const char *chord, bool adds);

request_handler shortcuts_dialog_open;

#endif
