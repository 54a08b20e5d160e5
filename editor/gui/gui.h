/* Dear ImGui, as C sees it. Nothing here knows of worlds or editing.
 *
 * Every text is shown as it is: none is a format, and "##" means nothing. An `id` is the program's
 * own word for a widget, unique within its scope; what a user named gets a numbered scope instead.
 * Sizes are pixels, and gui_scaled converts from those of a 96 dpi screen. A width or height of
 * zero takes the room that is left, and a negative one leaves that much over.
 *
 * Threads: the main thread.
 */
#ifndef EDITOR_GUI_GUI_H
#define EDITOR_GUI_GUI_H

#include <cairn/renderer.h>
#include <cairn/window.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct gui_point {
    float x, y;
} gui_point;

typedef struct gui_box {
    float x, y, width, height;
} gui_box;

/* sRGB, written 0xRRGGBBAA. */
typedef uint32_t gui_color;

#define GUI_BORDER 0x15171BFFu
#define GUI_FIELD 0x191B20FFu
#define GUI_BAR 0x1E2127FFu
#define GUI_PANEL 0x262A31FFu
#define GUI_RAISED 0x353A44FFu
#define GUI_HOVERED 0x424955FFu
#define GUI_SELECTED 0x33568AFFu
#define GUI_ACCENT 0x5C9DF5FFu
#define GUI_TEXT 0xDFE3EAFFu
#define GUI_FAINT_TEXT 0x959DABFFu
#define GUI_GOOD 0x6CC88AFFu
#define GUI_WARNING 0xEBB65AFFu
#define GUI_ERROR 0xF27B72FFu

typedef enum gui_font { GUI_REGULAR, GUI_BOLD, GUI_MONOSPACE, GUI_TITLE, GUI_FONT_COUNT } gui_font;

/* Frames */

/* The services that text fields need from the window system. */
typedef struct gui_system {
    void *context;
    void (*set_cursor)(void *context, cairn_cursor cursor);
    void (*copy)(void *context, const char *text);
    const char *(*paste)(void *context); /* NULL on failure */
    void (*report)(void *context, const char *problem);
} gui_system;

void gui_open(const gui_system *surroundings);
void gui_close(void);

/* Between frames. An empty or broken font file gives way to a built-in font. `atlas` lasts until
 * the next call; pass the texture made from it to gui_use_atlas. */
void gui_set_style(float scale, const cairn_bytes font_files[GUI_FONT_COUNT],
                   cairn_texture_description *atlas);
void gui_use_atlas(cairn_texture atlas);
float gui_scaled(float size);

/* A frame sees only the last state of each key and button, so run one after each change. */
void gui_feed(const cairn_input *input);
void gui_begin_frame(float width, float height, double elapsed_seconds);
void gui_end_frame(void);
/* Seconds until a frame would differ with no input; infinite if none would. */
double gui_next_change(void);
/* The last frame's draw lists, in units of gui_scaled(1) pixels. */
const cairn_draw_list *gui_draw_lists(uint32_t *count);

gui_point gui_pointer(void);
uint32_t gui_modifiers(void);
bool gui_wants_pointer(void);
bool gui_wants_text(void);
bool gui_has_popup(void);
void gui_close_popups(void);
/* Sets the pointer's shape for this frame. */
void gui_set_cursor(cairn_cursor cursor);

/* What is on screen, for programs that drive the editor. */
typedef struct gui_landmark {
    const char *path; /* its scopes and its id, joined by '/' */
    const char *text;
    gui_box box;
} gui_landmark;

void gui_keep_landmarks(void);
bool gui_read_landmark(size_t index, gui_landmark *result);
/* Gives the last widget's landmark a text, for a widget that its caller paints. */
void gui_describe(const char *text);

/* Layout */

typedef struct gui_area {
    const char *id;
    gui_box box;
    gui_color fill;
    gui_point padding;
    bool floating; /* over the others, with round corners */
    bool passive;  /* the pointer goes through it */
} gui_area;

void gui_begin_area(const gui_area *area);
void gui_end_area(void);
void gui_begin_scrolling(const char *id, float width, float height, gui_point padding);
void gui_end_scrolling(void);
bool gui_scrolled_to_end(void);
void gui_scroll_to_end(void);
/* Scrolls just far enough to show this range, measured from the top of the content. */
void gui_scroll_to(float top, float bottom);

/* Rows of one height, of which only those in sight are made. Run the loop to its end:
 *   for (gui_rows rows = gui_begin_rows(count, height); gui_next_row(&rows);) */
typedef struct gui_rows {
    size_t index; /* of the row to make */
    size_t next, end;
    float bottom; /* on screen, of the last row of all */
} gui_rows;

gui_rows gui_begin_rows(size_t count, float height);
bool gui_next_row(gui_rows *rows);

void gui_begin_scope(const char *id);
void gui_begin_numbered_scope(uint64_t number);
void gui_end_scope(void);
void gui_begin_disabled(bool disabled);
void gui_end_disabled(void);

/* A flag that Dear ImGui keeps for a widget. Lasts until the next call. */
bool *gui_flag(const char *id, bool at_first);

/* From where the next widget goes to the far corner of what holds it. */
gui_box gui_room(void);
float gui_row_height(void);
void gui_move_to(gui_point place);
void gui_same_line(float gap);
void gui_space(float width, float height);
void gui_separator(void);

/* Menus and dialogs: call the matching end only after a begin that returned true. */

bool gui_begin_menu_bar(void);
void gui_end_menu_bar(void);
bool gui_begin_menu(const char *id);
void gui_end_menu(void);
/* `shortcut` may be NULL. */
bool gui_menu_item(const char *id, const char *label, const char *shortcut, bool checked);

void gui_open_popup(const char *id);
/* At the pointer, unless `corner` says where its top left goes. */
bool gui_begin_popup(const char *id, const gui_point *corner);
/* Modal, and open for as long as it is called each frame. A height of zero fits its content. One
 * that is `aside` stands at the top right, and does not dim the rest. */
bool gui_begin_dialog(const char *id, float width, float height, bool aside);
void gui_close_current_popup(void);
void gui_end_popup(void);
bool gui_pointer_is_on_popup(void);
/* Whether the left button has just gone down outside the dialog. */
bool gui_pressed_outside(void);

/* Widgets */

void gui_text(gui_font font, gui_color color, const char *text);
void gui_paragraph(gui_color color, const char *text);
/* For the last widget. NULL and "" show nothing. */
void gui_tooltip(const char *text);

/* An invisible button: an area that reports what the pointer does, and that its caller paints. */
typedef struct gui_region {
    gui_box box;
    bool hovered;
    bool pressed, held, clicked; /* the left button went down, is down, came up inside */
    bool dragged;                /* held, and moved farther than a click's slip */
    bool double_clicked, right_clicked;
} gui_region;

gui_region gui_add_region(const char *id, float width, float height);

typedef struct gui_field {
    const char *id;
    const char *text;
    const char *placeholder; /* shown while it is empty; may be NULL */
    const char *summary;     /* unless NULL, shown in place of the text until it is typed into */
    float width;
    bool focus;     /* take the keyboard now */
    bool draggable; /* dragging across it is reported, and does not select text */
} gui_field;

typedef struct gui_edit {
    gui_box box;
    const char *text; /* as typed so far, or NULL if untouched; lasts until the next field */
    bool active;
    bool finished; /* the user left it, by any means */
    bool entered;  /* by the Enter key */
    float drag;    /* pixels to the right since the last frame */
} gui_edit;

gui_edit gui_text_field(const gui_field *field);
/* Gives the length, never zero, of the run of one colour that a text starts with. */
typedef size_t gui_highlighter(const char *text, gui_color *color);
/* Lines in the monospace font. `origin` takes the top left of the first one, scrolled. */
gui_edit gui_code_field(const gui_field *field, float height, gui_highlighter *highlighter,
                        gui_point *origin);
bool gui_pointer_is_on_active_field(void);
/* The active field finishes in the next frame. */
void gui_release_keyboard(void);
/* sRGB, and alpha if there are four channels. */
bool gui_color_picker(const char *id, float *channels, size_t count);
/* Whether a widget is being dragged or typed into. */
bool gui_is_editing(void);

/* Painting, on the current area. */

gui_point gui_measure(gui_font font, const char *text);
/* On one line, centred in the height of `box`, and cut short with an ellipsis. `alignment` runs
 * from 0, left, to 1, right. */
void gui_paint_label(gui_font font, gui_box box, float alignment, gui_color color,
                     const char *text);
gui_point gui_measure_paragraph(const char *text, float width);
void gui_paint_paragraph(gui_point corner, float width, gui_color color, const char *text);
void gui_paint_box(gui_box box, gui_color color, float rounding);
void gui_paint_outline(gui_box box, gui_color color, float rounding);
void gui_paint_lines(const gui_point *points, size_t count, gui_color color, float thickness,
                     bool closed);
/* The points must form a convex polygon, in clockwise order. */
void gui_paint_polygon(const gui_point *points, size_t count, gui_color color);
/* A thickness of zero fills it. */
void gui_paint_circle(gui_point centre, float radius, gui_color color, float thickness);
void gui_paint_image(gui_box box, cairn_texture texture, float rounding);
void gui_begin_clip(gui_box box);
void gui_end_clip(void);

#ifdef __cplusplus
}
#endif

#endif
