/* The layers, and which collide with which. */
#include "runner/list.h"
#include "shell/shell.h"
#include "widgets/controls.h"

#include <math.h>

static bool lists(const json_t *layers, const char *layer, const char *partner) {
    const json_t *partners = json_object_get(layers, layer);
    for (size_t i = 0; i < json_array_size(partners); i++)
        if (!strcmp(json_string_value(json_array_get(partners, i)), partner))
            return true;
    return false;
}

/* The command that makes one layer list another, or not. */
static json_t *listing_command(const json_t *layers, const char *layer, const char *partner,
                               bool listed) {
    json_t *partners = json_array(), *other;
    size_t index;
    json_array_foreach (json_object_get(layers, layer), index, other)
        if (strcmp(json_string_value(other), partner) != 0)
            json_array_append(partners, other);
    if (listed)
        json_array_append_new(partners, json_string(partner));
    return json_pack("{ss ss so}", "op", "set", "layer", layer, "collides", partners);
}

/* A pair collides if either layer lists the other, so turning that off must change both lists. */
static void draw_cell(shell *self, const char *row, const char *column) {
    const json_t *layers = shell_snapshot(self)->layers;
    bool collide = lists(layers, row, column) || lists(layers, column, row);
    bool clicked = control_checkbox("pair", "", collide, false);
    gui_tooltip(phrase_of("%s and %s", row, column).text);
    if (!clicked)
        return;
    json_t *commands = json_pack("[o]", listing_command(layers, row, column, !collide));
    if (collide)
        json_array_append_new(commands, listing_command(layers, column, row, false));
    panels_edit(self, "Change what collides", 0,
                json_pack("{ss so}", "op", "group", "commands", commands));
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
        document_set(self->document, ITEM_PART, 0, json_pack("{ss}", "layer", name));
    gui_end_disabled();
    if (gui_menu_item("remove", "Remove this layer", NULL, false))
        panels_edit(self, "Remove a layer", 0, json_pack("{ss ss}", "op", "remove", "layer", name));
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
    size_t first, end;
    gui_begin_rows(count, gui_row_height(), &first, &end);
    for (size_t row = first; row < end; row++) {
        gui_begin_numbered_scope(row);
        draw_layer(self, &cells, names, row);
        gui_end_scope();
    }
    gui_end_rows();
    gui_space(0, GAP);
    if (count > fitting && control_button("Next columns"))
        *first_column += fitting;
}

static void draw_layers(shell *self, void *first_column) {
    json_t *layers = shell_snapshot(self)->layers, *partners;
    const char *typed = control_text("new", "", "Name a new layer", 0), *name;
    if (typed && json_object_get(layers, typed))
        host_log(self->tables.host, CAIRN_LOG_WARNING, "There is a layer \"%s\" already.", typed);
    else if (typed)
        panels_edit(self, "Add a layer", 0,
                    json_pack("{ss ss s[sss]}", "op", "set", "layer", typed, "collides", "terrain",
                              "free", typed));

    byte_buffer names = {0};
    json_object_foreach (layers, name, partners)
        LIST_ADD(&names, name);
    if (names.data)
        draw_matrix(self, first_column, LIST_ITEMS(&names, const char *),
                    LIST_COUNT(&names, const char *));
    buffer_release(&names);
    control_note("Parts collide where their layers are ticked. Click a layer's name to put the "
                 "selection on it, or to remove it.");
}

const panel layers_panel = {"Layers", SIDE_RIGHT, draw_layers, sizeof(size_t)};
