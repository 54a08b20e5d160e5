/* The rows that prefabs and joints' looks add to the Properties panel. */
#ifndef EDITOR_PANELS_SHELF_ROWS_H
#define EDITOR_PANELS_SHELF_ROWS_H

#include "runner/item.h"
#include "shell/request.h"

/* Draws nothing for an item that is in no prefab. */
void prefab_row_draw(shell *self, item active);
void joint_look_draw(shell *self, const cairn_constraint_state *joint);

#endif
