/* The world's scripts, with line numbers and each error at its line. */
#include "forms/form.h"
#include "panels/script_faults.h"
#include "shell/shell.h"
#include "widgets/controls.h"
#include "widgets/lua_colors.h"

#include <formats/list.h>
#include <formats/text.h>

#define NEW_SCRIPT "-- Runs before each step while the world plays.\nfunction on_step(dt)\n\nend\n"

typedef struct script_editor {
    cairn_id entity; /* and `index`: the script shown */
    uint32_t index;
    item followed; /* the active item, when the panel last went to its script */
    script_faults faults;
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

static void draw_error_line(script_problem problem, bool typing) {
    if (!problem.cause) {
        control_label("verdict", 0, GUI_FAINT_TEXT,
                      typing ? "Ctrl+Enter, or a click elsewhere, applies it." : "No errors.");
        return;
    }
    control_label("verdict", 0, GUI_ERROR,
                  problem.line ? phrase_of("Line %zu: %s", problem.line, problem.cause).text
                               : problem.cause);
    gui_tooltip(problem.cause);
}

static void draw_source(shell *self, script_editor *state, const cairn_scene_script *script) {
    const char *source = arena_copy(shell_scratch(self), script->source);
    gui_box page = gui_room();
    gui_box verdict = cut_bottom(&page, gui_row_height());
    float margin = gui_measure(GUI_MONOSPACE, "0000").x + GAP;
    gui_paint_box(page, GUI_FIELD, ROUNDING);
    gui_move_to((gui_point){page.x + margin, page.y});

    gui_point origin;
    gui_edit edit = gui_code_field(&(gui_field){.id = "source", .text = source}, page.height,
                                   lua_color_run, &origin);
    const char *text = edit.text ? edit.text : source;
    script_problem problem = script_faults_find(&state->faults, self, text_bytes(text));
    paint_margin(page, margin, origin, text, problem);
    gui_move_to((gui_point){verdict.x, verdict.y});
    draw_error_line(problem, edit.active);
    if (edit.finished && !text_equals(script->source, text))
        replace_script(self, script, text);
}

static void draw_scripts(shell *self, void *context) {
    script_editor *state = context;
    byte_buffer scripts = document_scripts(self->document);
    const cairn_scene_script *shown = script_to_show(self, state, &scripts);

    gui_begin_scrolling("list", gui_scaled(136), 0, (gui_point){0, 0});
    draw_list(self, state, &scripts, shown);
    gui_end_scrolling();
    gui_same_line(GAP);
    gui_begin_scrolling("page", 0, 0, (gui_point){0, 0});
    if (shown) {
        gui_begin_numbered_scope(shown->entity.id << 16 ^ shown->index);
        draw_source(self, state, shown);
        gui_end_scope();
    } else {
        control_note("This world has no scripts. They are Lua, and run while it plays. A motor "
                     "needs none to be driven: bind a key in its properties.");
    }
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
