/* The shelf: materials, ready parts and the world's prefabs, as pictures to click. */
#include "panels/shelf_pictures.h"
#include "shell/shelf_actions.h"
#include "shell/shell.h"
#include "widgets/controls.h"

#include <formats/list.h>

#define LEAST_TILE_WIDTH gui_scaled(58)

typedef struct shelf_view {
    shelf_pictures pictures;
    bool was_shown; /* at the last update */
} shelf_view;

typedef struct tile {
    const char *name;
    cairn_texture texture;
    bool is_chosen, is_own;
} tile;

/* As many to a row as fit, and the row is filled. */
static float tile_width(void) {
    float room = gui_room().width;
    float columns = fmaxf(floorf((room + GAP) / (LEAST_TILE_WIDTH + GAP)), 1);
    return floorf((room + GAP) / columns - GAP);
}

static gui_region draw_tile(size_t index, float width, tile shown) {
    float side = floorf(fminf(width, gui_scaled(46))), label = gui_measure(GUI_REGULAR, "X").y + 2;
    control_flow(index, width);
    gui_region region = gui_add_region("tile", width, side + label + GAP / 2);
    gui_describe(shown.name);
    gui_box box = region.box;
    gui_paint_box(box,
                  shown.is_chosen  ? GUI_SELECTED
                  : region.hovered ? GUI_HOVERED
                                   : GUI_RAISED,
                  ROUNDING);
    gui_paint_label(GUI_REGULAR, cut_bottom(&box, label), 0.5F,
                    shown.is_own ? GUI_ACCENT : GUI_TEXT, shown.name);
    box = (gui_box){floorf(box.x + (width - side) / 2), box.y + floorf(GAP / 2), side, side};
    if (shown.texture)
        gui_paint_image(box, shown.texture, 0);
    else
        icon_paint("part", box, side / 2, GUI_FAINT_TEXT);
    return region;
}

static bool is_in_hand(const shell *self, const char *path, cairn_id prefab) {
    const assembly_origin *held = &self->document->hand.origin;
    return !strcmp(toolbox_info(self->toolbox, toolbox_current(self->toolbox))->name, "stamp") &&
           held->prefab == prefab && !strcmp(held->path.text, path);
}

static void draw_entry(shell *self, const shelf_entry *entry, cairn_texture texture, size_t index,
                       float width) {
    gui_region region =
        draw_tile(index, width,
                  (tile){entry->name, texture, is_in_hand(self, entry->path, 0), entry->is_own});
    const char *use = entry->kind == SHELF_PART ? "Click it, and then a surface."
                      : self->document->selection.count
                          ? "Click to give the selection this material."
                          : "Click to place parts made of it.";
    gui_tooltip(phrase_of("%s\n%s%s", entry->name, use,
                          entry->is_own ? "\nIt is your own: right-click to remove it." : "")
                    .text);
    if (region.clicked)
        shell_defer(self, shelf_choose, 0, entry->path);
    if (region.right_clicked)
        shell_defer(self, shelf_ask_to_remove, 0, entry->path);
}

static void draw_damaged(shell *self, shelf_view *state, shelf_kind kind) {
    FOR_EACH_IN (shelf_entry, entry, &self->shelf.entries) {
        if (entry->kind != kind || !shelf_picture_of_file(&state->pictures, entry).is_damaged)
            continue;
        gui_begin_numbered_scope((uint64_t)(entry - LIST_ITEMS(&self->shelf.entries, shelf_entry)));
        gui_region row = control_label("damaged", 0, GUI_WARNING,
                                       phrase_of("%s is damaged", path_name(entry->path)).text);
        gui_tooltip("It is passed over, and the Log panel says why. Right-click to remove it.");
        if (row.right_clicked)
            shell_defer(self, shelf_ask_to_remove, 0, entry->path);
        gui_end_scope();
    }
}

static void draw_entries(shell *self, shelf_view *state, shelf_kind kind) {
    float width = tile_width();
    size_t count = 0;
    FOR_EACH_IN (shelf_entry, entry, &self->shelf.entries) {
        if (entry->kind != kind)
            continue;
        shelf_picture picture = shelf_picture_of_file(&state->pictures, entry);
        gui_begin_numbered_scope((uint64_t)(entry - LIST_ITEMS(&self->shelf.entries, shelf_entry)));
        if (!picture.is_damaged)
            draw_entry(self, entry, picture.texture, count++, width);
        gui_end_scope();
    }
    draw_damaged(self, state, kind);
}

static void draw_prefabs(shell *self, shelf_view *state, const byte_buffer *sources) {
    float width = tile_width();
    FOR_EACH_IN (cairn_id, root, sources) {
        item source = {ITEM_ENTITY, *root};
        phrase name = panels_item_name(self, source);
        gui_begin_numbered_scope(*root);
        gui_region region =
            draw_tile((size_t)(root - LIST_ITEMS(sources, cairn_id)), width,
                      (tile){name.text, shelf_picture_of_prefab(&state->pictures, *root).texture,
                             is_in_hand(self, "", *root)});
        gui_tooltip(phrase_of("%s\nClick it, and then a surface, to place a copy.\n"
                              "Right-click to select the source.",
                              name.text)
                        .text);
        if (region.clicked)
            prefab_take_source(self, *root);
        if (region.right_clicked)
            document_select(self->document, SELECT_ONLY, &source, 1);
        gui_end_scope();
    }
}

static byte_buffer list_sources(shell *self) {
    byte_buffer all = document_entities(self->document), sources = {.memory = shell_scratch(self)};
    FOR_EACH_IN (cairn_entity_info, entity, &all)
        if (entity->components & CAIRN_COMPONENT_PREFAB)
            LIST_ADD(&sources, entity->id);
    return sources;
}

static void draw_buttons(shell *self) {
    gui_begin_disabled(!self->document->selection.count);
    if (control_button("Keep…"))
        shell_defer(self, shelf_ask_name, 0, NULL);
    gui_tooltip("Puts the selection, or its material, on the shelf for every world.");
    control_flow(1, control_button_width("Make a prefab"));
    if (control_button("Make a prefab"))
        shell_defer(self, prefab_make, 0, NULL);
    gui_tooltip("Makes the selection a source, whose copies in this world follow its edits.");
    gui_end_disabled();
}

static void draw_shelf(shell *self, void *context) {
    static const char *const titles[SHELF_KIND_COUNT] = {"Materials", "Ready parts"};
    shelf_view *state = context;
    shelf_pictures_begin(&state->pictures, self);
    draw_buttons(self);
    byte_buffer sources = list_sources(self);
    gui_begin_scope("Prefabs");
    if (sources.size && control_section("Prefabs", true, NULL))
        draw_prefabs(self, state, &sources);
    gui_end_scope();
    for (shelf_kind kind = 0; kind < SHELF_KIND_COUNT; kind++) {
        gui_begin_scope(titles[kind]);
        if (control_section(titles[kind], true, NULL))
            draw_entries(self, state, kind);
        gui_end_scope();
    }
    if (self->shelf.overflows)
        control_note(
            phrase_of("Only the first %d files of a folder are shown.", MOST_ON_A_SHELF).text);
}

/* Another editor, or the user, may have changed the folders while the panel was out of sight. */
static void update_shelf(shell *self, void *context) {
    shelf_view *state = context;
    bool is_shown = panels_shows(self, panels_holding(self, state)->kind);
    self->shelf.is_stale |= is_shown && !state->was_shown;
    state->was_shown = is_shown;
}

static void release_shelf(shell *self, void *state) {
    (void)self;
    arena_release(&((shelf_view *)state)->pictures.memory);
}

const panel shelf_panel = {"Shelf",       SIDE_LEFT,    draw_shelf,        sizeof(shelf_view),
                           release_shelf, update_shelf, .on_request = true};
