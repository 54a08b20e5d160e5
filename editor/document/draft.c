#include "document/draft.h"

#include "runner/list.h"

#include <ctype.h>

void draft_command(draft *plan, json_t *command) {
    if (json_array_append_new(plan->commands, command))
        plan->failed = true;
}

void draft_set(draft *plan, item target, json_t *values) {
    bool moves = json_object_get(values, "position") || json_object_get(values, "rotation");
    json_t *command = json_pack("{sssoso}", "op", "set", item_key(target.kind),
                                id_to_json(target.id), "values", values);
    if (moves && target.kind == ITEM_PART)
        json_object_set_new(command, "alone", json_true());
    draft_command(plan, command);
}

void draft_remove(draft *plan, item target) {
    draft_command(
        plan, json_pack("{ssso}", "op", "remove", item_key(target.kind), id_to_json(target.id)));
}

cairn_id draft_reserve_id(draft *plan, item_kind kind) {
    return plan->next_ids[kind <= ITEM_FORCE ? ITEM_PART : kind]++;
}

/* How much of a name is left without a space and a number at its end. */
static int stem_length(const char *name) {
    size_t length = strlen(name), end = length;
    while (end && isdigit((unsigned char)name[end - 1]))
        end--;
    return (int)(end > 1 && end < length && name[end - 1] == ' ' ? end - 1 : length);
}

static bool is_taken(const draft *plan, item_kind kind, const json_t *given, const json_t *name) {
    return name && (json_object_get(given, json_string_value(name)) ||
                    context_resolve(plan->sim, kind, name));
}

json_t *draft_reserve_name(draft *plan, item_kind kind, const char *wanted) {
    if (!json_object_get(plan->names, item_key(kind)))
        json_object_set_new(plan->names, item_key(kind), json_pack("[{}{}]"));
    json_t *given = json_array_get(json_object_get(plan->names, item_key(kind)), 0);
    json_t *counters = json_array_get(json_object_get(plan->names, item_key(kind)), 1);
    json_t *name = json_string(wanted);
    int stem = stem_length(wanted);
    json_int_t number = json_integer_value(json_object_getn(counters, wanted, stem));
    while (is_taken(plan, kind, given, name)) {
        number = number ? number + 1 : 2;
        json_decref(name);
        name = json_sprintf("%.*s %" JSON_INTEGER_FORMAT, stem, wanted, number);
    }
    json_object_setn_new(counters, wanted, stem, json_integer(number));
    if (json_object_set_new(given, json_string_value(name), json_true()))
        plan->failed = true;
    return name;
}

cairn_id draft_add(draft *plan, item_kind kind, json_t *object) {
    cairn_id id = id_of(object, "id");
    if (!id) {
        id = draft_reserve_id(plan, kind);
        json_object_set_new(object, "id", id_to_json(id));
        if (*text_of(object, "name"))
            json_object_set_new(object, "name",
                                draft_reserve_name(plan, kind, text_of(object, "name")));
    }
    draft_command(plan, json_pack("{ssso}", "op", "add", item_key(kind), object));
    return id;
}
