/* Asks what a model or an image is for. The world shows each choice at once, and the import is
 * undone unless the user keeps it. */
#include "shell/shell.h"
#include "widgets/controls.h"

#include <formats/array.h>
#include <formats/import.h>
#include <stdio.h>

#define NOTES_HEIGHT 150 /* before scaling */

typedef struct role_offer {
    cairn_import_role role;
    const char *label, *meaning;
} role_offer;

/* Each ends with one that has no label. */
static const role_offer model_roles[] = {
    {CAIRN_IMPORT_SOLID, "Solid",
     "It moves, and collides as convex pieces that keep its hollows and holes."},
    {CAIRN_IMPORT_HULL, "Hull",
     "It moves, and collides as one lump with its hollows filled. This is the fastest."},
    {CAIRN_IMPORT_TERRAIN, "Terrain", "It stays put, and collides as its triangles."},
    {CAIRN_IMPORT_LOOK, "Look", "It is only drawn, on the selected part if there is one."},
    {0}};
static const role_offer image_roles[] = {
    {CAIRN_IMPORT_TEXTURE, "Texture", "It goes on the selected part, if there is one."},
    {CAIRN_IMPORT_HEIGHTFIELD, "Heightfield", "It is terrain, highest where it is white."},
    {0}};

typedef struct import_dialog {
    shell *owner;
    char path[CAIRN_PATH_CAPACITY];
    const role_offer *roles;
    import_choices choices;
    double framed_size; /* m: the diagonal of what the camera last framed */
} import_dialog;

/* Each of these is true if it has changed a choice. */

static bool draw_role(import_dialog *shown) {
    const role_offer *chosen = shown->roles;
    bool changed = false;
    for (const role_offer *offer = shown->roles; offer->label; offer++) {
        if (offer != shown->roles)
            gui_same_line(GAP);
        if (offer->role == shown->choices.role) {
            control_main_button(offer->label);
            chosen = offer;
        } else if (control_button(offer->label)) {
            shown->choices.role = offer->role;
            changed = true;
        }
    }
    gui_paragraph(GUI_FAINT_TEXT, chosen->meaning);
    gui_space(0, GAP);
    return changed;
}

static bool draw_options(const char *id, const char *const *labels, size_t count, size_t *chosen) {
    size_t before = *chosen;
    if (!control_begin_choice(id, labels[before], 0))
        return false;
    for (size_t i = 0; i < count; i++)
        if (control_option(i, labels[i], i == before))
            *chosen = i;
    gui_end_popup();
    return *chosen != before;
}

static bool draw_unit(import_choices *choices, const cairn_import_report *report) {
    static const double metres[] = {0, 1, 0.01, 0.001, 0.0254, 0.3048};
    const char *usual = choices->extent       ? "To fit the size"
                        : report->states_unit ? "As the file states"
                                              : "Not stated";
    const char *const labels[] = {usual, "Metre", "Centimetre", "Millimetre", "Inch", "Foot"};
    size_t chosen = COUNT_OF(metres) - 1;
    while (chosen && metres[chosen] != choices->scale)
        chosen--;
    control_row("Unit", "What one unit of the model is.");
    if (!draw_options("unit", labels, COUNT_OF(labels), &chosen))
        return false;
    choices->scale = metres[chosen];
    choices->extent = 0;
    return true;
}

static bool draw_up(import_choices *choices, const cairn_import_report *report) {
    const char *const labels[] = {report->states_up ? "As the file states" : "Not stated, so Y",
                                  "X",
                                  "Y",
                                  "Z",
                                  "-X",
                                  "-Y",
                                  "-Z"};
    size_t chosen = choices->up;
    control_row("Up axis", "The axis of the model that points up.");
    bool changed = draw_options("up", labels, COUNT_OF(labels), &chosen);
    choices->up = (cairn_import_up)chosen;
    return changed;
}

/* While the choice is zero, the field shows what the import has made it. */
static bool draw_length(const char *id, const char *label, const char *help, double *choice,
                        double usual) {
    number_field field = {id, *choice ? *choice : usual, 1e-3, 1e6, "m"};
    control_row(label, help);
    number_edit edit = control_number(&field);
    if (edit != NUMBER_KEPT)
        *choice = edit == NUMBER_CLEARED ? 0 : field.value;
    return edit != NUMBER_KEPT;
}

static bool draw_size(import_choices *choices, const cairn_import_report *report) {
    bool is_ground = choices->role == CAIRN_IMPORT_HEIGHTFIELD;
    double longest =
        fmax(fmax(report->sides[0], report->sides[2]), is_ground ? 0 : report->sides[1]);
    if (!draw_length("size", "Size", "Of its longest side. Clear it to go by the unit.",
                     &choices->extent, longest))
        return false;
    choices->scale = 0;
    return true;
}

/* A cell for each level, lit up to the chosen one. */
static bool draw_detail(import_choices *choices) {
    uint32_t before = choices->detail;
    control_row("Detail", "More pieces fit more closely, and take longer to simulate.");
    gui_region bar = gui_add_region("detail", 0, gui_row_height());
    float width = bar.box.width / CAIRN_IMPORT_MOST_DETAIL;
    if (bar.held || bar.clicked)
        choices->detail = (uint32_t)dclamp(1 + (gui_pointer().x - bar.box.x) / width, 1,
                                           CAIRN_IMPORT_MOST_DETAIL);
    gui_describe(phrase_of("%u", choices->detail).text);
    for (uint32_t level = 1; level <= CAIRN_IMPORT_MOST_DETAIL; level++) {
        gui_box cell = box_inset(cut_left(&bar.box, width), 1, 0);
        gui_paint_box(cell, level <= choices->detail ? GUI_SELECTED : GUI_FIELD, ROUNDING / 2);
        if (level == choices->detail)
            gui_paint_label(GUI_REGULAR, cell, 0.5F, GUI_TEXT, phrase_of("%u", level).text);
    }
    return choices->detail != before;
}

static bool draw_showing(import_choices *choices) {
    control_row(choices->role == CAIRN_IMPORT_SOLID ? "Show pieces" : "Show hull",
                "Draws what it collides as, until it is imported.");
    bool clicked = control_checkbox("show", "", choices->show_shape, false);
    choices->show_shape ^= clicked;
    return clicked;
}

static bool draw_choices(import_dialog *shown, const cairn_import_report *report) {
    import_choices *choices = &shown->choices;
    bool changed = draw_role(shown);
    cairn_import_role role = choices->role;
    if (shown->roles == model_roles) {
        changed |= draw_up(choices, report);
        changed |= draw_unit(choices, report);
    }
    if (role != CAIRN_IMPORT_TEXTURE)
        changed |= draw_size(choices, report);
    if (role == CAIRN_IMPORT_HEIGHTFIELD)
        changed |= draw_length("height", "Height", "Of white. Clear it for the usual.",
                               &choices->height, report->sides[1]);
    if (role == CAIRN_IMPORT_SOLID)
        changed |= draw_detail(choices);
    if (role == CAIRN_IMPORT_SOLID || role == CAIRN_IMPORT_HULL)
        changed |= draw_showing(choices);
    return changed;
}

static import_choices choices_in_force(const import_dialog *shown) {
    import_choices choices = shown->choices;
    choices.show_shape &= choices.role == CAIRN_IMPORT_SOLID || choices.role == CAIRN_IMPORT_HULL;
    return choices;
}

/* The heading has named the file already. */
static const char *without_path(const import_dialog *shown, const char *message) {
    size_t length = strlen(shown->path);
    return strncmp(message, shown->path, length) != 0
               ? message
               : message + length + strspn(message + length, ": ");
}

static void draw_progress(double share) {
    gui_box track = box_inset(gui_add_region("progress", 0, gui_row_height()).box, 0, 1.5F * GAP);
    gui_paint_box(track, GUI_FIELD, ROUNDING);
    gui_paint_box(cut_left(&track, fmaxf(track.width * (float)share, track.height)), GUI_ACCENT,
                  ROUNDING);
}

static void draw_outcome(const import_dialog *shown, const import_outcome *outcome) {
    const cairn_import_report *report = &outcome->report;
    if (!outcome->succeeded)
        gui_paragraph(GUI_ERROR, without_path(shown, outcome->problem.message));
    else if (report->triangles)
        gui_paragraph(GUI_TEXT, import_summary(report).message);
    cairn_bytes notes = buffer_bytes(&outcome->notes);
    float height = 0;
    for (const char *note = NULL; (note = log_next_text(notes, note));)
        height += gui_measure_paragraph(without_path(shown, note), gui_room().width).y + GAP;
    if (!notes.size)
        return;
    gui_begin_scrolling("notes", 0, fminf(height, gui_scaled(NOTES_HEIGHT)), (gui_point){0, 0});
    for (const char *note = NULL; (note = log_next_text(notes, note));)
        gui_paragraph(GUI_WARNING, without_path(shown, note));
    gui_end_scrolling();
}

/* Only as its size changes, so that the user can look at one place while the detail does. */
static void keep_in_sight(shell *self, import_dialog *shown, const import_outcome *outcome) {
    double size = dvec3_length(dvec3_load(outcome->report.sides));
    if (size > 0 && fabs(size - shown->framed_size) > 0.01 * size) {
        viewport_frame_selection(self->viewport);
        shown->framed_size = size;
        self->stale = true;
    }
}

static void draw_import(shell *self, void *state) {
    import_dialog *shown = state;
    const import_state *import = &self->document->import;
    bool was_typing = gui_wants_text();
    control_heading(phrase_of("Import %s", path_name(shown->path)).text);
    if (draw_choices(shown, &import->outcome.report)) {
        import_choices choices = choices_in_force(shown);
        document_adjust_import(self->document, &choices);
    }
    gui_space(0, GAP);
    if (import->is_busy) {
        draw_progress(import->progress);
    } else {
        draw_outcome(shown, &import->outcome);
        keep_in_sight(self, shown, &import->outcome);
    }
    gui_space(0, GAP);

    bool is_ready = !import->is_busy && import->outcome.succeeded;
    control_align_right(control_button_width("Import") + GAP + control_button_width("Cancel"));
    gui_begin_disabled(!is_ready);
    bool keeps =
        control_main_button("Import") || (!was_typing && input_pressed(&self->input, "enter"));
    gui_end_disabled();
    gui_same_line(GAP);
    if (keeps && is_ready) {
        self->drops.clearance = import->outcome.clearance;
        document_keep_import(self->document);
    }
    if (control_button("Cancel") || (keeps && is_ready))
        dialog_answer(self, NULL, 0, NULL);
}

static void close_import(void *state) {
    document_cancel_import(((import_dialog *)state)->owner->document);
}

void import_dialog_open(shell *self, const request *asked) {
    dialog kind = {.id = "import",
                   .width = 380,
                   .decides = true,
                   .aside = true,
                   .draw = draw_import,
                   .close = close_import};
    import_dialog *shown = dialog_open(self, kind, sizeof *shown);
    if (!shown)
        return;
    shown->owner = self;
    snprintf(shown->path, sizeof shown->path, "%s", asked->path);
    shown->roles = import_is_model(asked->path) ? model_roles : image_roles;
    shown->choices = (import_choices){shown->roles->role, .detail = CAIRN_IMPORT_USUAL_DETAIL,
                                      .show_shape = true};

    item active = self->document->selection.active;
    import_place place = {.clearance = self->drops.clearance,
                          .part = active.kind == ITEM_PART ? active.id : 0};
    if (!place.clearance && !toolbox_surface(self->toolbox, self->drops.at))
        dvec3_store(self->drops.at, DVEC3_ZERO);
    memcpy(place.at, self->drops.at, sizeof place.at);
    import_choices choices = choices_in_force(shown);
    document_begin_import(self->document, shown->path, &place, &choices);
}
