/* Its rows are those of the one list of actions, so each has the label, shortcut, tick and
 * condition that it has in the menu bar. */
#include "shell/layout.h"
#include "shell/shell.h"

/* Each entry is an action's label, a whole menu such as "Edit/Mirror", or "" for a line. */
static const char *const for_selection[] = {"Frame the selection",
                                            "Isolate the selection",
                                            "Select the whole machine",
                                            "",
                                            "Cut",
                                            "Copy",
                                            "Paste",
                                            "Duplicate",
                                            "Edit/Mirror",
                                            "",
                                            "Lock",
                                            "Hide",
                                            "Rename",
                                            "Delete",
                                            NULL};

static const char *const for_background[] = {"Paste",
                                             "Add/Part",
                                             "Select all",
                                             "",
                                             "View/Look",
                                             "Orthographic",
                                             "Isolate the selection",
                                             "",
                                             "Unlock everything",
                                             "Show everything",
                                             NULL};

void context_menu_open(shell *self) {
    self->context_menu = (context_menu){.wanted = true};
    self->stale = true;
}

void context_menu_open_in_view(shell *self) {
    toolbox_select_under_pointer(self->toolbox);
    context_menu_open(self);
    self->context_menu.in_view = true;
}

static void draw_entry(shell *self, const char *entry) {
    const char *inner = strchr(entry, '/');
    if (!*entry) {
        gui_separator();
    } else if (!inner) {
        menus_draw_action(self, actions_find(self, entry));
    } else if (gui_begin_menu(inner + 1)) {
        menus_draw_actions(self, entry);
        gui_end_menu();
    }
}

void context_menu_draw(shell *self) {
    context_menu *menu = &self->context_menu;
    if (menu->wanted)
        gui_open_popup("context");
    menu->wanted = false;
    menu->is_open = gui_begin_popup("context", NULL);
    if (!menu->is_open)
        return;
    for (const char *const *entry = self->document->selection.count ? for_selection
                                                                    : for_background;
         *entry; entry++)
        draw_entry(self, *entry);
    gui_end_popup();
}
