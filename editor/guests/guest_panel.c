#include "guests/guest_panel.h"

#include "guests/editing.h"
#include "shell/shell.h"
#include "widgets/controls.h"

#include <math.h>

/* Before scaling: a wider row would put a control far from its label. */
#define WIDEST_ROW 420.0F

typedef struct guest_widgets {
    cairn_widgets lent;
    shell *owner;
    guest_editing *editing;
    /* Rows that only show are counted apart, so that one which comes or goes leaves the controls
     * their identities. */
    uint64_t controls, displays;
    size_t buttons; /* in turn, just now */
} guest_widgets;

static void begin_display(cairn_widgets *widgets) {
    guest_widgets *self = (guest_widgets *)widgets;
    self->buttons = 0;
    gui_begin_numbered_scope(2 * self->displays++);
}

static void begin_control(guest_widgets *self) {
    gui_begin_numbered_scope(2 * self->controls++ + 1);
}

static void begin_labelled(cairn_widgets *widgets, const char *label) {
    ((guest_widgets *)widgets)->buttons = 0;
    begin_control((guest_widgets *)widgets);
    control_row(guest_text(label), NULL);
}

static void add_heading(cairn_widgets *widgets, const char *text) {
    begin_display(widgets);
    control_heading(guest_text(text));
    gui_end_scope();
}

static void add_text(cairn_widgets *widgets, const char *text) {
    begin_display(widgets);
    gui_paragraph(GUI_TEXT, guest_text(text));
    gui_end_scope();
}

static void add_reading(cairn_widgets *widgets, const char *label, double value, const char *unit) {
    begin_display(widgets);
    control_row(guest_text(label), NULL);
    control_label("reading", 0, GUI_TEXT, phrase_reading(value, guest_text(unit)).text);
    gui_end_scope();
}

static bool add_button(cairn_widgets *widgets, const char *label) {
    guest_widgets *self = (guest_widgets *)widgets;
    begin_control(self);
    control_flow(self->buttons++, control_button_width(guest_text(label)));
    bool clicked = control_text_button("button", guest_text(label));
    gui_end_scope();
    return clicked;
}

static bool add_checkbox(cairn_widgets *widgets, const char *label, bool *value) {
    begin_labelled(widgets, label);
    bool clicked = control_checkbox("checkbox", "", *value, false);
    gui_end_scope();
    *value ^= clicked;
    return clicked;
}

static bool add_number(cairn_widgets *widgets, const char *label, double *value, double low,
                       double high, const char *unit) {
    guest_widgets *self = (guest_widgets *)widgets;
    bool has_limits = low < high;
    number_field field = {"number", *value, has_limits ? low : 0, has_limits ? high : 0,
                          unit ? guest_text(unit) : NULL};
    begin_labelled(widgets, label);
    number_edit edit = control_number(&field);
    gui_end_scope();
    if (edit != NUMBER_DRAGGED && edit != NUMBER_TYPED)
        return false;
    self->editing->gesture = shell_gesture(self->owner, edit == NUMBER_DRAGGED);
    *value = field.value;
    return true;
}

static bool add_choice(cairn_widgets *widgets, const char *label, const char *const *choices,
                       size_t *chosen) {
    size_t count = 0, before = *chosen;
    while (choices && choices[count])
        count++;
    begin_labelled(widgets, label);
    if (control_begin_choice("choice", before < count ? guest_text(choices[before]) : "", 0)) {
        for (size_t i = 0; i < count; i++)
            if (control_option(i, guest_text(choices[i]), i == before))
                *chosen = i;
        gui_end_popup();
    }
    gui_end_scope();
    return *chosen != before;
}

static const char *add_field(cairn_widgets *widgets, const char *label, const char *text) {
    begin_labelled(widgets, label);
    const char *typed = control_text("field", guest_text(text), NULL, 0);
    gui_end_scope();
    return typed;
}

static void draw(shell *self, void *state) {
    const panel_tab *tab = panels_holding(self, state);
    guest_editing editing = guest_editing_of(self->document, state, 0);
    guest_widgets widgets = {{sizeof widgets.lent, add_heading, add_text, add_reading, add_button,
                              add_checkbox, add_number, add_choice, add_field},
                             self,
                             &editing};
    gui_begin_scrolling("rows", fminf(gui_room().width, gui_scaled(WIDEST_ROW)), 0,
                        (gui_point){0, 0});
    ((const cairn_panel *)tab->kind->detail)->draw(&editing.lent, &widgets.lent);
    gui_end_scrolling();
}

panel guest_panel(const cairn_panel *given) {
    static const panel_side sides[] = {[CAIRN_SIDE_BOTTOM] = SIDE_BOTTOM,
                                       [CAIRN_SIDE_LEFT] = SIDE_LEFT,
                                       [CAIRN_SIDE_RIGHT] = SIDE_RIGHT};
    return (panel){given->title, sides[given->side], draw, given->state_size, .detail = given};
}
