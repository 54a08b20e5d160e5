#include "formats/command.h"

#include "command_forms.h"
#include "formats/error.h"
#include "formats/text.h"

#define FORM(op_, subject_, name, key_, target_)                                                 \
    .op = CAIRN_OP_##op_, .subject = CAIRN_SUBJECT_##subject_, .op_name = (name), .key = (key_), \
    .target = TARGET_##target_

const command_form command_forms[] = {
    {FORM(ADD, PART, "add", "part", VALUES)},
    {FORM(ADD, CONSTRAINT, "add", "constraint", VALUES)},
    {FORM(ADD, FORCE, "add", "force", VALUES)},
    {FORM(ADD, ENTITY, "add", "entity", VALUES)},
    {FORM(ADD, RESOURCE, "add", "resource", VALUES)},
    {FORM(SET, PART, "set", "part", REFERENCE), "values", "an object", {"alone"}},
    {FORM(SET, CONSTRAINT, "set", "constraint", REFERENCE), "values", "an object"},
    {FORM(SET, FORCE, "set", "force", REFERENCE), "values", "an object"},
    {FORM(SET, SETTINGS, "set", "settings", VALUES)},
    {FORM(SET, LAYER, "set", "layer", NAME), "collides", "an array of layers' names"},
    {FORM(SET, SHAPE, "set", "shape", NAME), "value", "an object"},
    {FORM(SET, TUNABLE, "set", "tunable", NAME), "value", "a number"},
    {FORM(SET, ENTITY, "set", "entity", REFERENCE), "values", "an object"},
    {FORM(SET, RESOURCE, "set", "resource", REFERENCE), "values", "an object"},
    {FORM(SET, SECTION, "set", "app", NAME), "value"},
    {FORM(REMOVE, PART, "remove", "part", REFERENCE), .options = {"next_id"}},
    {FORM(REMOVE, CONSTRAINT, "remove", "constraint", REFERENCE), .options = {"next_id"}},
    {FORM(REMOVE, FORCE, "remove", "force", REFERENCE), .options = {"next_id"}},
    {FORM(REMOVE, LAYER, "remove", "layer", NAME)},
    {FORM(REMOVE, SHAPE, "remove", "shape", NAME)},
    {FORM(REMOVE, ENTITY, "remove", "entity", REFERENCE)},
    {FORM(REMOVE, RESOURCE, "remove", "resource", REFERENCE)},
    {FORM(REMOVE, SECTION, "remove", "app", NAME)},
    {FORM(IMPULSE, PART, "impulse", "part", REFERENCE), "impulse", .options = {"at"}},
    {FORM(PUSH, PART, "push", "part", REFERENCE), "force", .options = {"torque", "at"}},
    {FORM(WAKE, PART, "wake", "op", NONE)},
    {FORM(KEY, KEY, "key", "key", NAME), .options = {"down", "amount", "player"}},
    {FORM(GROUP, PART, "group", "commands", COMMANDS)},
    {0}};

const command_form *command_find_form(const cairn_command *command) {
    for (const command_form *form = command_forms; form->op_name; form++)
        if (form->op == command->op &&
            (form->subject == command->subject || form->op == CAIRN_OP_GROUP))
            return form;
    return NULL;
}

const char *command_subject_name(cairn_subject subject) {
    const command_form *form = command_forms;
    while (form->op_name && form->subject != subject)
        form++;
    return form->key;
}

cairn_command command_undo_all(cairn_command *inverses, size_t count) {
    for (size_t i = 0; i < count / 2; i++) {
        cairn_command first = inverses[i];
        inverses[i] = inverses[count - 1 - i];
        inverses[count - 1 - i] = first;
    }
    return count == 1 ? inverses[0] : command_group(inverses, count);
}

static bool is_utf8(const char *text) {
    return !text || text_is_utf8(text_bytes(text));
}

static bool holds_only_utf8(const cairn_value *value) {
    FOR_EACH_VALUE (item, value)
        if (!holds_only_utf8(item))
            return false;
    return is_utf8(value_text(value));
}

bool command_check_key_press(cairn_key_press press, cairn_error *error) {
    if (!(press.amount >= 0 && press.amount <= 1))
        return error_set(error, "amount: expected a number from 0 to 1");
    return press.player <= CAIRN_HIGHEST_PLAYER ||
           error_set(error, "player: expected a whole number from 0 to %d", CAIRN_HIGHEST_PLAYER);
}

bool command_check(const cairn_command *command, cairn_error *error) {
    if (command->op == CAIRN_OP_UNKNOWN ||
        (command->op != CAIRN_OP_GROUP && command->subject == CAIRN_SUBJECT_SECTION))
        return true; /* the owner of each of these checks all of it */
    if (!command_find_form(command))
        return error_set(error, "there is no command with op %d and subject %d", (int)command->op,
                         (int)command->subject);
    for (size_t i = 0; command->op == CAIRN_OP_GROUP && i < command->group.count; i++)
        if (!command_check(&command->group.commands[i], error))
            return error_prefix(error, "commands[%zu]", i);
    if (command->op == CAIRN_OP_KEY && !command_check_key_press(command->key, error))
        return false;
    bool has_values = command->op == CAIRN_OP_ADD || command->op == CAIRN_OP_SET;
    return (is_utf8(command->name) && (!has_values || holds_only_utf8(&command->values))) ||
           error_set(error, "text must be UTF-8");
}

static const char *copy_text(arena *memory, const char *text) {
    return text ? arena_copy(memory, text_bytes(text)) : NULL;
}

cairn_command command_copy(arena *memory, const cairn_command *command) {
    cairn_command copy = *command;
    copy.name = copy_text(memory, command->name);
    if (command->op == CAIRN_OP_GROUP) {
        size_t count = command->group.count;
        cairn_command *members = count ? arena_allocate(memory, count * sizeof *members) : NULL;
        for (size_t i = 0; members && i < count; i++)
            members[i] = command_copy(memory, &command->group.commands[i]);
        copy = command_group(members, members ? count : 0);
    } else if (command->op == CAIRN_OP_UNKNOWN) {
        copy.unknown.json = value_copy(memory, &command->unknown.json);
        copy.unknown.refusal = copy_text(memory, command->unknown.refusal);
    } else if (command->op == CAIRN_OP_SET && command->subject == CAIRN_SUBJECT_SECTION) {
        copy.content.data = arena_copy(memory, command->content);
    } else if (command->op == CAIRN_OP_SET || command->op == CAIRN_OP_ADD) {
        copy.values = value_copy(memory, &command->values);
    }
    return copy;
}

static bool keep(void *context, const cairn_command *command) {
    kept_command *kept = context;
    kept->command = command_copy(&kept->memory, command);
    return !kept->memory.failed;
}

cairn_command_sink command_keeper(kept_command *kept) {
    return (cairn_command_sink){kept, keep};
}

bool command_list_add(command_list *list, const cairn_command *command) {
    cairn_command copy = command_copy(&list->memory, command);
    cairn_command *commands = arena_grow(&list->memory, list->commands, list->count, sizeof copy);
    if (list->memory.failed)
        return false;
    list->commands = commands;
    commands[list->count++] = copy;
    return true;
}

static bool add_to_list(void *list, const cairn_command *command) {
    return command_list_add(list, command);
}

cairn_command_sink command_list_sink(command_list *list) {
    return (cairn_command_sink){list, add_to_list};
}
