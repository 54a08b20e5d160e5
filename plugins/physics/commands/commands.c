/* Finds a command's handler, and makes the whole of a command happen or none of it. */
#include "commands/commands.h"

#include "commands/edit.h"

#include <formats/hint.h>
#include <formats/text.h>

static command_handler apply_group;

typedef struct command_form {
    const char *op;
    const char *subject; /* the key that tells it from others of its op */
    command_handler *handler;
    cairn_kind kind;
    const char *const *keys;
} command_form;

#define FORM(op, subject, handler, kind, ...)               \
    {                                                       \
        op, subject, handler, kind, (const char *const[]) { \
            "op", "step", subject, __VA_ARGS__              \
        }                                                   \
    }

static const command_form forms[] = {
    FORM("add", "part", add_object, CAIRN_PART, NULL),
    FORM("add", "constraint", add_object, CAIRN_CONSTRAINT, NULL),
    FORM("add", "force", add_object, CAIRN_FORCE, NULL),
    FORM("set", "part", set_object, CAIRN_PART, "values", "alone", NULL),
    FORM("set", "constraint", set_object, CAIRN_CONSTRAINT, "values", NULL),
    FORM("set", "force", set_object, CAIRN_FORCE, "values", NULL),
    FORM("set", "settings", set_settings, CAIRN_SETTINGS, NULL),
    FORM("set", "layer", set_layer, CAIRN_LAYERS, "collides", NULL),
    FORM("set", "shape", set_shape, CAIRN_SHAPES, "value", NULL),
    FORM("set", "tunable", set_tunable, CAIRN_SETTINGS, "value", NULL),
    FORM("remove", "part", remove_object, CAIRN_PART, "next_id", NULL),
    FORM("remove", "constraint", remove_object, CAIRN_CONSTRAINT, "next_id", NULL),
    FORM("remove", "force", remove_object, CAIRN_FORCE, "next_id", NULL),
    FORM("remove", "layer", remove_layer, CAIRN_LAYERS, NULL),
    FORM("remove", "shape", remove_shape, CAIRN_SHAPES, NULL),
    FORM("impulse", "part", apply_impulse, CAIRN_PART, "impulse", "at", NULL),
    FORM("push", "part", apply_push, CAIRN_PART, "force", "torque", "at", NULL),
    FORM("wake", "op", wake_all, CAIRN_SETTINGS, NULL),
    FORM("group", "commands", apply_group, CAIRN_SETTINGS, NULL),
};

enum { FORM_COUNT = sizeof forms / sizeof *forms };

static void refuse_form(const char *op, const json_t *command, cairn_error *error) {
    word_hint hint = {.given = op};
    cairn_error subjects = {""};
    for (const command_form *form = forms; form < forms + FORM_COUNT; form++) {
        hint_offer(&hint, form->op);
        if (!strcmp(form->op, op))
            error_set(&subjects, "%s%s\"%s\"", subjects.message, subjects.message[0] ? " or " : "",
                      form->subject);
    }
    if (!subjects.message[0]) {
        hint_refuse(&hint, "op", error);
        return;
    }
    error_set(error, "\"%s\" needs the key %s; this command has", op, subjects.message);
    for (void *at = json_object_iter((json_t *)command); at && error;
         at = json_object_iter_next((json_t *)command, at))
        error_set(error, "%s %s", error->message, text_quote(json_object_iter_key(at)).text);
}

static bool dispatch(edit *edit, const json_t *command) {
    if (!json_is_object(command))
        return error_set(edit->error, "a command must be an object");
    const char *op = json_string_value(json_object_get(command, "op"));
    if (!op)
        return read_refuse(json_object_get(command, "op"), "a string", edit->error) ||
               error_prefix(edit->error, "op");
    for (const command_form *form = forms; form < forms + FORM_COUNT; form++)
        if (!strcmp(form->op, op) && json_object_get(command, form->subject))
            return read_check_keys(command, form->keys, edit->error) &&
                   form->handler(edit, form->kind, command);
    refuse_form(op, command, edit->error);
    return false;
}

static bool apply_group(edit *edit, cairn_kind kind, const json_t *command) {
    (void)kind;
    const json_t *commands = json_object_get(command, "commands");
    if (!json_is_array(commands))
        return read_refuse(commands, "an array", edit->error) ||
               error_prefix(edit->error, "commands");
    for (size_t i = 0; i < json_array_size(commands); i++)
        if (!dispatch(edit, json_array_get(commands, i)))
            return error_prefix(edit->error, "commands[%zu]", i);
    return true;
}

/* A record holds only what the model held a moment ago, so it fails only for want of memory. */
static void roll_back(edit *edit) {
    cairn_error *error = edit->error;
    bool recording = edit->recording;
    edit->error = NULL;
    edit->recording = false;
    while (edit->record_ends.count) {
        edit->parsed_record = json_parse(record_text(edit, edit->record_ends.count - 1), NULL);
        if (!edit->parsed_record || !dispatch(edit, edit->parsed_record))
            world_run_out_of_memory(edit->world);
        json_decref(edit->parsed_record);
        edit->parsed_record = NULL;
        edit->record_ends.count--;
    }
    buffer_clear(&edit->records);
    edit->error = error;
    edit->recording = recording;
}

/* Undoing restores the model, but not the contacts and sleep that dynamics drops when it hears of a
 * change. So a group is first tried on the model alone, and one that fails leaves no trace. */
static bool rehearse(edit *edit, const json_t *group) {
    edit->world->rehearsing = true;
    bool works = dispatch(edit, group);
    roll_back(edit);
    edit->world->rehearsing = false;
    return works;
}

void edit_note_change(edit *edit, bool of_static_parts) {
    if (!edit->world->rehearsing) {
        edit->world->revision++;
        edit->world->static_revision += of_static_parts;
    }
}

/* Whether the command adds parts and rigid constraints, and does nothing else. */
static bool only_grows(const json_t *command) {
    const char *op = json_string_value(json_object_get(command, "op"));
    const json_t *commands = json_object_get(command, "commands");
    if (op && !strcmp(op, "group")) {
        for (size_t i = 0; i < json_array_size(commands); i++)
            if (!only_grows(json_array_get(commands, i)))
                return false;
        return true;
    }
    const json_t *constraint = json_object_get(command, "constraint");
    const char *type = json_string_value(json_object_get(constraint, "type"));
    uint32_t found = type ? family_find_type(&constraint_family, text_bytes(type)) : NONE;
    return op && !strcmp(op, "add") &&
           (json_object_get(command, "part") || (found != NONE && constraint_is_rigid(found)));
}

typedef struct application {
    edit edit;
    const json_t *command;
    const cairn_sink *inverse;
    bool succeeded;
} application;

static void apply(void *context) {
    application *call = context;
    edit *edit = &call->edit;
    cairn_world *world = edit->world;
    bool has_steps = json_object_get(call->command, "commands");
    edit->recording = has_steps || call->inverse;
    edit->records = world_scratch_buffer(world);

    if (!has_steps || rehearse(edit, call->command)) {
        bool grows = only_grows(call->command);
        if (!grows)
            dynamics_catch_up(world);
        call->succeeded = dispatch(edit, call->command) &&
                          (!call->inverse || records_write(edit, call->inverse) ||
                           error_set(edit->error, "the inverse could not be written"));
        if (!call->succeeded)
            roll_back(edit);
        (grows ? dynamics_commit_growth : dynamics_commit)(world);
    }
    shapes_sweep(&world->heap, &world->model.shapes);
}

bool commands_apply(cairn_world *world, cairn_bytes command, const cairn_sink *inverse,
                    cairn_error *error) {
    json_t *parsed = json_parse(command, error);
    if (!parsed)
        return false;
    application call = {
        .edit = {.world = world, .error = error}, .command = parsed, .inverse = inverse};
    bool succeeded = world_enter(world, apply, &call, error) && call.succeeded;
    json_decref(call.edit.parsed_record);
    json_decref(parsed);
    return succeeded;
}
