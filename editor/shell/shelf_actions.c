#include "shell/shelf_actions.h"

#include "document/joint_looks.h"
#include "prefabs/prefabs.h"
#include "shelf/keeping.h"
#include "shelf/material.h"
#include "shell/shell.h"
#include "widgets/controls.h"

#include <formats/error.h>
#include <formats/list.h>

static size_t choose_tool(shell *self, const char *name) {
    size_t tool = 0;
    while (strcmp(toolbox_info(self->toolbox, tool)->name, name) != 0)
        tool++;
    toolbox_choose(self->toolbox, tool);
    return tool;
}

/* The last of the Place tool's materials stands for any that it does not list. */
static void place_in(shell *self, const shelf_entry *material) {
    size_t tool = choose_tool(self, "place"), option = 0, choice = 0;
    const cairn_tool_option *options = toolbox_info(self->toolbox, tool)->options;
    while (strcmp(options[option].label, "Material") != 0)
        option++;
    const char *const *choices = options[option].choices;
    while (choices[choice + 1] &&
           (material->is_own || strcmp(choices[choice], path_stem(material->path).text) != 0))
        choice++;
    if (!choices[choice + 1])
        path_format(self->document->hand.own_material.text, "%s", material->path);
    toolbox_set_option(self->toolbox, tool, option, (double)choice);
}

static const shelf_entry *find_entry(const shell *self, const char *path) {
    FOR_EACH_IN (shelf_entry, entry, &self->shelf.entries)
        if (!strcmp(entry->path, path))
            return entry;
    return NULL;
}

void shelf_choose(shell *self, const request *asked) {
    const shelf_entry *entry = find_entry(self, asked->path);
    assembly_origin origin = {0};
    if (!entry)
        return;
    if (entry->kind == SHELF_PART) {
        path_format(origin.path.text, "%s", entry->path);
        shelf_take(self->document, entry->name, &origin);
        choose_tool(self, "stamp");
    } else if (self->document->selection.count) {
        document_dress(self->document, entry->path);
    } else {
        place_in(self, entry);
    }
}

static void show_shelf(shell *self) {
    FOR_EACH_IN (panel_tab, tab, &self->panels) {
        if (!strcmp(tab->kind->title, "Shelf")) {
            panels_show(self, tab->kind);
            return;
        }
    }
}

/* The user's own */

static void remove_from_shelf(shell *self, const request *asked) {
    cairn_error error;
    if (!self->tables.files->remove(asked->path, &error))
        host_log(self->tables.host, CAIRN_LOG_ERROR, "Remove from the shelf: %s", error.message);
    self->shelf.is_stale = self->stale = true;
}

void shelf_ask_to_remove(shell *self, const request *asked) {
    const shelf_entry *entry = find_entry(self, asked->path);
    if (!entry || !entry->is_own)
        return;
    question sure = {.title = phrase_of("Remove %s from the shelf?", entry->name),
                     .answers = {{"Remove", remove_from_shelf}, {"Cancel"}}};
    error_set(&sure.text,
              "Its file is deleted, which Undo cannot take back. Worlds that use it keep "
              "their own copy.");
    path_format(sure.path, "%s", entry->path);
    question_ask(self, &sure);
}

typedef struct naming {
    phrase name;
    cairn_error refusal;
    bool has_focus;
} naming;

static void show_what_was_kept(void *context) {
    shell *self = context;
    self->shelf.is_stale = true;
    show_shelf(self);
}

static void keep_as(shell *self, naming *state, shelf_kind kind) {
    if (!stock_check_new_name(self->tables.files, kind, state->name.text, &state->refusal)) {
        state->has_focus = false;
        return;
    }
    shelf_keep(self->document, kind, state->name.text, show_what_was_kept, self);
    dialog_answer(self, NULL, 0, NULL);
}

static void draw_naming(shell *self, void *context) {
    static const char *const labels[] = {"As a ready part", "As a material", "Cancel"};
    naming *state = context;
    control_heading("Put on the shelf");
    gui_paragraph(GUI_FAINT_TEXT,
                  "A ready part is all that is selected, with its joints and looks. "
                  "A material is what the last selected part is made of.");
    gui_space(0, GAP);
    bool entered = control_search("name", &state->name, "Its name", 0, !state->has_focus).entered;
    state->has_focus = true;
    if (*state->refusal.message)
        gui_paragraph(GUI_ERROR, phrase_of("Not kept: %s.", state->refusal.message).text);
    gui_space(0, GAP);
    control_align_right(control_button_width(labels[0]) + control_button_width(labels[1]) +
                        control_button_width(labels[2]) + 2 * GAP);
    if (control_main_button(labels[0]) || entered)
        keep_as(self, state, SHELF_PART);
    gui_same_line(GAP);
    if (control_button(labels[1]))
        keep_as(self, state, SHELF_MATERIAL);
    gui_same_line(GAP);
    if (control_button(labels[2]))
        dialog_answer(self, NULL, 0, NULL);
}

void shelf_ask_name(shell *self, const request *asked) {
    (void)asked;
    dialog_open(self, (dialog){.id = "keep", .width = 440, .decides = true, .draw = draw_naming},
                sizeof(naming));
}

/* Prefabs */

void prefab_make(shell *self, const request *asked) {
    (void)asked;
    document_make_prefab(self->document);
    show_shelf(self);
}

void prefab_unlink(shell *self, const request *asked) {
    (void)asked;
    document_unlink_prefabs(self->document);
}

void prefab_take_source(shell *self, cairn_id root) {
    shelf_take(self->document, panels_item_name(self, (item){ITEM_ENTITY, root}).text,
               &(assembly_origin){.prefab = root});
    choose_tool(self, "stamp");
}

/* Zero, with a notice, if the active item is in no prefab. */
static cairn_id active_source(shell *self) {
    cairn_id source = document_prefab_of(self->document, self->document->selection.active).source;
    if (!source)
        host_log(self->tables.host, CAIRN_LOG_WARNING, "The selection is not in a prefab");
    return source;
}

void prefab_take(shell *self, const request *asked) {
    cairn_id source = active_source(self);
    (void)asked;
    if (source)
        prefab_take_source(self, source);
}

void prefab_select_source(shell *self, const request *asked) {
    item source = {ITEM_ENTITY, active_source(self)};
    (void)asked;
    if (source.id)
        document_select(self->document, SELECT_ONLY, &source, 1);
}

/* Joints' looks */

void joints_show(shell *self, const request *asked) {
    document_show_joints(self->document, asked->number);
}

void joints_toggle_all(shell *self, const request *asked) {
    (void)asked;
    document_show_all_joints(self->document, !document_shows_all_joints(self->document));
}

bool joints_all_show(const shell *self, int number) {
    (void)number;
    return document_shows_all_joints(self->document);
}
