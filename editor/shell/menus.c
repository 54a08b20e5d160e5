#include "shell/layout.h"
#include "shell/shell.h"

#include <string.h>

void menus_draw_action(shell *self, const action *offered) {
    gui_begin_numbered_scope((uint64_t)(offered - self->actions.all));
    gui_begin_disabled(!action_is_enabled(self, offered));
    if (gui_menu_item("action", action_label(self, offered).text,
                      offered->shortcuts ? action_shortcut(offered).text : NULL,
                      action_is_checked(self, offered)))
        action_choose(self, offered);
    if (offered->path)
        gui_tooltip(offered->path);
    gui_end_disabled();
    gui_end_scope();
}

void menus_draw_actions(shell *self, const char *menu) {
    for (size_t i = 0; i < self->actions.count; i++)
        if (!strcmp(self->actions.all[i].menu, menu))
            menus_draw_action(self, &self->actions.all[i]);
}

static bool is_within(const action *offered, const char *top_menu) {
    size_t length = strcspn(offered->menu, "/");
    return length == strlen(top_menu) && !strncmp(offered->menu, top_menu, length);
}

static void draw_menu(shell *self, const action *first, const action *end) {
    for (const action *offered = first; offered < end; offered++) {
        const char *inner = strchr(offered->menu, '/');
        if (inner && offered > first && !strcmp(offered->menu, offered[-1].menu))
            continue;
        if (offered->flags & ACTION_STARTS_GROUP)
            gui_separator();
        if (!inner) {
            menus_draw_action(self, offered);
        } else if (gui_begin_menu(inner + 1)) {
            menus_draw_actions(self, offered->menu);
            gui_end_menu();
        }
    }
}

static void draw_document_name(const file_status *file) {
    gui_box room = gui_room();
    room.y = 0;
    room.height = gui_row_height();
    gui_paint_label(GUI_REGULAR, room, 1, file->dirty ? GUI_WARNING : GUI_FAINT_TEXT,
                    phrase_of("%s%s", *file->path ? path_name(file->path) : "Untitled",
                              file->dirty ? " (unsaved changes)" : "")
                        .text);
}

void menus_draw(shell *self) {
    if (!gui_begin_menu_bar())
        return;
    const action *last = self->actions.all + self->actions.count;
    for (const action *first = self->actions.all, *end = first; first < last; first = end) {
        phrase title = phrase_of("%.*s", (int)strcspn(first->menu, "/"), first->menu);
        while (end < last && is_within(end, title.text))
            end++;
        if (gui_begin_menu(title.text)) {
            draw_menu(self, first, end);
            gui_end_menu();
        }
    }
    draw_document_name(&shell_snapshot(self)->file);
    gui_end_menu_bar();
}
