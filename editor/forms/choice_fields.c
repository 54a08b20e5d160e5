/* Fields that are switched, typed, or chosen from a list. */
#include "forms/field.h"
#include "shell/shell.h"

#include <formats/list.h>

static const char *text_shown(const field *shown) {
    return value_text(shown->value) && !shown->mixed ? value_text(shown->value) : "";
}

void field_boolean(const field *shown) {
    bool value = value_is_true(shown->value) && !shown->mixed;
    if (control_checkbox("value", "", value, shown->mixed))
        field_change(shown, VALUE_BOOLEAN(!value));
}

void field_text(const field *shown) {
    const char *typed = control_text("value", text_shown(shown), shown->mixed ? MIXED : "none", 0);
    if (typed)
        field_change(shown, *typed ? VALUE_TEXT(typed) : VALUE_NULL);
}

void field_code(const field *shown) {
    if (control_button("Edit the script"))
        shell_defer(shown->whole->owner, script_show, 0, NULL);
}

void field_choice(const field *shown) {
    const char *current = text_shown(shown);
    const char *label = shown->mixed ? MIXED : *current ? current : "automatic";
    if (!control_begin_choice("value", phrase_from_key(label).text, 0))
        return;
    uint64_t number = 0;
    FOR_EACH_VALUE (choice, value_get(shown->property, "choices")) {
        const char *key = value_text(choice);
        if (key && control_option(number++, phrase_from_key(key).text, !strcmp(key, current)))
            field_change(shown, *choice);
    }
    gui_end_popup();
}

void field_layer(const field *shown) {
    if (!control_begin_choice("value", shown->mixed ? MIXED : text_shown(shown), 0))
        return;
    uint64_t number = 0;
    FOR_EACH_VALUE (layer, shell_snapshot(shown->whole->owner)->layers)
        if (control_option(number++, layer->key, !strcmp(layer->key, text_shown(shown))))
            field_change(shown, VALUE_TEXT(layer->key));
    gui_end_popup();
}

void field_key(const field *shown) {
    shell *owner = shown->whole->owner;
    const char *current = text_shown(shown), *heard = owner->input.heard_key;
    if (!control_begin_choice("value", *current ? key_label(&owner->display, current).text : "None",
                              0))
        return;
    control_caption(GUI_TEXT, "Press a key, or a gamepad's button, stick or trigger.");
    control_caption(GUI_FAINT_TEXT, "Escape leaves it as it is.");
    owner->input.listening = true;
    if (heard && strcmp(heard, "escape") != 0)
        field_change(shown, VALUE_TEXT(heard));
    if (heard)
        gui_close_current_popup();
    gui_end_popup();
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

static byte_buffer find_candidates(const field *shown, const char *query) {
    document *edited = shown->whole->owner->document;
    const catalog *names = document_snapshot(edited)->catalog;
    item_kind kind = kind_referred_to(shown);
    byte_buffer found = {.memory = &edited->scratch};
    if (kind == ITEM_ENTITY) {
        byte_buffer all = document_entities(edited);
        FOR_EACH_IN (cairn_entity_info, entity, &all)
            offer(&found, query, (candidate){entity->id, entity->name});
    } else if (kind == ITEM_RESOURCE) {
        byte_buffer all = document_resources(edited);
        FOR_EACH_IN (cairn_resource_info, resource, &all)
            if (!strcmp(resource->type, shown->type))
                offer(&found, query, (candidate){resource->id, resource->name});
    } else {
        FOR_EACH_OF (entry, names->entries[kind], names->counts[kind])
            offer(&found, query, (candidate){entry->id, entry->name});
    }
    return found;
}

/* True if one was chosen. */
static bool draw_candidates(const field *shown, const char *query) {
    byte_buffer found = find_candidates(shown, query);
    bool optional = !value_is_true(value_get(shown->property, "required"));
    gui_begin_scrolling("candidates", gui_scaled(220), 8 * gui_row_height(), (gui_point){0, 0});
    bool chosen = optional && control_entry(0, NULL, "None", "", !shown->value).clicked;
    if (chosen)
        field_change(shown, VALUE_NULL);
    size_t count = LIST_COUNT(&found, candidate);
    for (gui_rows rows = gui_begin_rows(count, gui_row_height()); gui_next_row(&rows) && count;) {
        candidate next = LIST_ITEMS(&found, candidate)[rows.index];
        phrase name =
            panels_item_name(shown->whole->owner, (item){kind_referred_to(shown), next.id});
        if (control_entry(next.id, NULL, name.text, "", false).clicked && !chosen) {
            chosen = true;
            field_change(shown, next.name ? VALUE_TEXT(next.name) : VALUE_INTEGER(next.id));
        }
    }
    gui_end_scrolling();
    return chosen;
}

void field_reference(const field *shown) {
    static phrase query; /* in the one list that can be open */
    item target = {kind_referred_to(shown), value_id(shown->value)};
    phrase label = shown->mixed         ? phrase_of(MIXED)
                   : *text_shown(shown) ? phrase_of("%s", text_shown(shown))
                   : target.id          ? panels_item_name(shown->whole->owner, target)
                                        : phrase_of("None");
    if (!gui_has_popup())
        *query.text = '\0';
    if (!control_begin_choice("value", label.text, 0))
        return;
    control_search("query", &query, "Search", gui_scaled(220), false);
    if (draw_candidates(shown, query.text))
        gui_close_current_popup();
    gui_end_popup();
}
