/* The world's rules, each as a sentence: "When this, then that". The scene plugin describes the
 * triggers and the actions, so a new one needs nothing here. */
#include "shell/shell.h"

#include "document/rule_edits.h"
#include "forms/form.h"
#include "panels/rule_sentence.h"
#include "panels/rule_targets.h"

#include <cairn/rules.h>
#include <formats/list.h>
#include <formats/plugin.h>

#define NAME_WIDTH gui_scaled(56)

/* A rule wraps onto as many lines as it needs, and only those in sight are laid out. */
typedef struct rule_height {
    cairn_id entity;
    float height;
} rule_height;

typedef struct rules_editor {
    arena memory;
    const cairn_value *description; /* cairn_rule_engine.describe; NULL until it is first drawn */
    byte_buffer heights;            /* of rule_height, by ascending entity, as last drawn */
    item followed;                  /* the active item, when the panel last looked at it */
    cairn_id to_reveal;             /* a rule to scroll to */
    cairn_id lacks_action; /* a new rule, whose list of actions opens as soon as it is in sight */
    bool asks_for_trigger; /* the list of triggers opens in the next frame */
} rules_editor;

static const cairn_value *find_kind(const cairn_value *kinds, const cairn_value *clause) {
    FOR_EACH_VALUE (kind, kinds)
        if (!strcmp(text_of(kind, "type"), text_of(clause, "type")))
            return kind;
    return NULL;
}

/* The options of an open list. Returns the one that is clicked, or NULL. */
static const cairn_value *choose_kind(const cairn_value *kinds, const cairn_value *current) {
    const cairn_value *chosen = NULL;
    FOR_EACH_VALUE (kind, kinds)
        if (control_option((uint64_t)(kind - kinds->items), text_of(kind, "title"),
                           kind == current))
            chosen = kind;
    return chosen == current ? NULL : chosen;
}

/* One rule, while it is drawn */

typedef struct drawn_rule {
    shell *owner;
    rules_editor *state;
    item entity;
    const cairn_value *value;
    sentence line;
    cairn_value changes;
    bool has_cause; /* a clause that has been drawn gives the later ones a part to call "it" */
} drawn_rule;

static void change(drawn_rule *rule, const char *key, cairn_value value) {
    value_set(shell_scratch(rule->owner), &rule->changes, key, value);
}

static void draw_trigger(drawn_rule *rule) {
    const cairn_value *kinds = value_get(rule->state->description, "triggers"), *chosen = NULL;
    cairn_value trigger = value_or(value_get(rule->value, "when"), EMPTY_RECORD);
    const cairn_value *kind = find_kind(kinds, &trigger);
    gui_begin_scope("when");
    if (sentence_begin_lead(&rule->line, "kind", "When", kind)) {
        chosen = choose_kind(kinds, kind);
        gui_end_popup();
    }
    if (sentence_draw_clause(rule->owner, &rule->line, kind, &trigger) || chosen)
        change(rule, "when",
               chosen ? rule_new_clause(rule->owner, chosen, rule->has_cause) : trigger);
    rule->has_cause = find_property(value_get(kind, "properties"), "part");
    gui_end_scope();
}

/* Edits `actions` in place, and returns whether it has. */
static bool draw_action(drawn_rule *rule, cairn_value *actions, size_t index) {
    arena *memory = shell_scratch(rule->owner);
    const cairn_value *kinds = value_get(rule->state->description, "actions"), *chosen = NULL;
    cairn_value clause = actions->items[index];
    const cairn_value *kind = find_kind(kinds, &clause);
    bool removed = false, raised = false;
    if (sentence_begin_lead(&rule->line, "kind", index ? "and" : "then", kind)) {
        removed = gui_menu_item("remove", "Remove this action", NULL, false);
        raised = index && gui_menu_item("raise", "Do this earlier", NULL, false);
        gui_separator();
        chosen = choose_kind(kinds, kind);
        gui_end_popup();
    }
    bool edited = sentence_draw_clause(rule->owner, &rule->line, kind, &clause) || chosen || raised;
    cairn_value *items = edited ? value_edit_items(memory, actions) : NULL;
    if (items) {
        items[index] = items[index - raised];
        items[index - raised] =
            chosen ? rule_new_clause(rule->owner, chosen, rule->has_cause) : clause;
    }
    if (removed)
        *actions = form_edited_list(memory, actions, index, NULL);
    const cairn_value *part = find_property(value_get(kind, "properties"), "part");
    rule->has_cause |= part && !value_get(part, "default");
    return edited || removed;
}

static void draw_actions(drawn_rule *rule) {
    cairn_value actions = value_or(value_find(rule->value, "do"), EMPTY_LIST);
    bool edited = false;
    gui_begin_scope("do");
    for (size_t i = 0; i < actions.count; i++) {
        gui_begin_numbered_scope(i);
        edited |= draw_action(rule, &actions, i);
        gui_end_scope();
    }
    if (rule->state->lacks_action == rule->entity.id && !rule->state->to_reveal) {
        rule->state->lacks_action = 0;
        gui_open_popup("add");
    }
    if (sentence_begin_lead(&rule->line, "add", actions.count ? " + " : "then…", NULL)) {
        const cairn_value *chosen =
            choose_kind(value_get(rule->state->description, "actions"), NULL);
        if (chosen)
            value_append(shell_scratch(rule->owner), &actions,
                         rule_new_clause(rule->owner, chosen, rule->has_cause));
        edited |= chosen != NULL;
        gui_end_popup();
    }
    gui_end_scope();
    if (edited)
        change(rule, "do", actions);
}

/* What lies either side of the sentence, which gets the rest of `row`. */
static void draw_margins(drawn_rule *rule, gui_box *row) {
    shell *self = rule->owner;
    float height = gui_row_height();
    bool enabled = !value_equal(value_get(rule->value, "enabled"), &VALUE_BOOLEAN(false));
    bool once = value_is_true(value_get(rule->value, "once"));
    gui_move_to((gui_point){cut_left(row, height).x, row->y});
    if (control_checkbox("enabled", "", enabled, false))
        change(rule, "enabled", enabled ? VALUE_BOOLEAN(false) : VALUE_NULL);
    gui_tooltip("Whether the rule runs.");

    bool is_selected = selection_has(&self->document->selection, rule->entity);
    phrase name = panels_item_name(self, rule->entity);
    gui_move_to((gui_point){cut_left(row, NAME_WIDTH + GAP).x, row->y});
    if (control_label("name", NAME_WIDTH, is_selected ? GUI_ACCENT : GUI_FAINT_TEXT, name.text)
            .clicked)
        document_select(self->document, SELECT_ONLY, &rule->entity, 1);
    gui_tooltip(phrase_of("%s. Select it to rename or duplicate it.", name.text).text);

    gui_move_to((gui_point){cut_right(row, height).x, row->y});
    if (control_icon_button("close", "Remove the rule"))
        document_remove_rule(self->document, rule->entity.id);
    gui_move_to((gui_point){cut_right(row, control_button_width("Once") + GAP).x, row->y});
    if (control_checkbox("once", "Once", once, false))
        change(rule, "once", once ? VALUE_NULL : VALUE_BOOLEAN(true));
    gui_tooltip("It fires only the first time.");
    cut_right(row, GAP);
}

static void draw_mark(sentence *line, const char *problem) {
    phrase text = phrase_of("This rule cannot work: %s.", problem);
    gui_box row = {line->left, line->pen.y + gui_row_height(), line->right - line->left,
                   gui_row_height()};
    line->pen.y = row.y;
    gui_move_to((gui_point){row.x, row.y});
    control_label("problem", fmaxf(row.width, 1), GUI_WARNING, text.text);
    gui_tooltip(text.text);
}

static void draw_rule(shell *self, rules_editor *state, cairn_id id) {
    gui_box whole = gui_room(), row = whole;
    drawn_rule rule = {.owner = self,
                       .state = state,
                       .entity = {ITEM_ENTITY, id},
                       .value = value_get(document_inspect_entity(self->document, id), "rule"),
                       .changes = EMPTY_RECORD};
    gui_begin_numbered_scope(id);
    draw_margins(&rule, &row);
    rule.line = (sentence){.left = row.x, .right = row.x + row.width, .pen = {row.x, row.y}};
    draw_trigger(&rule);
    draw_actions(&rule);
    const char *problem = rule_marks_find(&self->rule_marks, id);
    if (problem)
        draw_mark(&rule.line, problem);
    gui_move_to((gui_point){whole.x, rule.line.pen.y + gui_row_height() + floorf(GAP / 2)});
    gui_separator();
    gui_end_scope();
    if (rule.changes.count)
        document_change_rule(self->document, id, shell_gesture(self, rule.line.dragging),
                             rule.changes);
}

/* The panel */

static float last_height(const rules_editor *state, cairn_id id) {
    const rule_height *known =
        find_id(state->heights.data, LIST_COUNT(&state->heights, rule_height), sizeof *known, id);
    return known ? known->height : gui_row_height() + GAP;
}

static void draw_list(shell *self, rules_editor *state) {
    gui_box sight = gui_room();
    gui_begin_scrolling("rules", 0, 0, (gui_point){0, 0});
    gui_point start = {gui_room().x, gui_room().y};
    float top = start.y;
    byte_buffer entities = document_entities(self->document), heights = {0};
    cairn_id to_reveal = state->to_reveal;
    FOR_EACH_IN (cairn_entity_info, entity, &entities) {
        if (!(entity->components & CAIRN_COMPONENT_RULE))
            continue;
        rule_height next = {entity->id, last_height(state, entity->id)};
        bool is_in_sight = top + next.height >= sight.y && top <= sight.y + sight.height;
        if (is_in_sight || entity->id == to_reveal) {
            gui_move_to((gui_point){start.x, top});
            draw_rule(self, state, entity->id);
            next.height = gui_room().y - top;
        }
        if (entity->id == to_reveal) {
            gui_scroll_to(top - start.y, top - start.y + next.height);
            state->to_reveal = 0;
            self->stale = true;
        }
        top += next.height;
        LIST_ADD(&heights, next);
    }
    gui_move_to((gui_point){start.x, top});
    gui_space(1, 1);
    gui_end_scrolling();
    buffer_release(&state->heights);
    state->heights = heights;
}

static void draw_heading(shell *self, rules_editor *state) {
    if (state->asks_for_trigger)
        gui_open_popup("new");
    state->asks_for_trigger = false;
    if (control_begin_choice("new", "+ When…", control_button_width("+ When…") + GAP)) {
        const cairn_value *chosen = choose_kind(value_get(state->description, "triggers"), NULL);
        if (chosen) {
            document_add_rule(self->document, rule_new_clause(self, chosen, false));
            state->to_reveal = state->lacks_action = panels_next_entity(self);
        }
        gui_end_popup();
    }
    gui_same_line(2 * GAP);
    size_t marked = rule_marks_count(&self->rule_marks);
    if (marked)
        control_label("summary", 0, GUI_WARNING,
                      phrase_of("%s cannot work.", phrase_count(marked, "rule").text).text);
    else
        control_label("summary", 0, GUI_FAINT_TEXT,
                      "Rules run while the world plays. A new one is about what is selected.");
}

static void draw_rules(shell *self, void *context) {
    rules_editor *state = context;
    const cairn_scenes *scenes = self->tables.scenes;
    if (!OFFERS(cairn_scenes, scenes, rules)) {
        control_note("This scene plugin has no rules.");
        return;
    }
    if (!state->description)
        state->description = read_description(&state->memory, scenes->rules->describe);
    rule_marks_update(&self->rule_marks, self);
    draw_heading(self, state);
    draw_list(self, state);
}

extern const panel rules_panel;

/* Selecting a rule, as in the tree, brings it into sight. */
static void follow_selection(shell *self, void *context) {
    rules_editor *state = context;
    const selection *chosen = &self->document->selection;
    cairn_entity_info entity;
    if (item_equals(chosen->active, state->followed))
        return;
    state->followed = chosen->active;
    if (chosen->count == 1 && chosen->active.kind == ITEM_ENTITY &&
        self->tables.scenes->read_entity(shell_snapshot(self)->scene, chosen->active.id, &entity) &&
        entity.components & CAIRN_COMPONENT_RULE) {
        panels_show(self, &rules_panel);
        state->to_reveal = entity.id;
        self->stale = true;
    }
}

static void release_editor(shell *self, void *context) {
    (void)self;
    rules_editor *state = context;
    buffer_release(&state->heights);
    arena_release(&state->memory);
}

const panel rules_panel = {
    "Rules",        SIDE_BOTTOM,      draw_rules,        sizeof(rules_editor),
    release_editor, follow_selection, .on_request = true};

void rule_add(shell *self, const request *asked) {
    (void)asked;
    ((rules_editor *)panels_show(self, &rules_panel))->asks_for_trigger = true;
}
