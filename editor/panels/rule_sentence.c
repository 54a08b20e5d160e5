#include "shell/shell.h"

#include "document/rule_references.h"
#include "forms/field.h"
#include "panels/rule_sentence.h"
#include "panels/rule_targets.h"

#include <formats/list.h>

#define WIDEST_CONTROL gui_scaled(240)
#define LIST_WIDTH gui_scaled(220)

static void wrap_unless_fits(sentence *line, float width) {
    if (line->pen.x > line->left && line->pen.x + width > line->right)
        line->pen = (gui_point){line->left, line->pen.y + gui_row_height() + floorf(GAP / 2)};
}

/* Makes room for the next widget, and returns how much there is. */
static float sentence_place(sentence *line, float width) {
    width = ceilf(fmaxf(fminf(width, line->right - line->left), 1));
    wrap_unless_fits(line, width);
    gui_move_to(line->pen);
    line->pen.x += width + floorf(GAP);
    return width;
}

static float place_control(sentence *line, const char *text, float trimmings) {
    return sentence_place(line,
                          fminf(gui_measure(GUI_REGULAR, text).x + trimmings, WIDEST_CONTROL));
}

static bool sentence_begin_choice(sentence *line, const char *id, const char *shown) {
    return control_begin_choice(id, shown, place_control(line, shown, gui_scaled(28)));
}

bool sentence_begin_lead(sentence *line, const char *id, const char *word,
                         const cairn_value *kind) {
    /* A slot's name in its braces is about as wide as its control, less the control's padding. */
    const char *words = text_of(kind, "sentence");
    float likely = gui_measure(GUI_BOLD, word).x + gui_measure(GUI_REGULAR, words).x;
    for (const char *slot = strchr(words, '{'); slot; slot = strchr(slot + 1, '{'))
        likely += 4 * GAP;
    wrap_unless_fits(line, likely);

    float width = sentence_place(line, gui_measure(GUI_BOLD, word).x + GAP);
    gui_region region = gui_add_region(id, width, gui_row_height());
    gui_describe(word);
    gui_tooltip(kind ? "Click to change what follows." : "Add an action.");
    if (region.hovered)
        gui_paint_box(region.box, GUI_HOVERED, ROUNDING);
    gui_paint_label(GUI_BOLD, region.box, 0.5F, GUI_ACCENT, word);
    line->pen.x -= floorf(GAP / 2);
    if (region.clicked)
        gui_open_popup(id);
    return gui_begin_popup(id, &(gui_point){region.box.x, region.box.y + region.box.height});
}

/* A clause while it is drawn. */
typedef struct drawn_clause {
    shell *owner;
    sentence *line;
    const cairn_value *kind;
    cairn_value *value;
    bool changed;
} drawn_clause;

static const cairn_value *property_of(const drawn_clause *clause, const char *key) {
    return find_property(value_get(clause->kind, "properties"), key);
}

static void change(drawn_clause *clause, const char *key, cairn_value value) {
    if (value.type == CAIRN_VALUE_NULL)
        value_remove(shell_scratch(clause->owner), clause->value, key);
    else
        value_set(shell_scratch(clause->owner), clause->value, key, value);
    clause->changed = true;
}

/* References */

typedef struct offer {
    item item;
    const char *key;
} offer;

/* What the references in `keys` can take, with all of the selection first. */
static byte_buffer find_offers(const drawn_clause *clause, const cairn_value *keys,
                               const char *query, size_t *selected) {
    byte_buffer first = {.memory = shell_scratch(clause->owner)}, rest = first;
    FOR_EACH_VALUE (key, keys) {
        size_t own;
        byte_buffer items = rule_candidates(clause->owner, property_of(clause, key->text), &own);
        for (size_t i = 0; i < LIST_COUNT(&items, item); i++) {
            offer next = {LIST_ITEMS(&items, item)[i], key->text};
            if (!*query || text_matches(panels_item_name(clause->owner, next.item).text, query))
                LIST_ADD(i < own ? &first : &rest, next);
        }
    }
    *selected = LIST_COUNT(&first, offer);
    buffer_append(&first, rest.data, rest.size);
    return first;
}

static void draw_offers(drawn_clause *clause, const cairn_value *keys, const char *query) {
    shell *self = clause->owner;
    const char *key = keys->items->text, *otherwise = text_of(property_of(clause, key), "default");
    size_t selected;
    byte_buffer offers = find_offers(clause, keys, query, &selected);
    size_t count = LIST_COUNT(&offers, offer);
    gui_begin_scrolling("candidates", LIST_WIDTH, 7 * gui_row_height(), (gui_point){0, 0});
    gui_begin_scope("default");
    if (*otherwise && control_entry(0, NULL, otherwise, "", false).clicked)
        change(clause, key, VALUE_NULL);
    gui_end_scope();
    for (gui_rows rows = gui_begin_rows(count, gui_row_height()); gui_next_row(&rows) && count;) {
        offer next = LIST_ITEMS(&offers, offer)[rows.index];
        if (!control_entry(rows.index, panels_item_icon(self, next.item),
                           panels_item_name(self, next.item).text,
                           rows.index < selected ? "selected" : "", false)
                 .clicked)
            continue;
        rule_set_target(self, clause->kind, clause->value, next.key, next.item);
        clause->changed = true;
    }
    if (!count && !*otherwise)
        control_note("There is none.");
    gui_end_scrolling();
}

static phrase name_reference(const drawn_clause *clause, const cairn_value *keys) {
    FOR_EACH_VALUE (key, keys) {
        const cairn_value *target = value_find(clause->value, key->text);
        item named = {rule_reference_kind(key->text), value_id(target)};
        if (value_text(target))
            return phrase_of("%s", target->text);
        if (target)
            return *panels_item_type(clause->owner, named)
                       ? panels_item_name(clause->owner, named)
                       : phrase_of("%s %s", item_key(named.kind),
                                   phrase_number((double)named.id).text);
    }
    const char *otherwise = text_of(property_of(clause, keys->items->text), "default");
    return phrase_of("%s", *otherwise ? otherwise : "choose…");
}

static void draw_reference(drawn_clause *clause, const cairn_value *keys) {
    static phrase query; /* in the one list that can be open */
    if (!gui_has_popup())
        *query.text = '\0';
    if (!sentence_begin_choice(clause->line, keys->items->text, name_reference(clause, keys).text))
        return;
    control_search("query", &query, "Search", LIST_WIDTH, false);
    draw_offers(clause, keys, query.text);
    if (clause->changed)
        gui_close_current_popup();
    gui_end_popup();
}

/* Choices */

static phrase in_lower_case(const char *key) {
    phrase words = phrase_of("%s", key);
    for (char *mark = strpbrk(words.text, "._"); mark; mark = strpbrk(mark, "._"))
        *mark = ' ';
    return words;
}

/* `choices` is a list of texts, or a record whose keys are the choices. */
static void draw_choice(drawn_clause *clause, const char *key, const char *current,
                        const cairn_value *choices) {
    if (!sentence_begin_choice(clause->line, key, in_lower_case(current).text))
        return;
    uint64_t number = 0;
    FOR_EACH_VALUE (choice, choices) {
        const char *word = value_text(choice) ? choice->text : choice->key;
        if (control_option(number++, in_lower_case(word).text, !strcmp(word, current)))
            change(clause, key, VALUE_TEXT(word));
    }
    gui_end_popup();
}

/* Fields */

/* The numbers of a clause that drives something are in the unit of what it drives. */
static cairn_value describe_number(const drawn_clause *clause, const cairn_value *property) {
    cairn_value described = *property;
    if (!property_of(clause, "property"))
        return described;
    cairn_value drivable = rule_drivable(clause->owner, clause->value);
    const cairn_value *driven = value_get(&drivable, text_of(clause->value, "property"));
    if (value_get(driven, "unit"))
        value_set(shell_scratch(clause->owner), &described, "unit", *value_get(driven, "unit"));
    return described;
}

/* A form's field takes the rest of its row, so each gets a row of its own width. */
static void draw_field(drawn_clause *clause, const cairn_value *property) {
    static const struct {
        const char *type;
        void (*draw)(const field *shown);
        float least_width;
    } types[] = {{"number", field_number, 44},   {"integer", field_number, 44},
                 {"vector", field_numbers, 150}, {"color", field_color, 44},
                 {"key", field_key, 48},         {"counter", field_text, 60},
                 {"text", field_text, 120}};
    item joint = rule_target(clause->owner, clause->value, "constraint");
    form row = {.owner = clause->owner, .objects = {clause->value}, .count = 1};
    if (form_travel_of(panels_item_type(clause->owner, joint)) == TRAVEL_SLIDES)
        row.travel = TRAVEL_SLIDES;
    cairn_value described = describe_number(clause, property);
    field shown = {&row, &described, text_of(property, "name"), text_of(property, "type")};
    shown.value = field_value_of(&shown, 0);

    size_t type = 0;
    while (type + 1 < COUNT_OF(types) && strcmp(types[type].type, shown.type) != 0)
        type++;
    phrase content = value_text(shown.value)    ? phrase_of("%s  ", shown.value->text)
                     : *field_unit(&shown).text ? phrase_of("-0.00 %s", field_unit(&shown).text)
                                                : phrase_number(value_number(shown.value));
    float room = types[type].draw == field_key ? gui_scaled(28) : 2 * GAP;
    float width =
        fmaxf(gui_measure(GUI_REGULAR, content.text).x + room, gui_scaled(types[type].least_width));
    gui_begin_scrolling(shown.key, sentence_place(clause->line, fminf(width, WIDEST_CONTROL)),
                        gui_row_height(), (gui_point){0, 0});
    types[type].draw(&shown);
    gui_tooltip(text_of(property, "help"));
    gui_end_scrolling();
    FOR_EACH_VALUE (edited, &row.changes)
        change(clause, edited->key, *edited);
    clause->line->dragging |= row.dragging;
}

/* The sentence */

/* `names` is a key; or for a target that may be of several kinds, keys with bars between them. */
static void draw_slot(drawn_clause *clause, cairn_bytes names) {
    arena *memory = shell_scratch(clause->owner);
    cairn_value keys = EMPTY_LIST;
    for (const char *rest = arena_copy(memory, names); *rest; rest += *rest == '|') {
        cairn_bytes key = {rest, strcspn(rest, "|")};
        value_add(memory, &keys, NULL, VALUE_TEXT(arena_copy(memory, key)));
        rest += key.size;
    }
    const cairn_value *property = keys.count ? property_of(clause, keys.items->text) : NULL;
    if (!property)
        return;
    const char *key = keys.items->text, *current = text_of(clause->value, key);
    if (rule_reference_kind(key) != ITEM_KIND_COUNT) {
        draw_reference(clause, &keys);
    } else if (!strcmp(text_of(property, "type"), "property")) {
        cairn_value drivable = rule_drivable(clause->owner, clause->value);
        draw_choice(clause, key, *current ? current : "drive", &drivable);
    } else if (value_get(property, "choices")) {
        draw_choice(clause, key, *current ? current : text_of(property, "default"),
                    value_get(property, "choices"));
    } else {
        draw_field(clause, property);
    }
}

bool sentence_draw_clause(shell *self, sentence *line, const cairn_value *kind,
                          cairn_value *clause) {
    drawn_clause drawn = {.owner = self, .line = line, .kind = kind, .value = clause};
    uint64_t word_count = 0;
    for (const char *rest = text_of(kind, "sentence"); *rest; rest += strspn(rest, "} ")) {
        bool is_slot = *rest == '{';
        cairn_bytes piece = {rest + is_slot, strcspn(rest + is_slot, "} ")};
        rest += is_slot + piece.size;
        if (is_slot) {
            draw_slot(&drawn, piece);
            continue;
        }
        const char *word = arena_copy(shell_scratch(self), piece);
        gui_begin_numbered_scope(word_count++);
        control_label("word", place_control(line, word, 1), GUI_TEXT, word);
        line->pen.x -= floorf(GAP / 3);
        gui_end_scope();
    }
    return drawn.changed;
}
