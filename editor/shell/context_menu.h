/* The menu that a right click opens, in the 3D view and on the tree's rows. */
#ifndef EDITOR_SHELL_CONTEXT_MENU_H
#define EDITOR_SHELL_CONTEXT_MENU_H

#include "shell/request.h"

typedef struct context_menu {
    bool wanted;
    bool is_open;
    bool in_view; /* it was opened there, so its actions apply to the place that was clicked */
} context_menu;

/* Opens it at the pointer, for the selection as it is. */
void context_menu_open(shell *self);
/* First selects what is under the pointer, unless that is selected already. */
void context_menu_open_in_view(shell *self);
/* Once a frame, outside of any area. */
void context_menu_draw(shell *self);

static inline bool context_menu_holds_pointer(const context_menu *menu) {
    return menu->in_view && (menu->is_open || menu->wanted);
}

#endif
