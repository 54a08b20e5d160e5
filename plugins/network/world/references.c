#include "world/references.h"

#include <cairn/rules.h>
#include <formats/array.h>
#include <formats/error.h>
#include <formats/json_reader.h>

static const struct {
    const char *type;
    cairn_subject subject;
} reference_types[] = {
    {"part", CAIRN_SUBJECT_PART},     {"constraint", CAIRN_SUBJECT_CONSTRAINT},
    {"force", CAIRN_SUBJECT_FORCE},   {"entity", CAIRN_SUBJECT_ENTITY},
    {"mesh", CAIRN_SUBJECT_RESOURCE}, {"texture", CAIRN_SUBJECT_RESOURCE},
    {"font", CAIRN_SUBJECT_RESOURCE}, {"joint", CAIRN_SUBJECT_CONSTRAINT},
    {"camera", CAIRN_SUBJECT_ENTITY}, {"rule", CAIRN_SUBJECT_ENTITY},
};

/* A property is a record with a name and a type, at any depth of a description. */
static void collect(reference_keys *keys, const cairn_value *described) {
    const char *name = value_text(value_get(described, "name"));
    const char *type = value_text(value_get(described, "type"));
    FOR_EACH_OF (known, reference_types, COUNT_OF(reference_types)) {
        if (!name || !type || strcmp(type, known->type) != 0)
            continue;
        int64_t subjects = value_integer(value_get(&keys->subjects, name)) | 1 << known->subject;
        value_set(&keys->memory, &keys->subjects, value_copy_text(&keys->memory, name).text,
                  VALUE_INTEGER(subjects));
    }
    FOR_EACH_VALUE (item, described)
        collect(keys, item);
}

static bool read_description(reference_keys *keys, bool (*describe)(const cairn_sink *json),
                             cairn_error *error) {
    arena memory = {0};
    byte_buffer text = {.memory = &memory};
    cairn_sink sink = buffer_sink(&text);
    cairn_value description;
    bool done = (describe(&sink) || error_out_of_memory(error)) &&
                json_read(&memory, buffer_bytes(&text), &description, error);
    if (done)
        collect(keys, &description);
    arena_release(&memory);
    return done;
}

bool reference_keys_read(reference_keys *keys, const shared_world *world, cairn_error *error) {
    const cairn_scenes *scenes = world->scenes;
    keys->subjects = EMPTY_RECORD;
    return read_description(keys, world->view->physics->describe, error) &&
           read_description(keys, scenes->describe, error) &&
           (!OFFERS(cairn_scenes, scenes, rules) ||
            read_description(keys, scenes->rules->describe, error)) &&
           (!keys->memory.failed || error_out_of_memory(error));
}

void commands_visit(const cairn_command *command, command_visitor *visit, void *context) {
    if (command->op != CAIRN_OP_GROUP) {
        visit(context, (cairn_command *)command);
        return;
    }
    FOR_EACH_OF (member, command->group.commands, command->group.count)
        commands_visit(member, visit, context);
}

void references_visit(const reference_keys *keys, const cairn_value *values,
                      reference_visitor *visit, void *context) {
    FOR_EACH_VALUE (item, values) {
        references_visit(keys, item, visit, context);
        if (values->type != CAIRN_VALUE_RECORD ||
            (item->type != CAIRN_VALUE_TEXT && item->type != CAIRN_VALUE_INTEGER))
            continue;
        int64_t subjects = value_integer(value_get(&keys->subjects, item->key));
        for (cairn_subject subject = 0; subjects >> subject; subject++)
            if (subjects >> subject & 1)
                visit(context, subject, (cairn_value *)item);
    }
}
