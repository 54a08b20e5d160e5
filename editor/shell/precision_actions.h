/* The handlers of the actions that lock, hide, align and isolate, and of the views that measure. */
#ifndef EDITOR_SHELL_PRECISION_ACTIONS_H
#define EDITOR_SHELL_PRECISION_ACTIONS_H

#include "document/marks.h"
#include "shell/request.h"
#include "tools/align.h"

/* The number is a mark_kind. The first takes the mark off a selection that all has it, and gives
 * it to any other. */
request_handler edit_toggle_mark, edit_clear_marks;
bool edit_has_mark(const shell *self, int kind);

request_handler view_toggle_isolation, view_toggle_orthographic;
bool view_is_isolated(const shell *self, int number);
bool view_is_orthographic(const shell *self, int number);

#define ALIGN_NUMBER(kind, axis) (3 * (kind) + (axis))
request_handler edit_align;

/* The first ends the trails of the selected parts if any has one, and else starts them. */
request_handler view_toggle_trail, view_clear_trails;
bool view_has_trail(const shell *self, int number);
/* The number is a load_measure. */
request_handler view_toggle_loads;
bool view_has_loads(const shell *self, int measure);

#endif
