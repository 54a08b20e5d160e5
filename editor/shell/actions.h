/* Everything that the user can ask for by name. One list feeds the menus, the shortcuts, the
 * toolbar and the command palette. */
#ifndef EDITOR_SHELL_ACTIONS_H
#define EDITOR_SHELL_ACTIONS_H

#include "shell/key_names.h"
#include "shell/request.h"
#include "widgets/phrase.h"

#include <cairn/window.h>

enum {
    ACTION_STARTS_GROUP = 1U << 0, /* a line goes above it */
    ACTION_REPEATS = 1U << 1,      /* while its key is held */
    ACTION_NEEDS_SELECTION = 1U << 2,
    ACTION_NEEDS_RUN = 1U << 3,
    ACTION_NEEDS_WATCHING = 1U << 14, /* of a replay */
    ACTION_NEEDS_LEFT_REPLAY = 1U << 15,
    ACTION_NEEDS_UNDO = 1U << 4,
    ACTION_NEEDS_REDO = 1U << 5,
    ACTION_EDITS_TEXT = 1U << 6, /* a text field has its own use for the shortcut */
    ACTION_NEEDS_ROOM = 1U << 12,
    ACTION_NEEDS_NO_ROOM = 1U << 13,
    ACTION_IS_LISTED = 1U << 7 /* of a tool or a panel, so a plugin may have chosen its label */
};

typedef struct action {
    const char *menu; /* such as "File", or "View/Camera" for a menu within one */
    phrase label;
    const char *shortcuts; /* such as "Ctrl+Y Ctrl+Shift+Z", of which the first is shown; or NULL */
    request_handler *run;
    int number;
    unsigned flags;
    bool (*is_checked)(const shell *self, int number); /* may be NULL */
    const char *path;                                  /* may be NULL */
    bool is_rebound;                                   /* its shortcuts are the user's choice */
    const char *standard_shortcuts;                    /* that it had before, while it is rebound */
} action;

enum { ACTION_LIMIT = 512 };

/* In the order of the menus. */
typedef struct action_list {
    action all[ACTION_LIMIT];
    size_t count;
    size_t first_tool; /* the index of the first tool's action; the other tools' follow it */
} action_list;

/* Builds the list. Call it again whenever the recent files change. */
void actions_rebuild(shell *self);

/* Finds an action by its label in the table, which must exist. */
const action *actions_find(const shell *self, const char *label);
/* By one of its shortcuts, or NULL. Of two that have it, the one that the user chose wins. */
const action *actions_find_chord(const shell *self, const char *chord);
/* NULL if the key is no shortcut, or is one that `typing` takes for itself. */
const action *actions_find_shortcut(const shell *self, const keystroke *key, bool typing);

bool action_is_enabled(const shell *self, const action *offered);
bool action_is_checked(const shell *self, const action *offered);
/* The action's label. Those of Undo and Redo also name their edit. */
phrase action_label(const shell *self, const action *offered);
/* With its menus, such as "Edit: Mirror: Across x". */
phrase action_full_name(const action *offered);
/* The first of them, as the user reads it; or "". */
phrase action_shortcut(const action *offered);
/* The same for the action with that full name. */
phrase actions_shortcut_named(const shell *self, const char *full_name);
/* Makes its request, if it is enabled. */
void action_choose(shell *self, const action *offered);

#endif
