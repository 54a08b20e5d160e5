#include "commands.h"

#include "keys.h"
#include "text.h"

#include <formats/buffer.h>
#include <formats/error.h>
#include <formats/hint.h>
#include <string.h>

/* Takes over `command`, which is NULL if there was no memory for it. */
static bool note_undo(edit *change, json_t *command) {
    return !json_array_append_new(change->undo, command) || error_out_of_memory(change->error);
}

/* NULL when memory runs out. */
static json_t *to_json(const edit *change, catalog_index index, cairn_id id) {
    byte_buffer text = {0};
    cairn_sink sink = buffer_sink(&text);
    json_writer writer;
    json_writer_start(&writer, &sink, JSON_ONE_LINE);
    object_write(&change->version, index, id, &writer);
    json_t *json = json_writer_finish(&writer) ? json_parse(buffer_bytes(&text), NULL) : NULL;
    buffer_release(&text);
    return json;
}

static cairn_id find_target(edit *change, catalog_index index, const json_t *target) {
    reference given = {id_from_json(target), (char *)json_string_value(target)};
    if (is_given(given))
        return catalog_resolve(&change->version, index, given, change->error);
    error_set(change->error, "%s: expected a name or an id", catalog_kind_name(index));
    return 0;
}

/* An entity that `moves` to another parent takes its descendants to another depth. */
static bool put_in(edit *change, catalog_index index, cairn_id id, const json_t *object,
                   bool moves) {
    catalog *version = &change->version;
    if (!object_read(version, index, id, object, change->error))
        return false;
    entity *added = index == ENTITIES ? (entity *)catalog_entity(version, id) : NULL;
    return !added || (catalog_link_entity(version, added, change->error) &&
                      catalog_check_ancestry(version, added, moves, change->error));
}

static bool take_out(edit *change, catalog_index index, cairn_id id) {
    catalog *version = &change->version;
    return index == ENTITIES
               ? catalog_remove_entity(version, catalog_entity(version, id), change->error)
               : catalog_remove_resource(version, catalog_resource(version, id), change->error);
}

static bool apply_add(edit *change, catalog_index index, json_t *command) {
    const char *kind = catalog_kind_name(index);
    json_t *object = json_object_get(command, kind);
    cairn_id id;
    if (!take_id(&change->version, index, object, &id, change->error) ||
        !put_in(change, index, id, object, false))
        return blame(change->error, kind, json_string_value(json_object_get(object, "name")), id);
    return note_undo(change, json_pack("{sssI}", "op", "remove", kind, (json_int_t)id));
}

static bool remove_with_descendants(edit *change, catalog_index index, cairn_id id) {
    const entity *child;
    tree_walk walk;
    while (index == ENTITIES &&
           (child = tree_first(&walk, change->version.indexes[ENTITIES_BY_PARENT], id)))
        if (!remove_with_descendants(change, index, child->id))
            return false;
    json_t *removed = to_json(change, index, id);
    return note_undo(change, json_pack("{ssso}", "op", "add", catalog_kind_name(index), removed)) &&
           take_out(change, index, id);
}

static bool apply_remove(edit *change, catalog_index index, json_t *command) {
    cairn_id id = find_target(change, index, json_object_get(command, catalog_kind_name(index)));
    return id && remove_with_descendants(change, index, id);
}

/* A merge patch (RFC 7386), which also fills `undo` with the patch that takes it back. */
static bool merge(const property_table *table, json_t *object, json_t *patch, json_t *undo,
                  cairn_error *error) {
    const char *key;
    json_t *value;
    json_object_foreach (patch, key, value) {
        const property *row = properties_find(table, key, error);
        if (!row)
            return false;
        json_t *old = json_object_get(object, key);
        bool nested = row->type == PROPERTY_OBJECT && json_is_object(value);
        if (!nested) {
            if (json_object_set(undo, key, old ? old : json_null()) ||
                (json_is_null(value) ? old && json_object_del(object, key)
                                     : json_object_set(object, key, value)))
                return error_out_of_memory(error);
            continue;
        }
        if (json_object_set_new(undo, key, json_object()) ||
            (!old && json_object_set_new(object, key, json_object())))
            return error_out_of_memory(error);
        if (!merge(row->table, json_object_get(object, key), value, json_object_get(undo, key),
                   error))
            return error_prefix(error, "%s", key);
        if (!old)
            json_object_set(undo, key, json_null());
    }
    return true;
}

static bool apply_set(edit *change, catalog_index index, json_t *command) {
    const char *kind = catalog_kind_name(index);
    json_t *target = json_object_get(command, kind), *values = json_object_get(command, "values");
    cairn_id id = find_target(change, index, target);
    if (!id)
        return false;
    if (!json_is_object(values))
        return error_set(change->error, "values: expected an object");
    if (id_from_json(json_object_get(values, "id")) == id)
        json_object_del(values, "id");

    const property_table *table = index == ENTITIES ? &entity_properties : &resource_properties;
    json_t *object = to_json(change, index, id), *undo = json_object();
    json_object_del(object, "id");
    bool done =
        ((object && undo) || error_out_of_memory(change->error)) &&
        merge(table, object, values, undo, change->error) && take_out(change, index, id) &&
        put_in(change, index, id, object, json_object_get(values, "parent")) &&
        note_undo(change, json_pack("{sssIsO}", "op", "set", kind, (json_int_t)id, "values", undo));
    json_decref(object);
    json_decref(undo);
    return done || blame(change->error, kind, json_string_value(target), id);
}

static bool apply_key(edit *change, catalog_index index, json_t *command) {
    (void)index;
    json_t *key = json_object_get(command, "key"), *down = json_object_get(command, "down");
    if (!json_is_boolean(down))
        return error_set(change->error, "down: expected true or false");
    const char *name = json_string_value(key);
    bool was_down = name && keys_held(&change->version, name);
    if (!keys_set(&change->version, key, json_is_true(down), change->error))
        return error_prefix(change->error, "key");
    return note_undo(change, json_pack("{sssOsb}", "op", "key", "key", key, "down", was_down)) &&
           (was_down == json_is_true(down) ||
            keys_drive(&change->version, name, change->effects, change->error));
}

static bool apply_group(edit *change, catalog_index index, json_t *command) {
    (void)index;
    json_t *commands = json_object_get(command, "commands");
    if (!json_is_array(commands))
        return error_set(change->error, "commands: expected a list");
    for (size_t i = 0; i < json_array_size(commands); i++)
        if (!command_apply(change, json_array_get(commands, i)))
            return error_prefix(change->error, "commands[%zu]", i);
    return true;
}

static const struct operation {
    const char *name;
    bool (*apply)(edit *change, catalog_index index, json_t *command);
    bool has_object;
    const char *keys[6];
} operations[] = {
    {"add", apply_add, true, {"op", "step", "entity", "resource"}},
    {"set", apply_set, true, {"op", "step", "entity", "resource", "values"}},
    {"remove", apply_remove, true, {"op", "step", "entity", "resource"}},
    {"key", apply_key, false, {"op", "step", "key", "down"}},
    {"group", apply_group, false, {"op", "step", "commands"}},
};

bool command_apply(edit *change, json_t *command) {
    word_hint hint = {.given = json_string_value(json_object_get(command, "op"))};
    if (!hint.given)
        return error_set(change->error, "a command is an object with an \"op\"");
    for (size_t i = 0; i < sizeof operations / sizeof *operations; i++) {
        const struct operation *operation = &operations[i];
        if (strcmp(operation->name, hint.given) != 0) {
            hint_offer(&hint, operation->name);
            continue;
        }
        bool of_entity = json_object_get(command, "entity");
        bool of_resource = json_object_get(command, "resource");
        if (!check_keys(command, operation->keys, change->error))
            return false;
        if (operation->has_object && of_entity == of_resource)
            return error_set(change->error, "needs either an \"entity\" or a \"resource\"");
        return operation->apply(change, of_entity ? ENTITIES : RESOURCES, command);
    }
    return hint_refuse(&hint, "op", change->error);
}

void command_write_inverse(const edit *change, json_writer *writer) {
    size_t count = json_array_size(change->undo);
    if (count == 1) {
        json_write_value(writer, json_array_get(change->undo, 0), 0);
        return;
    }
    json_begin_object(writer, JSON_ONE_LINE);
    json_write_key(writer, "op");
    json_write_string(writer, "group");
    json_write_key(writer, "commands");
    json_begin_array(writer, JSON_ONE_LINE);
    while (count--)
        json_write_value(writer, json_array_get(change->undo, count), 0);
    json_end_array(writer);
    json_end_object(writer);
}
