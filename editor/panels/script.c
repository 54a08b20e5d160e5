/* The world's scripts, with line numbers, each error at its line, search, completion and help. */
#include "forms/form.h"
#include "panels/script_completion.h"
#include "panels/script_faults.h"
#include "panels/script_help.h"
#include "panels/script_search.h"
#include "shell/shell.h"
#include "widgets/controls.h"
#include "widgets/lua_colors.h"

#include <formats/list.h>
#include <formats/text.h>
#include <math.h>

#define NEW_SCRIPT "-- Runs before each step while the world plays.\nfunction on_step(dt)\n\nend\n"

#define SOURCE_FIELD "source"

typedef enum search_return {
    RETURN_DONE,
    RETURN_WANTS_KEYBOARD,
    RETURN_WANTS_SELECTION
} search_return;

typedef struct script_editor {
    cairn_id entity; /* and `index`: the script shown */
    uint32_t index;
    item followed; /* the active item, when the panel last went to its script */
    script_faults faults;
    bool is_typing;
    unsigned frames_since_typing; /* into the script or its search */
    script_completion completion;
    script_search search;
    search_return returning;
    script_help help;
} script_editor;

static const cairn_scene_script *script_to_show(const shell *self, script_editor *state,
                                                const byte_buffer *scripts) {
    item active = self->document->selection.active;
    cairn_id wanted =
        item_equals(active, state->followed) ? 0 : panels_entity_of_item(self, active);
    const cairn_scene_script *found = NULL;
    state->followed = active;
    FOR_EACH_IN (cairn_scene_script, script, scripts) {
        if (wanted != state->entity && script->entity.id == wanted) {
            state->entity = wanted;
            state->index = script->index;
            return script;
        }
        if (!found || (script->entity.id == state->entity && script->index == state->index))
            found = script;
    }
    return found;
}

/* Without `text`, removes it. */
static void replace_script(shell *self, const cairn_scene_script *script, const char *text) {
    const cairn_value *entity = document_inspect_entity(self->document, script->entity.id);
    arena *memory = shell_scratch(self);
    cairn_value change = RECORD_OF(memory, {"source", VALUE_TEXT(text)});
    cairn_value scripts = form_edited_list(memory, value_get(entity, "scripts"), script->index,
                                           text ? &change : NULL);
    panels_edit(self, text ? "Edit a script" : "Remove a script", 0,
                set_command((item){ITEM_ENTITY, script->entity.id},
                            RECORD_OF(memory, {"scripts", scripts})));
}

static void draw_list(shell *self, script_editor *state, const byte_buffer *scripts,
                      const cairn_scene_script *shown) {
    if (control_button("New"))
        shell_defer(self, script_add, 0, NULL);
    gui_tooltip("Adds a script to the selected part or entity, or else to the world.");
    gui_same_line(GAP);
    gui_begin_disabled(!shown);
    if (control_button("Remove") && shown)
        replace_script(self, shown, NULL);
    gui_end_disabled();

    size_t count = LIST_COUNT(scripts, cairn_scene_script);
    for (gui_rows rows = gui_begin_rows(count, gui_row_height()); gui_next_row(&rows);) {
        const cairn_scene_script *script = LIST_ITEMS(scripts, cairn_scene_script) + rows.index;
        phrase name = panels_item_name(self, (item){ITEM_ENTITY, script->entity.id});
        if (script->index)
            name = phrase_of("%s (%u)", name.text, script->index + 1);
        bool faulty = script_faults_find(&state->faults, self, script->source).cause;
        if (control_entry(rows.index, "script", name.text, faulty ? "error" : "", script == shown)
                .clicked) {
            state->entity = script->entity.id;
            state->index = script->index;
        }
    }
}

static void paint_margin(gui_box page, float margin, gui_point origin, const char *text,
                         script_problem problem) {
    float height = gui_measure(GUI_MONOSPACE, "0").y;
    gui_begin_clip(page);
    for (size_t number = 1; text; number++) {
        gui_box line = {page.x, origin.y + height * (float)(number - 1), page.width, height};
        bool at_fault = problem.cause && problem.line == number;
        if (at_fault)
            gui_paint_box(line, with_alpha(GUI_ERROR, 0x38), 0);
        if (line.y + height > page.y && line.y < page.y + page.height)
            gui_paint_label(GUI_MONOSPACE, cut_left(&line, margin - GAP), 1,
                            at_fault ? GUI_ERROR : with_alpha(GUI_FAINT_TEXT, 0x90),
                            phrase_of("%zu", number).text);
        text = strchr(text, '\n');
        text += text != NULL;
    }
    gui_end_clip();
}

static void draw_verdict(script_problem problem, bool typing, float width) {
    if (!problem.cause) {
        control_label("verdict", width, GUI_FAINT_TEXT,
                      typing ? "Ctrl+Enter, or a click elsewhere, applies it." : "No errors.");
        return;
    }
    control_label("verdict", width, GUI_ERROR,
                  problem.line ? phrase_of("Line %zu: %s", problem.line, problem.cause).text
                               : problem.cause);
    gui_tooltip(problem.cause);
}

/* What the line under the script explains in place of its verdict, or NULL. An open call is always
 * an error, so its help comes first. */
static const lua_entry *entry_to_explain(const script_editor *state, const code_page *page,
                                         const size_t *caret) {
    const lua_entry *entry = script_completion_entry(&state->completion);
    size_t pointed;
    if (!entry && caret)
        entry = lua_call_at(page->text, *caret);
    if (!entry && !caret && code_place_at(page, gui_pointer(), &pointed))
        entry = lua_entry_at(page->text, pointed);
    return entry;
}

static void draw_last_line(shell *self, script_editor *state, gui_box line, const lua_entry *entry,
                           script_problem problem) {
    float width = fmaxf(line.width - 2 * gui_row_height(), 1);
    gui_move_to((gui_point){line.x, line.y});
    if (entry)
        script_help_draw_line(entry, width);
    else
        draw_verdict(problem, state->is_typing, width);
    gui_same_line(0);
    if (control_icon_button("search", "Find and replace"))
        shell_defer(self, script_find, 0, NULL);
    gui_same_line(0);
    if (control_icon_button("help", "What scripts can call"))
        state->help.is_open ^= true;
}

/* The field takes a frame to get the keyboard, and only then has a selection. */
static void return_from_search(script_editor *state, const char *text) {
    gui_selection match;
    if (state->returning == RETURN_WANTS_KEYBOARD) {
        gui_focus_code(SOURCE_FIELD);
        state->returning = RETURN_WANTS_SELECTION;
    } else if (state->returning == RETURN_WANTS_SELECTION) {
        if (state->is_typing && script_search_selection(&state->search, text, &match))
            gui_select(match);
        state->returning = RETURN_DONE;
    }
}

static void draw_source(shell *self, script_editor *state, const cairn_scene_script *script) {
    const char *source = arena_copy(shell_scratch(self), script->source);
    gui_box room = gui_room(), last_line = cut_bottom(&room, gui_row_height());
    float margin = gui_measure(GUI_MONOSPACE, "0000").x + GAP;
    code_page page = {.box = {room.x + margin, room.y, room.width - margin, room.height}};
    gui_paint_box(room, GUI_FIELD, ROUNDING);
    gui_move_to((gui_point){page.box.x, page.box.y});

    if (gui_code_has_keyboard(SOURCE_FIELD))
        script_completion_take_input(&state->completion);
    gui_edit edit = gui_code_field(&(gui_field){.id = SOURCE_FIELD, .text = source}, room.height,
                                   lua_color_run, &page.origin);
    page.text = edit.text ? arena_copy(shell_scratch(self), text_bytes(edit.text)) : source;
    state->is_typing = gui_code_has_keyboard(SOURCE_FIELD);
    if (edit.active || edit.finished || state->search.has_keyboard)
        state->frames_since_typing = 0;
    if (state->search.is_open)
        script_search_mark(&state->search, &page);
    return_from_search(state, page.text);

    size_t place = state->is_typing ? code_place_after(page.text, gui_read_selection().caret) : 0;
    const size_t *caret = state->is_typing ? &place : NULL;
    script_problem problem = script_faults_find(&state->faults, self, text_bytes(page.text));
    paint_margin(room, margin, page.origin, page.text, problem);
    script_completion_draw(&state->completion, self, &page, caret);
    draw_last_line(self, state, last_line, entry_to_explain(state, &page, caret), problem);
    if (edit.finished && !text_equals(script->source, page.text))
        replace_script(self, script, page.text);
}

/* Returns the script to show, which is another if the search has gone on to it. */
static const cairn_scene_script *draw_search(shell *self, script_editor *state,
                                             const byte_buffer *scripts,
                                             const cairn_scene_script *shown) {
    const cairn_scene_script *all = LIST_ITEMS(scripts, cairn_scene_script);
    byte_buffer sources = {.memory = shell_scratch(self)};
    FOR_EACH_IN (cairn_scene_script, script, scripts) {
        const char *source = arena_copy(shell_scratch(self), script->source);
        LIST_ADD(&sources, source);
    }
    if (shell_scratch(self)->failed)
        return shown;
    search_outcome outcome = script_search_draw(&state->search, LIST_ITEMS(&sources, const char *),
                                                LIST_COUNT(&sources, const char *),
                                                (size_t)(shown - all), shell_scratch(self));
    shown = all + outcome.shown;
    state->entity = shown->entity.id;
    state->index = shown->index;
    if (outcome.has_left)
        state->returning = RETURN_WANTS_KEYBOARD;
    if (outcome.replaced && !shell_scratch(self)->failed)
        replace_script(self, shown, outcome.replaced);
    return shown;
}

static void draw_page(shell *self, script_editor *state, const cairn_scene_script *shown) {
    const float help_share = 0.42F; /* of the width */
    float help_width = state->help.is_open ? help_share * gui_room().width : 0;
    gui_begin_scrolling("page", -help_width, 0, (gui_point){0, 0});
    if (shown) {
        gui_begin_numbered_scope(shown->entity.id << 16 ^ shown->index);
        draw_source(self, state, shown);
        gui_end_scope();
    } else {
        control_note("This world has no scripts. They are Lua, and run while it plays. A motor "
                     "needs none to be driven: bind a key in its properties.");
    }
    gui_end_scrolling();
    if (help_width <= 0)
        return;
    gui_same_line(GAP);
    gui_begin_scrolling("reference", 0, 0, (gui_point){0, 0});
    script_help_draw(&state->help);
    gui_end_scrolling();
}

static void draw_scripts(shell *self, void *context) {
    script_editor *state = context;
    byte_buffer scripts = document_scripts(self->document);
    const cairn_scene_script *shown = script_to_show(self, state, &scripts);
    state->frames_since_typing++;

    gui_begin_scrolling("list", gui_scaled(136), 0, (gui_point){0, 0});
    draw_list(self, state, &scripts, shown);
    gui_end_scrolling();
    gui_same_line(GAP);
    gui_begin_scrolling("editor", 0, 0, (gui_point){0, 0});
    if (shown && state->search.is_open)
        shown = draw_search(self, state, &scripts, shown);
    draw_page(self, state, shown);
    gui_end_scrolling();
}

static void update_editor(shell *self, void *state) {
    script_faults_update(&((script_editor *)state)->faults, self);
}

static void release_editor(shell *self, void *state) {
    (void)self;
    script_faults_release(&((script_editor *)state)->faults);
}

const panel script_panel = {"Script",       SIDE_BOTTOM,  draw_scripts, sizeof(script_editor),
                            release_editor, update_editor};

void script_show(shell *self, const request *asked) {
    (void)asked;
    ((script_editor *)panels_show(self, &script_panel))->followed = (item){0};
}

/* The entity gets a name if it has none, since that is how a fault says whose it is. */
void script_add(shell *self, const request *asked) {
    (void)asked;
    script_editor *state = panels_show(self, &script_panel);
    item active = self->document->selection.active;
    bool on_part = active.id && active.kind == ITEM_PART;
    cairn_id id = panels_entity_of_item(self, active);
    arena *memory = shell_scratch(self);
    const cairn_value *entity = document_inspect_entity(self->document, id);
    cairn_value scripts = value_or(value_get(entity, "scripts"), EMPTY_LIST);
    state->entity = id ? id : panels_next_entity(self);
    state->index = scripts.count;
    value_append(memory, &scripts, RECORD_OF(memory, {"source", VALUE_TEXT(NEW_SCRIPT)}));

    cairn_value values = RECORD_OF(memory, {"scripts", scripts});
    if (!value_get(entity, "name"))
        value_set(memory, &values, "name",
                  panels_free_name(self, on_part ? panels_item_name(self, active).text : "script"));
    panels_edit(self, "Add a script", 0,
                on_part ? panels_set_entity_command(self, active.id, values)
                : id    ? set_command(active, values)
                        : add_command(ITEM_ENTITY, values));
}

void script_find(shell *self, const request *asked) {
    (void)asked;
    script_search *search = &((script_editor *)panels_show(self, &script_panel))->search;
    search->is_open = search->wants_keyboard = true;
}

void script_show_help(shell *self, const request *asked) {
    (void)asked;
    script_help *help = &((script_editor *)panels_show(self, &script_panel))->help;
    help->is_open = help->wants_keyboard = true;
}

void edit_find(shell *self, const request *asked) {
    const script_editor *state =
        panels_shows(self, &script_panel) ? panels_show(self, &script_panel) : NULL;
    /* A shortcut ends the typing in one frame, and acts after the next. */
    bool is_in_script = state && state->frames_since_typing <= 1;
    (is_in_script ? script_find : tree_search)(self, asked);
}
