#include "document/queries.h"
#include "shell/shell.h"
#include "widgets/controls.h"

#include <ctype.h>

/* The keys that an automatic caption lists when they are bound, with the usual driving keys
 * first. */
static const char LISTED_KEYS[] =
    "w a s d q e up left down right space r f t g z x c v b y u i o p "
    "h j k l n m 1 2 3 4 5 6 7 8 9 0 pad-left-up pad-left-left pad-left-down pad-left-right "
    "pad-left-trigger pad-right-trigger pad-a pad-b pad-x pad-y";

static phrase list_bound_keys(const shell *self) {
    phrase list = {""};
    for (const char *rest = LISTED_KEYS; *rest; rest += strspn(rest, " ")) {
        phrase key = phrase_of("%.*s", (int)strcspn(rest, " "), rest);
        rest += strlen(key.text);
        if (self->tables.scenes->key_is_bound(shell_snapshot(self)->scene, key.text))
            list = phrase_of("%s[%s]", list.text, phrase_from_key(key.text).text);
    }
    return *list.text ? phrase_of("Play, and drive with %s", list.text) : list;
}

static phrase read_caption(const shell *self) {
    cairn_id camera =
        scene_first_camera(self->tables.scenes, shell_snapshot(self)->scene, shell_scratch(self));
    const cairn_value *entity = document_inspect_entity(self->document, camera);
    phrase text = phrase_of("%s", text_of(value_get(entity, "camera"), "caption"));
    return *text.text ? text : list_bound_keys(self);
}

typedef struct piece {
    phrase text;
    phrase shown; /* for a key, what the user's keyboard has in its place */
    bool is_key;
    float width;
} piece;

static piece take_piece(const shell *self, const char **rest) {
    const char *text = *rest;
    size_t inner = strcspn(text + 1, "[]");
    piece next = {.is_key = *text == '[' && text[1 + inner] == ']'};
    size_t length = next.is_key ? inner + 2 : 1 + strcspn(text + 1, "[");
    next.text = next.is_key ? phrase_of("%.*s", (int)inner, text + 1)
                            : phrase_of("%.*s", (int)length, text);
    next.shown = next.is_key ? key_label(&self->display, next.text.text) : next.text;
    next.width = gui_measure(GUI_REGULAR, next.shown.text).x;
    if (next.is_key)
        next.width = fmaxf(next.width + 2 * GAP, gui_row_height());
    *rest += length;
    return next;
}

static void paint_key(const shell *self, gui_box box, const piece *named) {
    phrase key = named->text;
    for (char *letter = key.text; *letter; letter++)
        *letter = (char)tolower((unsigned char)*letter);
    bool held = self->tables.scenes->key_is_held(shell_snapshot(self)->scene, key.text);
    gui_paint_box(box_inset(box, gui_scaled(1.5F), GAP), held ? GUI_ACCENT : GUI_HOVERED, ROUNDING);
    gui_paint_label(GUI_REGULAR, box, 0.5F, held ? GUI_BORDER : GUI_TEXT, named->shown.text);
}

void caption_draw(shell *self, gui_box *room) {
    caption *shown = &self->caption;
    if (shown->revision != shell_snapshot(self)->run.revision)
        *shown = (caption){read_caption(self), shell_snapshot(self)->run.revision};
    float width = 0, padding = 1.5F * GAP;
    for (const char *rest = shown->text.text; *rest;)
        width += take_piece(self, &rest).width;
    if (width == 0)
        return;

    gui_box box = cut_bottom(room, gui_row_height() + 1.5F * GAP);
    box.width = fminf(width + 2 * padding, box.width);
    cut_bottom(room, GAP);
    gui_begin_area(&(gui_area){.id = "caption",
                               .box = box,
                               .fill = with_alpha(GUI_BAR, 0xE0),
                               .floating = true,
                               .passive = true});
    gui_add_region("line", 0, 0);
    gui_describe(shown->text.text);
    cut_left(&box, padding);
    for (const char *rest = shown->text.text; *rest;) {
        piece next = take_piece(self, &rest);
        gui_box place = cut_left(&box, next.width);
        if (next.is_key)
            paint_key(self, place, &next);
        else
            gui_paint_label(GUI_REGULAR, place, 0, GUI_TEXT, next.text.text);
    }
    gui_end_area();
}
