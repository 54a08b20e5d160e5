/* Adding, removing and setting parts, constraints and forces. */
#include "commands/edit.h"

#include "model/rigid.h"
#include "model/settle.h"

static void record_removal(edit *edit, cairn_subject subject, cairn_id id) {
    cairn_id next_id = edit->world->model.next_id;
    record(edit,
           &(cairn_command){CAIRN_OP_REMOVE, subject, id, .next_id = id >= next_id ? next_id : 0});
}

bool add_object(edit *edit, const cairn_command *command) {
    cairn_world *world = edit->world;
    cairn_kind kind = (cairn_kind)command->subject;
    const family *family = family_of(kind);
    draft draft;
    if (!read_draft(world, family, &command->values, &draft, edit->error) ||
        !settle_object(world, kind, &draft, NONE, edit->error) ||
        (kind == CAIRN_CONSTRAINT &&
         !rigid_check_constraint(world, &draft.constraint, NONE, edit->error)))
        return error_prefix(edit->error, "new %s", read_label(family->noun, &command->values).text);

    record_removal(edit, command->subject, draft_id(&draft));
    if (kind == CAIRN_CONSTRAINT && constraint_is_rigid(draft.constraint.type)) {
        NOTIFY(edit, dynamics_expect_tie, draft.constraint.a, draft.constraint.b);
        release_tied_parts(edit, &draft.constraint);
    }
    uint32_t slot = object_insert(world, kind, &draft);
    edit_note_change(edit, kind == CAIRN_PART && draft.part.motion_type == MOTION_STATIC);
    if (kind == CAIRN_PART)
        NOTIFY(edit, dynamics_part_added, slot);
    else if (kind == CAIRN_CONSTRAINT)
        NOTIFY(edit, dynamics_constraint_changed, slot);
    else
        NOTIFY(edit, dynamics_force_changed, slot);
    return true;
}

/* What refers to the object goes first, so that undoing brings it back last. */
static void remove_with_dependants(edit *edit, cairn_kind kind, uint32_t slot) {
    model *model = &edit->world->model;
    if (kind == CAIRN_PART) {
        const part *part = &model->parts.items[slot];
        while (part->first_force != NONE)
            remove_with_dependants(edit, CAIRN_FORCE, part->first_force);
        while (part->first_constraint != NONE)
            remove_with_dependants(edit, CAIRN_CONSTRAINT, part->first_constraint);
        edit_release_part(edit, slot);
    } else if (kind == CAIRN_CONSTRAINT) {
        const constraint *constraint = &model->constraints.items[slot];
        while (constraint->first_gear != NONE)
            remove_with_dependants(edit, CAIRN_CONSTRAINT, constraint->first_gear);
        release_tied_parts(edit, constraint);
        NOTIFY(edit, dynamics_release_constraint, slot);
    } else {
        NOTIFY(edit, dynamics_force_changed, slot);
    }

    if (edit->recording)
        record(edit,
               &(cairn_command){CAIRN_OP_ADD, (cairn_subject)kind,
                                .values = object_value(&edit->memory, edit->world, kind, slot)});
    object_erase(edit->world, kind, slot);
    edit_note_change(edit, false);
}

/* Whether no object has an id from `first` up to next_id.
 * It looks at those ids or at the last object, whichever is cheaper. */
static bool are_last_ids_free(cairn_world *world, cairn_id first) {
    const model *model = &world->model;
    for (cairn_kind kind = CAIRN_PART; kind <= CAIRN_FORCE; kind++) {
        if (model->next_id - first <= object_count(model, kind)) {
            for (cairn_id id = first; id < model->next_id; id++)
                if (world_slot(world, kind, id) != NONE)
                    return false;
        } else {
            roster_list order = objects_in_order(world, kind);
            if (order.count && order.items[order.count - 1].id >= first)
                return false;
        }
    }
    return true;
}

bool remove_object(edit *edit, const cairn_command *command) {
    cairn_world *world = edit->world;
    model *model = &world->model;
    cairn_kind kind = (cairn_kind)command->subject;
    uint32_t slot = edit_find_target(edit, command);
    if (slot == NONE)
        return false;
    cairn_id id = object_id(model, kind, slot);
    remove_with_dependants(edit, kind, slot);
    /* Undoing an addition takes its id back, unless later ones have been given out. */
    if (command->next_id && command->next_id <= id && model->next_id == id + 1 &&
        are_last_ids_free(world, command->next_id))
        model->next_id = command->next_id;
    return true;
}

static bool change_force(edit *edit, uint32_t slot, const draft *before, const draft *after) {
    record_reversal(edit, before, after, 0);
    if (after->force.part != before->force.part)
        NOTIFY(edit, dynamics_force_changed, slot);
    object_replace(edit->world, CAIRN_FORCE, slot, after);
    NOTIFY(edit, dynamics_force_changed, slot);
    return true;
}

bool set_object(edit *edit, const cairn_command *command) {
    cairn_world *world = edit->world;
    cairn_kind kind = (cairn_kind)command->subject;
    bool alone = command->flags & CAIRN_COMMAND_ALONE;
    uint32_t slot = edit_find_target(edit, command);
    if (slot == NONE)
        return false;
    if (command->values.type != CAIRN_VALUE_RECORD)
        return value_refuse(&command->values, "an object", edit->error) ||
               error_prefix(edit->error, "values");

    draft before, after;
    draft_object(&before, world, kind, slot);
    after = before;
    bool changed = read_changes(world, &command->values, &after, edit->error) &&
                   settle_object(world, kind, &after, slot, edit->error) &&
                   (kind == CAIRN_PART         ? change_part(edit, slot, &before, &after, alone)
                    : kind == CAIRN_CONSTRAINT ? change_constraint(edit, slot, &before, &after)
                                               : change_force(edit, slot, &before, &after));
    if (!changed)
        return error_prefix(edit->error, "%s", object_label(&world->model, kind, slot).text);
    edit_note_change(edit, false);
    return true;
}
