/* What the handlers of commands share: above all, the records that undo an edit. */
#include "commands/edit.h"

#include <formats/text.h>

const json_t *edit_json(edit *edit, const cairn_value *value) {
    json_decref(edit->parsed);
    edit->parsed = value_to_json(value);
    return edit->parsed;
}

uint32_t edit_find_target(edit *edit, const cairn_command *command) {
    const model *model = &edit->world->model;
    cairn_kind kind = (cairn_kind)command->subject;
    return command->name ? object_require(model, kind, command->name, edit->error)
                         : object_require_id(model, kind, command->id, edit->error);
}

void record(edit *edit, const cairn_command *inverse) {
    if (!edit->recording)
        return;
    cairn_command *kept = ARRAY_ADD(world_scratch(edit->world), edit->records);
    *kept = *inverse;
    if (inverse->name)
        kept->name = arena_copy(&edit->memory, text_bytes(inverse->name));
}

json_writer *record_begin(edit *edit) {
    if (!edit->recording)
        return NULL;
    buffer_clear(&edit->text);
    cairn_sink sink = buffer_sink(&edit->text);
    json_writer_start(edit->writer, &sink, JSON_ONE_LINE);
    return edit->writer;
}

void record_end(edit *edit, cairn_command inverse) {
    json_writer_finish(edit->writer);
    json_t *parsed = json_parse(buffer_bytes(&edit->text), NULL);
    inverse.values = value_from_json(&edit->memory, parsed);
    inverse.values = value_copy(&edit->memory, &inverse.values);
    json_decref(parsed);
    record(edit, &inverse);
}

void record_reversal(edit *edit, const draft *before, const draft *after, uint32_t roles) {
    json_writer *values = record_begin(edit);
    if (!values)
        return;
    write_reversal(values, &edit->world->model, before, after, roles);
    cairn_subject subject = before->family == &part_family    ? CAIRN_SUBJECT_PART
                            : before->family == &force_family ? CAIRN_SUBJECT_FORCE
                                                              : CAIRN_SUBJECT_CONSTRAINT;
    bool alone = subject == CAIRN_SUBJECT_PART && roles & (ROLE_POSE | ROLE_VELOCITY);
    record_end(edit, (cairn_command){CAIRN_OP_SET, subject, .id = draft_id(before),
                                     .flags = alone ? CAIRN_COMMAND_ALONE : 0});
}

void record_motion(edit *edit, uint32_t slot, uint32_t roles) {
    if (!edit->recording)
        return;
    draft present;
    draft_object(&present, edit->world, CAIRN_PART, slot);
    record_reversal(edit, &present, &present, roles);
}

void edit_note_change(edit *edit, bool of_static_parts) {
    if (!edit->world->rehearsing) {
        edit->world->revision++;
        edit->world->static_revision += of_static_parts;
    }
}

bool part_is_tied(const model *model, uint32_t part) {
    for (uint32_t slot = model->parts.items[part].first_constraint; slot != NONE;
         slot = next_constraint(&model->constraints.items[slot], part))
        if (constraint_is_rigid(model->constraints.items[slot].type))
            return true;
    return false;
}

void edit_release_part(edit *edit, uint32_t slot) {
    const model *model = &edit->world->model;
    TELL(edit, dynamics_release_part, slot);
    edit_note_change(edit, model->parts.items[slot].motion_type == MOTION_STATIC ||
                               part_is_tied(model, slot));
}
