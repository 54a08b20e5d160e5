/* What the handlers of commands share: above all, the records that undo an edit. */
#include "commands/edit.h"

#include <formats/text.h>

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

void record_reversal(edit *edit, const draft *before, const draft *after, uint32_t roles) {
    if (!edit->recording)
        return;
    cairn_value values = reversal_value(&edit->memory, &edit->world->model, before, after, roles);
    cairn_subject subject = before->family == &part_family    ? CAIRN_SUBJECT_PART
                            : before->family == &force_family ? CAIRN_SUBJECT_FORCE
                                                              : CAIRN_SUBJECT_CONSTRAINT;
    bool alone = subject == CAIRN_SUBJECT_PART && roles & (ROLE_POSE | ROLE_VELOCITY);
    record(edit, &(cairn_command){CAIRN_OP_SET, subject, .id = draft_id(before),
                                  .flags = alone ? CAIRN_COMMAND_ALONE : 0, .values = values});
}

void record_motion(edit *edit, uint32_t slot, uint32_t roles) {
    if (!edit->recording)
        return;
    draft present;
    draft_object(&present, edit->world, CAIRN_PART, slot);
    record_reversal(edit, &present, &present, roles);
}

void edit_note_change(edit *edit, bool of_static_parts) {
    if (!edit->world->is_dry_run) {
        edit->world->revision++;
        edit->world->static_revision += of_static_parts;
    }
}

void edit_release_part(edit *edit, uint32_t slot) {
    const model *model = &edit->world->model;
    NOTIFY(edit, dynamics_release_part, slot);
    edit_note_change(edit, model->parts.items[slot].motion_type == MOTION_STATIC ||
                               part_is_tied(model, slot));
}
