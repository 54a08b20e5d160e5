#include "panels/row_marks.h"

#include "document/locks.h"
#include "shell/shell.h"
#include "widgets/controls.h"

#include <formats/array.h>

#define PADLOCK_BODY "C 3.5 7.5 12.5 7.5 12.5 14 3.5 14 "
#define WARNING_SIGN "C 8 1.8 15 14 1 14 L 8 6 8 9.6 D 8 11.8 0.9"
#define EYE "C 1 8 4 4.8 8 3.6 12 4.8 15 8 12 11.2 8 12.4 4 11.2 "

/* Each pair is for an item without the mark, and with it. */
static const struct {
    const char *id, *icons[2], *states[2], *help[2];
} looks[] = {
    [MARK_LOCKED] = {"lock",
                     {PADLOCK_BODY "L 5.5 7.5 5.5 3.5 6.8 1.8 9.2 1.8 10.5 3.5", PADLOCK_BODY
                      "L 5.5 7.5 5.5 4.2 6.8 2.5 9.2 2.5 10.5 4.2 10.5 7.5 D 8 10.7 1.2"},
                     {"Unlocked", "Locked"},
                     {"Click to lock it.",
                      "Locked: it cannot be picked, moved or deleted. Click to unlock it."}},
    [MARK_HIDDEN] = {"eye",
                     {EYE "D 8 8 2", EYE "L 2.5 14 13.5 2"},
                     {"Shown", "Hidden"},
                     {"Click to hide it.", "Hidden. Click to show it."}},
};

static void add_fault(shell *self, item shown, gui_box row, gui_box rest, row_marks *added) {
    const char *problem = rule_marks_find(&self->rule_marks, panels_entity_of_item(self, shown));
    if (!problem)
        return;
    phrase text = phrase_of("This rule cannot work: %s.", problem);
    gui_box place = cut_right(&rest, gui_scaled(20));
    gui_move_to((gui_point){place.x, place.y});
    added->fault = gui_add_region("fault", place.width, row.height).box;
    added->width = row.width - rest.width;
    gui_describe(text.text);
    gui_tooltip(text.text);
}

row_marks row_marks_add(shell *self, item shown, float height) {
    gui_box row = gui_room(), rest = row;
    row_marks added = {0};
    row.height = height;
    bool can_toggle = shown.kind == ITEM_PART || shown.kind == ITEM_ENTITY;
    bool pointed = can_toggle && box_contains(row, gui_pointer()) && !gui_has_popup();
    for (mark_kind kind = 0; shown.id && kind < COUNT_OF(looks); kind++) {
        struct row_mark *mark = &added.marks[kind];
        gui_box place = cut_right(&rest, gui_scaled(20));
        mark->is_set = document_has_mark(self->document, shown, kind);
        if (!mark->is_set && !pointed)
            continue;
        added.width = row.width - rest.width;
        mark->region.box = (gui_box){place.x, place.y, place.width, height};
        if (!can_toggle)
            continue;
        gui_move_to((gui_point){place.x, place.y});
        mark->region = gui_add_region(looks[kind].id, place.width, height);
        gui_describe(looks[kind].states[mark->is_set]);
        gui_tooltip(looks[kind].help[mark->is_set]);
        if (mark->region.clicked)
            document_set_mark(self->document, &shown, 1, kind, !mark->is_set);
    }
    add_fault(self, shown, row, rest, &added);
    gui_move_to((gui_point){row.x, row.y});
    return added;
}

void row_marks_paint(const row_marks *added) {
    if (added->fault.width > 0)
        icon_paint(WARNING_SIGN, added->fault, gui_scaled(14), GUI_WARNING);
    for (size_t kind = 0; kind < COUNT_OF(looks); kind++) {
        const struct row_mark *mark = &added->marks[kind];
        gui_color color = mark->region.hovered ? GUI_TEXT
                          : mark->is_set       ? GUI_FAINT_TEXT
                                               : with_alpha(GUI_FAINT_TEXT, 0x80);
        if (mark->region.box.width > 0)
            icon_paint(looks[kind].icons[mark->is_set], mark->region.box, gui_scaled(14), color);
    }
}
