/* The controls that panels and dialogs are made of. Widths are as in gui.h. */
#ifndef EDITOR_WIDGETS_CONTROLS_H
#define EDITOR_WIDGETS_CONTROLS_H

#include "widgets/icons.h"
#include "widgets/phrase.h"

#define ROUNDING gui_scaled(4)
#define GAP gui_scaled(6)

static const gui_color AXIS_COLORS[] = {0xE0605AFF, 0x6CC060FF, 0x5C8DF5FF};

/* Each cuts a strip off `box` and returns it. */
gui_box cut_left(gui_box *box, float width);
gui_box cut_right(gui_box *box, float width);
gui_box cut_top(gui_box *box, float height);
gui_box cut_bottom(gui_box *box, float height);
gui_box box_inset(gui_box box, float across, float down);
bool box_contains(gui_box box, gui_point point);

static inline gui_color with_alpha(gui_color color, uint8_t alpha) {
    return (color & 0xFFFFFF00U) | alpha;
}

/* Leaves only this much of the row for what comes next. */
void control_align_right(float width);

/* Text that lines up with the controls beside it. */
void control_caption(gui_color color, const char *text);
/* The same, cut to a width. */
gui_region control_label(const char *id, float width, gui_color color, const char *text);
/* The label of a row, whose control goes next and takes the rest of it. */
gui_region control_row(const char *label, const char *help);
void control_heading(const char *text);
/* A heading that folds what follows: true while it is open. With `removed`, it offers that too. */
bool control_section(const char *title, bool open_at_first, bool *removed);
/* Call it before each of several controls, which then share rows as far as they fit. */
void control_flow(size_t index, float width);
/* What a panel says when it has nothing to show. */
void control_note(const char *text);

/* A button's label is also its id, so it must not be a user's text. */
bool control_button(const char *label);
bool control_main_button(const char *label);
/* This one's may be. */
bool control_text_button(const char *id, const char *label);
float control_button_width(const char *label);
bool control_icon_button(const char *icon, const char *help);
/* True when clicked. `label` may be "". */
bool control_checkbox(const char *id, const char *label, bool value, bool mixed);

/* A full-width row of a list, with its highlight painted. */
gui_region control_list_row(const char *text, float height, bool chosen);
/* The same, with an icon, its text and a faint `detail`, which may be "", at the right. `number`
 * tells it from the list's other entries. */
gui_region control_entry(uint64_t number, const char *icon, const char *text, const char *detail,
                         bool chosen);

/* A button that drops a list down. While true, offer options and then call gui_end_popup. */
bool control_begin_choice(const char *id, const char *shown, float width);
bool control_option(uint64_t number, const char *label, bool chosen);
/* A drop-down list of keys such as "no_collide", which end with NULL. */
bool control_choice(const char *id, const char *const *keys, size_t *chosen, float width);

/* What the user has finished typing, if it differs from `text`; else NULL. */
const char *control_text(const char *id, const char *text, const char *placeholder, float width);
/* Keeps `query` as it is typed. */
gui_edit control_search(const char *id, phrase *query, const char *placeholder, float width,
                        bool focus);

typedef struct number_field {
    const char *id;
    double value;
    double low, high;        /* equal for no limits */
    const char *unit;        /* or NULL */
    const char *placeholder; /* unless NULL, shown in place of the value */
    float width;
    gui_color mark; /* a stripe that tells an axis, in place of the unit; zero for none */
} number_field;

typedef enum number_edit { NUMBER_KEPT, NUMBER_DRAGGED, NUMBER_TYPED, NUMBER_CLEARED } number_edit;

/* Click to type, or drag across. Changes the field's `value`. */
number_edit control_number(number_field *field);

#endif
