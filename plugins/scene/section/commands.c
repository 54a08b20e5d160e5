/* The commands of cairn/scene.h. */
#include "scene.h"

#include "keys.h"
#include "text.h"

#include <formats/error.h>

typedef struct edit {
    catalog *version;
    command_list inverses; /* to be applied last first */
    command_list effects;  /* for physics */
    arena scratch;
    cairn_error *error;
} edit;

static catalog_index index_of(const cairn_command *command) {
    return command->subject == CAIRN_SUBJECT_ENTITY ? ENTITIES : RESOURCES;
}

static bool record(edit *change, cairn_command inverse) {
    return (!change->scratch.failed && command_list_add(&change->inverses, &inverse)) ||
           error_out_of_memory(change->error);
}

/* A copy, which outlives the object. */
static cairn_value describe_object(edit *change, catalog_index index, cairn_id id) {
    cairn_value object = object_value(&change->scratch, change->version, index, id, true);
    return value_copy(&change->scratch, &object);
}

/* Adds the object. `id` takes its id, even if it is then refused. An entity that `moves` to another
 * parent takes its descendants to another depth. */
static bool put_in(edit *change, catalog_index index, const cairn_value *object, bool moves,
                   cairn_id *id) {
    catalog *version = change->version;
    bool done = object_read(version, index, object, id, change->error);
    entity *added = done && index == ENTITIES ? (entity *)catalog_entity(version, *id) : NULL;
    return done && (!added || (catalog_link_entity(version, added, change->error) &&
                               catalog_check_ancestry(version, added, moves, change->error)));
}

static bool take_out(edit *change, catalog_index index, cairn_id id) {
    catalog *version = change->version;
    return index == ENTITIES
               ? catalog_remove_entity(version, catalog_entity(version, id), change->error)
               : catalog_remove_resource(version, catalog_resource(version, id), change->error);
}

static cairn_id find_target(edit *change, const cairn_command *command) {
    reference target = {command->name ? 0 : command->id, command->name};
    return catalog_resolve(change->version, index_of(command), target, change->error);
}

static bool add_object(edit *change, const cairn_command *command) {
    cairn_id id;
    if (!put_in(change, index_of(command), &command->values, false, &id))
        return prefix_with_object(change->error, command_subject_name(command->subject),
                                  value_text(value_get(&command->values, "name")), id);
    return record(change, (cairn_command){CAIRN_OP_REMOVE, command->subject, .id = id});
}

static bool remove_with_descendants(edit *change, const cairn_command *command, cairn_id id) {
    catalog_index index = index_of(command);
    const entity *child;
    tree_walk walk;
    while (index == ENTITIES &&
           (child = tree_first(&walk, change->version->indexes[ENTITIES_BY_PARENT], id)))
        if (!remove_with_descendants(change, command, child->id))
            return false;
    return record(change, (cairn_command){CAIRN_OP_ADD, command->subject,
                                          .values = describe_object(change, index, id)}) &&
           take_out(change, index, id);
}

static bool remove_object(edit *change, const cairn_command *command) {
    cairn_id id = find_target(change, command);
    return id && remove_with_descendants(change, command, id);
}

/* Applies a merge patch (RFC 7386), and fills `undo` with the patch that takes it back. */
static bool merge(edit *change, const property *const *table, cairn_value *object,
                  const cairn_value *patch, cairn_value *undo) {
    FOR_EACH_VALUE (member, patch) {
        const property *row = properties_find(table, member->key, change->error);
        if (!row)
            return false;
        const cairn_value *old = value_get(object, member->key);
        cairn_value merged = *member, back = old ? *old : VALUE_NULL;
        if (row->type == PROPERTY_COMPONENT && member->type == CAIRN_VALUE_RECORD) {
            cairn_value inner_undo = EMPTY_RECORD;
            merged = old ? *old : EMPTY_RECORD;
            if (!merge(change, row->members, &merged, member, &inner_undo))
                return error_prefix(change->error, "%s", member->key);
            back = old ? inner_undo : VALUE_NULL;
        }
        value_add(&change->scratch, undo, member->key, back);
        if (merged.type == CAIRN_VALUE_NULL)
            value_remove(&change->scratch, object, member->key);
        else
            value_set(&change->scratch, object, member->key, merged);
    }
    return !change->scratch.failed || error_out_of_memory(change->error);
}

static bool set_object(edit *change, const cairn_command *command) {
    catalog_index index = index_of(command);
    cairn_id id = find_target(change, command);
    if (!id)
        return false;
    if (command->values.type != CAIRN_VALUE_RECORD)
        return error_set(change->error, "values: expected an object");
    cairn_value patch = command->values, undo = EMPTY_RECORD;
    if (value_equal(value_get(&patch, "id"), &VALUE_INTEGER(id)))
        value_remove(&change->scratch, &patch, "id");

    const property *const *table = index == ENTITIES ? entity_properties : resource_properties;
    cairn_value object = describe_object(change, index, id);
    return (merge(change, table, &object, &patch, &undo) &&
            record(change, (cairn_command){CAIRN_OP_SET, command->subject, id, .values = undo}) &&
            take_out(change, index, id) &&
            put_in(change, index, &object, value_get(&patch, "parent"), &id)) ||
           prefix_with_object(change->error, command_subject_name(command->subject), command->name,
                              id);
}

static bool apply_key(edit *change, const cairn_command *command) {
    const char *key = command->name;
    cairn_key_press press = {command_key_amount(command), command->key.player};
    double before = key ? keys_amount(change->version, key, press.player) : 0;
    if (!keys_set(change->version, key, press, change->error))
        return error_prefix(change->error, "key");
    return record(change, command_key(key, press.player, before)) &&
           (before == press.amount ||
            keys_drive(change->version, key, press.player, &change->effects, change->error));
}

static bool refuse(edit *change, const cairn_command *command) {
    bool is_unknown = command->op == CAIRN_OP_UNKNOWN;
    const cairn_value *json = is_unknown ? &command->unknown.json : NULL;
    if (is_unknown && !value_text(value_get(json, "op")))
        return error_set(change->error, "a command is an object with an \"op\"");
    if (is_unknown && command_owner(command->subject) == OWNER_SCENE &&
        !(value_get(json, "entity") && value_get(json, "resource")))
        return error_set(change->error, "%s", command->unknown.refusal);
    return error_set(change->error, "needs either an \"entity\" or a \"resource\"");
}

static bool dispatch(edit *change, const cairn_command *command) {
    bool has_object =
        command->subject == CAIRN_SUBJECT_ENTITY || command->subject == CAIRN_SUBJECT_RESOURCE;
    switch (command->op) {
    case CAIRN_OP_GROUP:
        for (size_t i = 0; i < command->group.count; i++)
            if (!dispatch(change, &command->group.commands[i]))
                return error_prefix(change->error, "commands[%zu]", i);
        return true;
    case CAIRN_OP_ADD:
        return (has_object ? add_object : refuse)(change, command);
    case CAIRN_OP_SET:
        return (has_object ? set_object : refuse)(change, command);
    case CAIRN_OP_REMOVE:
        return (has_object ? remove_object : refuse)(change, command);
    case CAIRN_OP_KEY:
        return apply_key(change, command);
    default:
        return refuse(change, command);
    }
}

static bool pass_on(const cairn_command_sink *sink, const cairn_command *commands, size_t count) {
    for (size_t i = 0; sink && i < count; i++)
        if (!sink->take(sink->context, &commands[i]))
            return false;
    return true;
}

bool commands_apply(catalog *version, const cairn_command *command,
                    const cairn_command_sink *inverse, const cairn_command_sink *effects,
                    cairn_error *error) {
    edit change = {.version = version, .error = error};
    bool done = dispatch(&change, command);
    cairn_command undo = command_undo_all(change.inverses.commands, change.inverses.count);
    done = done &&
           (pass_on(inverse, &undo, 1) || error_set(error, "the scene could not be written out")) &&
           (pass_on(effects, change.effects.commands, change.effects.count) ||
            error_set(error, "the key's commands could not be passed on"));
    arena_release(&change.inverses.memory);
    arena_release(&change.effects.memory);
    arena_release(&change.scratch);
    return done;
}
