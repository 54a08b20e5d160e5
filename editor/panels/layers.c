/* The layers, and which collide with which. */
#include "document/queries.h"
#include "shell/shell.h"
#include "widgets/controls.h"

#include <formats/list.h>
#include <math.h>

/* The command that makes one layer list another, or not. */
static cairn_command listing_command(const shell *self, const char *layer, const char *partner,
                                     bool listed) {
    cairn_value partners = EMPTY_LIST;
    FOR_EACH_VALUE (other, value_get(shell_snapshot(self)->layers, layer))
        if (!value_equal(other, &VALUE_TEXT(partner)))
            value_add(shell_scratch(self), &partners, NULL, *other);
    if (listed)
        value_add(shell_scratch(self), &partners, NULL, VALUE_TEXT(partner));
    return (cairn_command){CAIRN_OP_SET, CAIRN_SUBJECT_LAYER, .name = layer, .values = partners};
}

/* A pair collides if either layer lists the other, so turning that off must change both lists. */
static void draw_cell(shell *self, const char *row, const char *column) {
    const cairn_value *layers = shell_snapshot(self)->layers;
    bool collide = layer_lists(layers, row, column) || layer_lists(layers, column, row);
    bool clicked = control_checkbox("pair", "", collide, false);
    gui_tooltip(phrase_of("%s and %s", row, column).text);
    if (!clicked)
        return;
    const cairn_command both[] = {listing_command(self, row, column, !collide),
                                  listing_command(self, column, row, false)};
    panels_edit(self, "Change what collides", 0, command_group(both, collide ? 2 : 1));
}

typedef struct grid {
    float name_width, cell_width;
    size_t first_column, column_count; /* as many as fit */
} grid;

static void draw_layer_menu(shell *self, const char *name) {
    if (!gui_begin_popup("menu", NULL))
        return;
    gui_begin_disabled(!self->document->selection.count);
    if (gui_menu_item("assign", "Put the selection on this layer", NULL, false))
        document_set(self->document, ITEM_PART, 0,
                     RECORD_OF(shell_scratch(self), {"layer", VALUE_TEXT(name)}));
    gui_end_disabled();
    if (gui_menu_item("remove", "Remove this layer", NULL, false))
        panels_edit(self, "Remove a layer", 0,
                    (cairn_command){CAIRN_OP_REMOVE, CAIRN_SUBJECT_LAYER, .name = name});
    gui_end_popup();
}

static void draw_layer(shell *self, const grid *cells, const char *const *names, size_t row) {
    gui_box place = gui_room();
    gui_region label = control_label("layer", cells->name_width, GUI_TEXT,
                                     phrase_of("%zu  %s", row + 1, names[row]).text);
    if (label.clicked || label.right_clicked)
        gui_open_popup("menu");
    draw_layer_menu(self, names[row]);
    for (size_t i = 0; i < cells->column_count; i++) {
        gui_move_to(
            (gui_point){place.x + cells->name_width + cells->cell_width * (float)i, place.y});
        gui_begin_numbered_scope(i);
        draw_cell(self, names[row], names[cells->first_column + i]);
        gui_end_scope();
    }
}

static void draw_column_numbers(const grid *cells) {
    gui_box row = gui_add_region("columns", 0, gui_row_height()).box;
    cut_left(&row, cells->name_width - gui_scaled(4));
    for (size_t i = 0; i < cells->column_count; i++)
        gui_paint_label(GUI_REGULAR, cut_left(&row, cells->cell_width), 0.5F, GUI_FAINT_TEXT,
                        phrase_of("%zu", cells->first_column + i + 1).text);
}

static void draw_matrix(shell *self, size_t *first_column, const char *const *names, size_t count) {
    grid cells = {floorf(gui_room().width * 0.4F), floorf(gui_scaled(24))};
    size_t fitting = (size_t)fmaxf((gui_room().width - cells.name_width) / cells.cell_width, 1);
    if (*first_column >= count || count <= fitting)
        *first_column = 0;
    cells.first_column = *first_column;
    cells.column_count = count - *first_column < fitting ? count - *first_column : fitting;
    draw_column_numbers(&cells);
    for (gui_rows rows = gui_begin_rows(count, gui_row_height()); gui_next_row(&rows);) {
        gui_begin_numbered_scope(rows.index);
        draw_layer(self, &cells, names, rows.index);
        gui_end_scope();
    }
    gui_space(0, GAP);
    if (count > fitting && control_button("Next columns"))
        *first_column += fitting;
}

static void draw_layers(shell *self, void *first_column) {
    const cairn_value *layers = shell_snapshot(self)->layers;
    const char *typed = control_text("new", "", "Name a new layer", 0);
    if (typed && value_get(layers, typed))
        host_log(self->tables.host, CAIRN_LOG_WARNING, "There is a layer \"%s\" already.", typed);
    else if (typed)
        panels_edit(self, "Add a layer", 0,
                    (cairn_command){CAIRN_OP_SET, CAIRN_SUBJECT_LAYER, .name = typed,
                                    .values = LIST_OF(shell_scratch(self), VALUE_TEXT("terrain"),
                                                      VALUE_TEXT("free"), VALUE_TEXT(typed))});

    byte_buffer names = {.memory = shell_scratch(self)};
    FOR_EACH_VALUE (layer, layers)
        LIST_ADD(&names, layer->key);
    if (names.data)
        draw_matrix(self, first_column, LIST_ITEMS(&names, const char *),
                    LIST_COUNT(&names, const char *));
    control_note("Parts collide where their layers are ticked. Click a layer's name to put the "
                 "selection on it, or to remove it.");
}

const panel layers_panel = {"Layers", SIDE_RIGHT, draw_layers, sizeof(size_t)};
