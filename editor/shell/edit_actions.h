/* What the Edit, Add, Tools and Run menus do. Comments give the request's number. */
#ifndef EDITOR_SHELL_EDIT_ACTIONS_H
#define EDITOR_SHELL_EDIT_ACTIONS_H

#include "document/stopping.h"
#include "shell/request.h"

typedef enum edit_verb {
    EDIT_UNDO,
    EDIT_REDO,
    EDIT_CUT,
    EDIT_COPY,
    EDIT_DUPLICATE,
    EDIT_DELETE,
    EDIT_ATTACH,
    EDIT_DETACH,
    EDIT_UNGROUP,
    EDIT_SELECT_ALL,
    EDIT_SELECT_MACHINE,
    EDIT_SELECT_NOTHING
} edit_verb;

typedef enum entity_recipe { ADD_LIGHT, ADD_CAMERA, ADD_EMITTER } entity_recipe;

request_handler edit_run;        /* an edit_verb */
request_handler edit_mirror;     /* a world axis */
request_handler edit_add_entity; /* an entity_recipe */
request_handler edit_paste, edit_group;

request_handler tool_choose;        /* a tool */
request_handler tool_choose_making; /* a tool, plus toolbox_count() times its first option */
bool tool_is_current(const shell *self, int tool);

request_handler run_toggle, run_rewind, run_wake, run_retry_physics;
request_handler run_stop;      /* asks first if that would lose edits */
request_handler run_end;       /* whether to keep the result */
request_handler run_step;      /* 1 or -1 */
request_handler run_set_speed; /* per cent */
bool run_has_speed(const shell *self, int per_cent);

#endif
