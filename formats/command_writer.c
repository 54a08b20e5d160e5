/* A command, as JSON. */
#include "command_forms.h"
#include "formats/array.h"
#include "formats/command.h"
#include "formats/error.h"
#include "formats/section_text.h"

#include <string.h>

static bool is_zero(const double vector[3]) {
    return vector[0] == 0 && vector[1] == 0 && vector[2] == 0;
}

static void write_vector(json_writer *writer, const char *key, const double vector[3]) {
    cairn_value items[] = {VALUE_NUMBER(vector[0]), VALUE_NUMBER(vector[1]),
                           VALUE_NUMBER(vector[2])};
    value_write_member(writer, key, (cairn_value){NULL, CAIRN_VALUE_LIST, 3, .items = items});
}

static void write_load(json_writer *writer, const char *key, const cairn_command *command) {
    const cairn_load *load = &command->load;
    bool has_torque = command->op == CAIRN_OP_PUSH && !is_zero(load->torque);
    if (!has_torque || !is_zero(load->linear))
        write_vector(writer, key, load->linear);
    if (has_torque)
        write_vector(writer, "torque", load->torque);
    if (command->flags & CAIRN_COMMAND_AT)
        write_vector(writer, "at", load->at);
}

static void write_key_press(json_writer *writer, const cairn_command *command) {
    double amount = command_key_amount(command);
    value_write_member(writer, "down", VALUE_BOOLEAN(amount != 0));
    if (amount != 0 && amount != 1)
        value_write_member(writer, "amount", VALUE_NUMBER(amount));
    if (command->key.player)
        value_write_member(writer, "player", VALUE_INTEGER(command->key.player));
}

static void write_arguments(json_writer *writer, const command_form *form,
                            const cairn_command *command) {
    if (command->op == CAIRN_OP_PUSH || command->op == CAIRN_OP_IMPULSE) {
        write_load(writer, form->argument, command);
    } else if (form->argument) {
        json_write_key(writer, form->argument);
        if (command->subject == CAIRN_SUBJECT_SECTION)
            section_encode(writer, command->content, JSON_ONE_LINE);
        else
            value_write(writer, &command->values);
    }
    const char *option = form->options[0];
    if (option && command->op == CAIRN_OP_REMOVE && command->next_id)
        value_write_member(writer, option, VALUE_INTEGER(command->next_id));
    if (option && command->op == CAIRN_OP_SET && command->flags & CAIRN_COMMAND_ALONE)
        value_write_member(writer, option, VALUE_BOOLEAN(true));
    if (command->op == CAIRN_OP_KEY)
        write_key_press(writer, command);
}

static void write_command(json_writer *writer, const cairn_command *command, const uint64_t *step);

static void write_target(json_writer *writer, const command_form *form,
                         const cairn_command *command) {
    if (form->target == TARGET_COMMANDS) {
        json_write_key(writer, form->key);
        json_begin_array(writer, JSON_ONE_LINE);
        FOR_EACH_OF (member, command->group.commands, command->group.count)
            write_command(writer, member, NULL);
        json_end_array(writer);
    } else if (form->target != TARGET_NONE) {
        cairn_value reference =
            command->name ? VALUE_TEXT(command->name) : VALUE_INTEGER(command->id);
        value_write_member(writer, form->key,
                           form->target == TARGET_VALUES ? command->values : reference);
    }
}

/* `step` may be NULL. */
static void write_command(json_writer *writer, const cairn_command *command, const uint64_t *step) {
    const cairn_value *unknown = command->op == CAIRN_OP_UNKNOWN ? &command->unknown.json : NULL;
    if (unknown && unknown->type != CAIRN_VALUE_RECORD) {
        value_write(writer, unknown);
        return;
    }
    json_begin_object(writer, JSON_ONE_LINE);
    if (step)
        value_write_member(writer, "step", VALUE_INTEGER(*step));
    FOR_EACH_VALUE (member, unknown)
        if (strcmp(member->key, "step") != 0)
            value_write_member(writer, member->key, *member);
    const command_form *form = command_find_form(command);
    if (form) {
        value_write_member(writer, "op", VALUE_TEXT(form->op_name));
        write_target(writer, form, command);
        write_arguments(writer, form, command);
    }
    json_end_object(writer);
}

static bool write_whole(const cairn_command *command, const uint64_t *step,
                        const cairn_sink *json) {
    json_writer writer;
    json_writer_start(&writer, json, JSON_ONE_LINE);
    write_command(&writer, command, step);
    return json_writer_finish(&writer);
}

bool command_write(const cairn_command *command, const cairn_sink *json) {
    return write_whole(command, NULL, json);
}

bool command_write_line(const cairn_command *command, uint64_t step, const cairn_sink *json) {
    return write_whole(command, &step, json);
}

static bool encode(void *context, const cairn_command *command) {
    const cairn_sink *json = context;
    byte_buffer text = {0};
    cairn_sink sink = buffer_sink(&text);
    bool done = command_write(command, &sink) && json->write(json->context, text.data, text.size);
    buffer_release(&text);
    return done;
}

cairn_command_sink command_encoder(const cairn_sink *json) {
    return (cairn_command_sink){(void *)json, encode};
}

bool command_apply_as_json(json_applier *apply, void *context, const cairn_command *command,
                           const cairn_command_sink *inverse, cairn_error *error) {
    byte_buffer text = {0}, undo = {0};
    cairn_sink text_sink = buffer_sink(&text), undo_sink = buffer_sink(&undo);
    cairn_sink decoder = command_decoder(inverse);
    bool done = (command_write(command, &text_sink) || error_out_of_memory(error)) &&
                apply(context, buffer_bytes(&text), inverse ? &undo_sink : NULL, error);
    if (done && inverse && !decoder.write(decoder.context, undo.data, undo.size)) {
        apply(context, buffer_bytes(&undo), NULL, &(cairn_error){""});
        done = error_set(error, "the inverse could not be written");
    }
    buffer_release(&text);
    buffer_release(&undo);
    return done;
}
