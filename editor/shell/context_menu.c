/* Its rows are those of the one list of actions, so each has the label, shortcut, tick and
 * condition that it has in the menu bar. */
#include "shell/layout.h"
#include "shell/shell.h"

#include <formats/array.h>

/* An action by its label, a whole menu such as "Edit/Mirror" under a label, or else a line. */
typedef struct menu_entry {
    const char *label, *menu;
} menu_entry;

static const menu_entry for_selection[] = {
    {"Frame the selection"},
    {"Isolate the selection"},
    {"Motion trail"},
    {"Select the whole machine"},
    {NULL},
    {"Cut"},
    {"Copy"},
    {"Paste"},
    {"Duplicate"},
    {"Array", "Add/Array"},
    {"Mirror", "Edit/Mirror"},
    {"Align", "Edit/Align"},
    {"Material", "Edit/Material"},
    {"Prefab", "Edit/Prefab"},
    {NULL},
    {"Lock"},
    {"Hide"},
    {"Rename"},
    {"Delete"},
};

static const menu_entry for_background[] = {
    {"Paste"},
    {"Add a part", "Add/Part"},
    {"Add a ready part", "Add/Ready part"},
    {"Select all"},
    {NULL},
    {"Look", "View/Look"},
    {"Colour joints by load", "View/Colour joints by load"},
    {"Orthographic"},
    {"Isolate the selection"},
    {NULL},
    {"Unlock everything"},
    {"Show everything"},
};

void context_menu_open(shell *self) {
    self->context_menu = (context_menu){.wanted = true};
    self->stale = true;
}

void context_menu_open_in_view(shell *self) {
    if (self->stage.is_on) /* a world that is being played with no panels is not being edited */
        return;
    toolbox_select_under_pointer(self->toolbox);
    context_menu_open(self);
    self->context_menu.in_view = true;
}

static void draw_entries(shell *self, const menu_entry *entries, size_t count) {
    FOR_EACH_OF (entry, entries, count) {
        if (!entry->label) {
            gui_separator();
        } else if (!entry->menu) {
            menus_draw_action(self, actions_find(self, entry->label));
        } else if (gui_begin_menu(entry->label)) {
            menus_draw_actions(self, entry->menu);
            gui_end_menu();
        }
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
    if (self->document->selection.count)
        draw_entries(self, for_selection, COUNT_OF(for_selection));
    else
        draw_entries(self, for_background, COUNT_OF(for_background));
    gui_end_popup();
}
