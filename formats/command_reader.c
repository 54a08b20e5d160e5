/* A command, from JSON. It checks the form alone: whoever applies the command checks the values. */
#include "command_forms.h"
#include "formats/command.h"
#include "formats/error.h"
#include "formats/hint.h"
#include "formats/json_slices.h"
#include "formats/number.h"
#include "formats/section_text.h"
#include "formats/text.h"

#include <math.h>

/* Every whole number up to here is a double. */
#define HIGHEST_WHOLE 9007199254740992.0

typedef struct reader {
    arena *memory;
    const cairn_value *json;
    cairn_bytes text; /* of `json`, or empty if it never was text */
    cairn_command command;
    cairn_error refusal;
} reader;

/* A subject that tells who owns a command, even a malformed one. The part stands for all of
 * physics. */
static cairn_subject find_owner(const cairn_value *json) {
    const char *op = value_text(value_get(json, "op"));
    if (op && !strcmp(op, "key"))
        return CAIRN_SUBJECT_KEY;
    if (op && !strcmp(op, "group"))
        return CAIRN_SUBJECT_PART;
    return value_get(json, "entity") || value_get(json, "resource") ? CAIRN_SUBJECT_ENTITY
           : value_get(json, "app")                                 ? CAIRN_SUBJECT_SECTION
                                                                    : CAIRN_SUBJECT_PART;
}

static bool is_form_of(const command_form *form, cairn_subject owner) {
    return command_owner(form->subject) == command_owner(owner);
}

static void refuse_form(reader *from, const char *op) {
    word_hint hint = {.given = op};
    cairn_error keys = {""}, *error = &from->refusal;
    for (const command_form *form = command_forms; form->op_name; form++) {
        if (!is_form_of(form, from->command.subject))
            continue;
        hint_offer(&hint, form->op_name);
        if (!strcmp(form->op_name, op))
            error_set(&keys, "%s%s\"%s\"", keys.message, keys.message[0] ? " or " : "", form->key);
    }
    if (!keys.message[0]) {
        hint_refuse(&hint, "op", error);
        return;
    }
    error_set(error, "\"%s\" needs the key %s; this command has", op, keys.message);
    FOR_EACH_VALUE (member, from->json)
        error_set(error, "%s %s", error->message, text_quote(member->key).text);
}

static const command_form *find_form(reader *from) {
    const cairn_value *op = value_get(from->json, "op");
    const char *name = value_text(op);
    for (const command_form *form = command_forms; name && form->op_name; form++)
        if (!strcmp(form->op_name, name) && is_form_of(form, from->command.subject) &&
            value_get(from->json, form->key))
            return form;
    if (from->json->type != CAIRN_VALUE_RECORD)
        error_set(&from->refusal, "a command must be an object");
    else if (from->command.subject == CAIRN_SUBJECT_SECTION)
        error_set(&from->refusal, "op: a section takes \"set\" or \"remove\"");
    else if (name)
        refuse_form(from, name);
    else if (!value_refuse(op, "a string", &from->refusal))
        error_prefix(&from->refusal, "op");
    return NULL;
}

static bool check_keys(reader *from, const command_form *form) {
    const char *keys[8] = {"op", "step", form->key}, **next = &keys[3];
    if (form->argument)
        *next++ = form->argument;
    memcpy(next, form->options, sizeof form->options);
    return value_check_keys(from->json, keys, &from->refusal);
}

static bool refuse_member(reader *from, const char *key, const char *wanted) {
    value_refuse(value_get(from->json, key), wanted, &from->refusal);
    return error_prefix(&from->refusal, "%s", key);
}

static bool read_id(const cairn_value *value, double highest, cairn_id *id, cairn_error *error) {
    double number = value_number(value);
    char given[NUMBER_TEXT_CAPACITY];
    if (number != floor(number))
        return error_set(error, "it must be a whole number");
    if (number >= 1 && number <= highest) {
        *id = (cairn_id)number;
        return true;
    }
    number_format_double(number, given);
    return error_set(error, "%s is out of range: it must be from 1 to %g", given, highest);
}

static bool read_reference(reader *from, const command_form *form) {
    const cairn_value *target = value_get(from->json, form->key);
    cairn_error *error = &from->refusal;
    from->command.name = value_text(target);
    if (from->command.name ||
        (value_is_number(target) ? read_id(target, HIGHEST_WHOLE - 2, &from->command.id, error)
                                 : value_refuse(target, "a name or an id", error)))
        return true;
    return command_owner(form->subject) == OWNER_SCENE &&
           error_set(error, "%s: expected a name or an id", form->key);
}

static bool read_vector(reader *from, const char *key, double vector[3]) {
    const cairn_value *list = value_find(from->json, key);
    if (list && (list->type != CAIRN_VALUE_LIST || list->count != 3))
        return refuse_member(from, key, "an array of 3 numbers");
    FOR_EACH_VALUE (number, list) {
        if (!value_is_number(number))
            return value_refuse(number, "a number", &from->refusal) ||
                   error_prefix(&from->refusal, "%s", key);
        *vector++ = value_number(number);
    }
    return true;
}

static bool read_load(reader *from, const command_form *form) {
    cairn_load *load = &from->command.load;
    if (form->op == CAIRN_OP_IMPULSE && !value_find(from->json, form->argument))
        return error_set(&from->refusal, "\"%s\" is missing", form->argument);
    from->command.flags = value_find(from->json, "at") ? CAIRN_COMMAND_AT : 0;
    return read_vector(from, form->argument, load->linear) &&
           read_vector(from, "torque", load->torque) && read_vector(from, "at", load->at);
}

/* A section keeps the very bytes of its value. */
static bool read_content(reader *from, const cairn_value *value) {
    byte_buffer printed = {0}, content = {0};
    cairn_bytes json = json_slice_member(from->text, "value");
    if (!json.data) {
        cairn_sink sink = buffer_sink(&printed);
        json_writer writer;
        json_writer_start(&writer, &sink, JSON_ONE_LINE);
        value_write(&writer, value);
        from->memory->failed |= !json_writer_finish(&writer);
        json = buffer_bytes(&printed);
    }
    bool done = section_decode(json, JSON_ONE_LINE, &content, &from->refusal);
    from->command.content =
        (cairn_bytes){arena_copy(from->memory, buffer_bytes(&content)), content.size};
    buffer_release(&printed);
    buffer_release(&content);
    return done;
}

static bool read_argument(reader *from, const command_form *form) {
    const cairn_value *value = value_get(from->json, form->argument);
    if (form->op == CAIRN_OP_PUSH || form->op == CAIRN_OP_IMPULSE)
        return read_load(from, form);
    if (form->subject == CAIRN_SUBJECT_SECTION)
        return value ? read_content(from, value)
                     : error_set(&from->refusal, "\"%s\" is missing", form->argument);
    if (!value)
        return refuse_member(from, form->argument, form->wanted);
    from->command.values = *value;
    return true;
}

bool command_read_key_press(const cairn_value *record, cairn_key_press *press, cairn_error *error) {
    const cairn_value *amount = value_find(record, "amount"),
                      *player = value_find(record, "player");
    double number = value_is_number(player) ? value_number(player) : -1;
    if (amount)
        press->amount = value_is_number(amount) ? value_number(amount) : -1;
    if (player)
        press->player = number >= 0 && number <= UINT32_MAX && number == floor(number)
                            ? (uint32_t)number
                            : UINT32_MAX;
    return command_check_key_press(*press, error);
}

/* An amount says by itself whether the key is down. */
static bool read_key(reader *from) {
    const cairn_value *down = value_find(from->json, "down");
    cairn_key_press press = {.amount = value_is_true(down)};
    if ((down || !value_find(from->json, "amount")) && !value_is(down, CAIRN_VALUE_BOOLEAN))
        return error_set(&from->refusal, "down: expected true or false");
    if (!command_read_key_press(from->json, &press, &from->refusal))
        return false;
    if (down && down->boolean != (press.amount > 0))
        return error_set(&from->refusal,
                         "amount: it must be above 0 if, and only if, the key is down");
    from->command = command_key(from->command.name, press.player, press.amount);
    return true;
}

/* The keys have been checked, so each of these is there only if the form has it. */
static bool read_options(reader *from) {
    cairn_command *command = &from->command;
    const cairn_value *alone = value_find(from->json, "alone");
    const cairn_value *next_id = value_find(from->json, "next_id");
    if (command->op == CAIRN_OP_KEY)
        return read_key(from);
    if (alone && alone->type != CAIRN_VALUE_BOOLEAN)
        return refuse_member(from, "alone", "true or false");
    if (next_id && !value_is_number(next_id))
        return refuse_member(from, "next_id", "a number");
    command->flags |= alone && alone->boolean ? CAIRN_COMMAND_ALONE : 0;
    return !next_id || read_id(next_id, HIGHEST_WHOLE - 1, &command->next_id, &from->refusal) ||
           error_prefix(&from->refusal, "next_id");
}

static cairn_command read_command(arena *memory, const cairn_value *json, cairn_bytes text);

static bool read_group(reader *from, const cairn_value *list) {
    if (list->type != CAIRN_VALUE_LIST)
        return refuse_member(from, list->key, "an array");
    cairn_command *members = arena_allocate(from->memory, list->count * sizeof *members);
    json_slicer texts = json_slice_array(json_slice_member(from->text, list->key));
    for (size_t i = 0; members && i < list->count; i++)
        members[i] = read_command(from->memory, &list->items[i],
                                  json_slice_next(&texts) ? texts.value : (cairn_bytes){0});
    from->command = command_group(members, members ? list->count : 0);
    return true;
}

static bool read_target(reader *from, const command_form *form) {
    const cairn_value *target = value_get(from->json, form->key);
    switch (form->target) {
    case TARGET_VALUES:
        from->command.values = *target;
        return true;
    case TARGET_NAME:
        from->command.name = value_text(target);
        return from->command.name || refuse_member(from, form->key, "a name");
    case TARGET_REFERENCE:
        return read_reference(from, form);
    case TARGET_COMMANDS:
        return read_group(from, target);
    default:
        return true;
    }
}

static cairn_command read_command(arena *memory, const cairn_value *json, cairn_bytes text) {
    reader from;
    from.memory = memory;
    from.json = json;
    from.text = text;
    from.command = (cairn_command){.subject = find_owner(json)};
    const command_form *form = find_form(&from);
    if (form) {
        from.command = (cairn_command){.op = form->op, .subject = form->subject};
        if (check_keys(&from, form) && read_target(&from, form) &&
            (!form->argument || read_argument(&from, form)) && read_options(&from))
            return from.command;
    }
    cairn_command unknown = {.op = CAIRN_OP_UNKNOWN, .subject = from.command.subject};
    if (form && (form->op == CAIRN_OP_PUSH || form->op == CAIRN_OP_IMPULSE)) {
        unknown.id = from.command.id;
        unknown.name = from.command.name;
    }
    unknown.unknown.json = *json;
    unknown.unknown.refusal = arena_copy(memory, text_bytes(from.refusal.message));
    return unknown;
}

cairn_command command_from_value(arena *memory, const cairn_value *json) {
    return read_command(memory, json, (cairn_bytes){0});
}

/* Overwrites the value of each section in a command's text with a zero and spaces. */
static void blank_sections(cairn_bytes command) {
    cairn_bytes value = json_slice_member(command, "value");
    if (value.size && json_slice_member(command, "app").data) {
        memset((char *)value.data, ' ', value.size);
        *(char *)value.data = '0';
    }
    json_slicer member = json_slice_array(json_slice_member(command, "commands"));
    while (json_slice_next(&member))
        blank_sections(member.value);
}

/* A section's value is another program's, and may hold what a command may not: see json_check. */
static bool read_around_sections(arena *scratch, cairn_bytes text, cairn_value *json,
                                 cairn_error *error) {
    if (json_read(scratch, text, json, error))
        return true;
    cairn_bytes copy = {arena_copy(scratch, text), text.size};
    if (scratch->failed || !json_check(text, NULL))
        return false;
    blank_sections(copy);
    return json_read(scratch, copy, json, error);
}

static bool read_step(const cairn_value *json, uint64_t *step, cairn_error *error) {
    const cairn_value *given = value_get(json, "step");
    double number = value_is_number(given) ? value_number(given) : -1;
    if (!given)
        return error_set(error, "a command must be an object with \"step\" and \"op\"");
    if (number < 0 || number > HIGHEST_WHOLE || number != floor(number))
        return error_set(error, "step: must be a whole number, 0 or more");
    *step = (uint64_t)number;
    return true;
}

bool command_parse_line(arena *memory, cairn_bytes text, cairn_command *command, uint64_t *step,
                        cairn_error *error) {
    arena scratch = {.host = memory->host};
    cairn_value json;
    bool done = read_around_sections(&scratch, text, &json, error) &&
                (!step || read_step(&json, step, error));
    if (done) {
        cairn_command borrowed = read_command(&scratch, &json, text);
        *command = command_copy(memory, &borrowed);
    }
    if (scratch.failed || memory->failed)
        done = error_out_of_memory(error);
    arena_release(&scratch);
    return done;
}

bool command_parse(arena *memory, cairn_bytes text, cairn_command *command, cairn_error *error) {
    return command_parse_line(memory, text, command, NULL, error);
}

static bool decode(void *context, const void *text, size_t size) {
    const cairn_command_sink *commands = context;
    kept_command parsed = {0};
    bool done = command_parse(&parsed.memory, (cairn_bytes){text, size}, &parsed.command, NULL) &&
                commands->take(commands->context, &parsed.command);
    arena_release(&parsed.memory);
    return done;
}

cairn_sink command_decoder(const cairn_command_sink *commands) {
    return (cairn_sink){(void *)commands, decode};
}
