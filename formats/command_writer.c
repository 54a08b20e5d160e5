/* A command, as JSON. */
#include "command_forms.h"
#include "formats/command.h"
#include "formats/error.h"
#include "formats/section_text.h"

#include <string.h>

static bool is_zero(const double vector[3]) {
    return vector[0] == 0 && vector[1] == 0 && vector[2] == 0;
}

static void write_vector(json_writer *writer, const char *key, const double vector[3]) {
    json_write_key(writer, key);
    json_write_doubles(writer, vector, 3);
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
    if (!form->options[0])
        return;
    if (command->op == CAIRN_OP_REMOVE && command->next_id) {
        json_write_key(writer, form->options[0]);
        json_write_unsigned(writer, command->next_id);
    } else if (command->op == CAIRN_OP_KEY) {
        json_write_key(writer, form->options[0]);
        json_write_boolean(writer, command->flags & CAIRN_COMMAND_DOWN);
    } else if (command->op == CAIRN_OP_SET && command->flags & CAIRN_COMMAND_ALONE) {
        json_write_key(writer, form->options[0]);
        json_write_boolean(writer, true);
    }
}

static void write_unknown(json_writer *writer, const cairn_value *json) {
    FOR_EACH_VALUE (member, json) {
        if (strcmp(member->key, "step") != 0) {
            json_write_key(writer, member->key);
            value_write(writer, member);
        }
    }
}

/* `step` may be NULL. */
static void write_command(json_writer *writer, const cairn_command *command, const uint64_t *step) {
    bool is_unknown = command->op == CAIRN_OP_UNKNOWN;
    if (is_unknown && command->unknown.json.type != CAIRN_VALUE_RECORD) {
        value_write(writer, &command->unknown.json);
        return;
    }
    json_begin_object(writer, JSON_ONE_LINE);
    if (step) {
        json_write_key(writer, "step");
        json_write_unsigned(writer, *step);
    }
    const command_form *form = command_find_form(command);
    if (is_unknown)
        write_unknown(writer, &command->unknown.json);
    if (form) {
        json_write_key(writer, "op");
        json_write_string(writer, form->op_name);
        if (form->target != TARGET_NONE)
            json_write_key(writer, form->key);
        if (form->target == TARGET_COMMANDS) {
            json_begin_array(writer, JSON_ONE_LINE);
            for (size_t i = 0; i < command->group.count; i++)
                write_command(writer, &command->group.commands[i], NULL);
            json_end_array(writer);
        } else if (form->target == TARGET_VALUES) {
            value_write(writer, &command->values);
        } else if (form->target != TARGET_NONE) {
            value_write(writer,
                        command->name ? &VALUE_TEXT(command->name) : &VALUE_INTEGER(command->id));
        }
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
