/* Fields that are switched, typed, or chosen from a list. */
#include "forms/field.h"
#include "runner/list.h"
#include "shell/shell.h"

static const char *text_shown(const field *shown) {
    return json_is_string(shown->value) && !shown->mixed ? json_string_value(shown->value) : "";
}

json_t *field_boolean(const field *shown) {
    bool value = json_is_true(shown->value) && !shown->mixed;
    return control_checkbox("value", "", value, shown->mixed) ? json_boolean(!value) : NULL;
}

json_t *field_text(const field *shown) {
    const char *typed = control_text("value", text_shown(shown), shown->mixed ? MIXED : "none", 0);
    return !typed ? NULL : *typed ? json_string(typed) : json_null();
}

json_t *field_code(const field *shown) {
    if (control_button("Edit the script"))
        shell_defer(shown->whole->owner, script_show, 0, NULL);
    return NULL;
}

json_t *field_choice(const field *shown) {
    const char *current = text_shown(shown);
    const char *label = shown->mixed ? MIXED : *current ? current : "automatic";
    if (!control_begin_choice("value", phrase_from_key(label).text, 0))
        return NULL;
    json_t *chosen = NULL, *choice;
    size_t index;
    json_array_foreach (json_object_get(shown->property, "choices"), index, choice) {
        const char *key = json_string_value(choice);
        if (key && control_option(index, phrase_from_key(key).text, !strcmp(key, current)))
            chosen = choice;
    }
    gui_end_popup();
    return json_incref(chosen);
}

json_t *field_layer(const field *shown) {
    if (!control_begin_choice("value", shown->mixed ? MIXED : text_shown(shown), 0))
        return NULL;
    const char *name, *chosen = NULL;
    json_t *partners;
    uint64_t number = 0;
    json_object_foreach (shell_snapshot(shown->whole->owner)->layers, name, partners)
        if (control_option(number++, name, !strcmp(name, text_shown(shown))))
            chosen = name;
    gui_end_popup();
    return json_string(chosen);
}

json_t *field_key(const field *shown) {
    const char *current = text_shown(shown);
    if (!control_begin_choice("value", *current ? phrase_from_key(current).text : "None", 0))
        return NULL;
    control_caption(GUI_TEXT, "Press a key, or Escape to leave it as it is.");
    const char *pressed = shown->whole->owner->input.pressed_key;
    if (pressed && !strcmp(pressed, "escape"))
        pressed = NULL;
    if (pressed)
        gui_close_current_popup();
    gui_end_popup();
    return json_string(pressed);
}

typedef struct candidate {
    cairn_id id;
    const char *name; /* or NULL */
} candidate;

static item_kind kind_referred_to(const field *shown) {
    item_kind kind = ITEM_PART;
    while (kind < ITEM_RESOURCE && strcmp(item_key(kind), shown->type) != 0)
        kind++;
    return kind;
}

static void offer(byte_buffer *found, const char *query, candidate next) {
    if (text_matches(next.name ? next.name : "", query))
        LIST_ADD(found, next);
}

static void find_candidates(const field *shown, const char *query, byte_buffer *found) {
    const shell *self = shown->whole->owner;
    const catalog *names = shell_snapshot(self)->catalog;
    item_kind kind = kind_referred_to(shown);
    byte_buffer all = {0};
    if (kind == ITEM_ENTITY) {
        panels_read_entities(self, &all);
        FOR_EACH (cairn_entity_info, entity, &all)
            offer(found, query, (candidate){entity->id, entity->name});
    } else if (kind == ITEM_RESOURCE) {
        panels_read_resources(self, &all);
        FOR_EACH (cairn_resource_info, resource, &all)
            if (!strcmp(resource->type, shown->type))
                offer(found, query, (candidate){resource->id, resource->name});
    } else {
        for (size_t i = 0; i < names->counts[kind]; i++)
            offer(found, query,
                  (candidate){names->entries[kind][i].id, names->entries[kind][i].name});
    }
    buffer_release(&all);
}

static json_t *draw_candidates(const field *shown, const char *query) {
    byte_buffer found = {0};
    find_candidates(shown, query, &found);
    bool optional = !json_is_true(json_object_get(shown->property, "required"));
    json_t *chosen = NULL;
    size_t first, end;
    gui_begin_scrolling("candidates", gui_scaled(220), 8 * gui_row_height(), (gui_point){0, 0});
    if (optional && control_entry(NULL, "None", "", !shown->value).clicked)
        chosen = json_null();
    gui_begin_rows(LIST_COUNT(&found, candidate), gui_row_height(), &first, &end);
    for (size_t i = first; found.data && i < end; i++) {
        candidate next = LIST_ITEMS(&found, candidate)[i];
        phrase name =
            panels_item_name(shown->whole->owner, (item){kind_referred_to(shown), next.id});
        gui_begin_numbered_scope(next.id);
        if (control_entry(NULL, name.text, "", false).clicked && !chosen)
            chosen = next.name ? json_string(next.name) : id_to_json(next.id);
        gui_end_scope();
    }
    gui_end_rows();
    gui_end_scrolling();
    buffer_release(&found);
    return chosen;
}

json_t *field_reference(const field *shown) {
    static phrase query; /* in the one list that can be open */
    item target = {kind_referred_to(shown), (cairn_id)json_integer_value(shown->value)};
    phrase label = shown->mixed         ? phrase_of(MIXED)
                   : *text_shown(shown) ? phrase_of("%s", text_shown(shown))
                   : target.id          ? panels_item_name(shown->whole->owner, target)
                                        : phrase_of("None");
    if (!gui_has_popup())
        *query.text = '\0';
    if (!control_begin_choice("value", label.text, 0))
        return NULL;
    control_search("query", &query, "Search", gui_scaled(220), false);
    json_t *chosen = draw_candidates(shown, query.text);
    if (chosen)
        gui_close_current_popup();
    gui_end_popup();
    return chosen;
}
