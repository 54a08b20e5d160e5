/* What the menus, the palette and the panels ask of the shelf, of prefabs and of joints' looks. */
#ifndef EDITOR_SHELL_SHELF_ACTIONS_H
#define EDITOR_SHELL_SHELF_ACTIONS_H

#include "shell/request.h"

/* These two take the path of something on the shelf. A material goes on the selection, or with
 * nothing selected into the Place tool; a ready part goes into the Stamp tool. */
request_handler shelf_choose, shelf_ask_to_remove;
request_handler shelf_ask_name;

/* Each works on the prefab that the active item is in. */
request_handler prefab_take, prefab_select_source;
request_handler prefab_make, prefab_unlink;
/* Gives the Stamp tool the prefab whose source has this root. */
void prefab_take_source(shell *self, cairn_id root);

request_handler joints_show, joints_toggle_all;
bool joints_all_show(const shell *self, int number);

#endif
