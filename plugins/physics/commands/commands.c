/* Finds a command's handler, and makes the whole of a command happen or none of it. */
#include "commands/commands.h"

#include "commands/edit.h"

#include <formats/text.h>

static command_handler *const handlers[][CAIRN_SUBJECT_TUNABLE + 1] = {
    [CAIRN_OP_ADD] = {add_object, add_object, add_object},
    [CAIRN_OP_SET] = {set_object, set_object, set_object, set_settings, set_layer, set_shape,
                      set_tunable},
    [CAIRN_OP_REMOVE] = {remove_object, remove_object, remove_object, NULL, remove_layer,
                         remove_shape},
    [CAIRN_OP_PUSH] = {apply_push},
    [CAIRN_OP_IMPULSE] = {apply_impulse},
    [CAIRN_OP_WAKE] = {wake_all},
};

static bool refuse(edit *edit, const cairn_command *command) {
    if (command->op != CAIRN_OP_UNKNOWN || command_owner(command->subject) != OWNER_PHYSICS) {
        const char *subject = command_subject_name(command->subject);
        return error_set(edit->error, "physics has no such command for \"%s\"",
                         subject ? subject : "");
    }
    if (!command->name && !command->id)
        return error_set(edit->error, "%s", command->unknown.refusal);
    uint32_t slot = edit_find_target(edit, command);
    return slot != NONE &&
           error_set(edit->error, "%s: %s",
                     object_label(&edit->world->model, (cairn_kind)command->subject, slot).text,
                     command->unknown.refusal);
}

static bool dispatch(edit *edit, const cairn_command *command) {
    if (command->op == CAIRN_OP_GROUP) {
        for (size_t i = 0; i < command->group.count; i++)
            if (!dispatch(edit, &command->group.commands[i]))
                return error_prefix(edit->error, "commands[%zu]", i);
        return true;
    }
    bool is_listed = command->op < COUNT_OF(handlers) && command->subject <= CAIRN_SUBJECT_TUNABLE;
    command_handler *handler = is_listed ? handlers[command->op][command->subject] : NULL;
    return (handler ? handler : refuse)(edit, command);
}

/* It lasts until the next record is made. */
static cairn_command take_inverse(edit *edit) {
    cairn_command inverse = command_undo_all(edit->records.items, edit->records.count);
    edit->records.count = 0;
    return inverse;
}

/* An inverse holds only what the model held a moment ago, so it fails only for want of memory. */
static void roll_back(edit *edit, cairn_command inverse) {
    cairn_error *error = edit->error;
    bool recording = edit->recording;
    edit->error = NULL;
    edit->recording = false;
    if (!dispatch(edit, &inverse))
        world_run_out_of_memory(edit->world);
    edit->error = error;
    edit->recording = recording;
}

/* Undoing restores the model, but not the contacts and sleep that dynamics drops when it hears of a
 * change. So a group is first tried on the model alone, and one that fails leaves no trace. */
static bool dry_run(edit *edit, const cairn_command *group) {
    edit->world->is_dry_run = true;
    bool works = dispatch(edit, group);
    roll_back(edit, take_inverse(edit));
    edit->world->is_dry_run = false;
    return works;
}

/* Whether the command adds parts and rigid constraints, and does nothing else. */
static bool only_grows(const cairn_command *command) {
    if (command->op == CAIRN_OP_GROUP) {
        for (size_t i = 0; i < command->group.count; i++)
            if (!only_grows(&command->group.commands[i]))
                return false;
        return true;
    }
    if (command->op != CAIRN_OP_ADD || command->subject != CAIRN_SUBJECT_CONSTRAINT)
        return command->op == CAIRN_OP_ADD && command->subject == CAIRN_SUBJECT_PART;
    const char *name = value_text(value_get(&command->values, "type"));
    uint32_t type = name ? family_find_type(&constraint_family, text_bytes(name)) : NONE;
    return type != NONE && constraint_is_rigid(type);
}

typedef struct call {
    edit edit;
    const cairn_command *command;
    const cairn_command_sink *inverse;
    bool succeeded;
} call;

static void perform(void *context) {
    call *call = context;
    edit *edit = &call->edit;
    cairn_world *world = edit->world;
    bool is_group = call->command->op == CAIRN_OP_GROUP;
    edit->recording = is_group || call->inverse;
    edit->memory = world_scratch_arena(world);

    if (!is_group || dry_run(edit, call->command)) {
        bool grows = only_grows(call->command);
        if (!grows)
            dynamics_catch_up(world);
        bool applied = dispatch(edit, call->command);
        cairn_command inverse = take_inverse(edit);
        call->succeeded =
            applied && (!call->inverse || call->inverse->take(call->inverse->context, &inverse) ||
                        error_set(edit->error, "the inverse could not be written"));
        if (!call->succeeded)
            roll_back(edit, inverse);
        (grows ? dynamics_commit_growth : dynamics_commit)(world);
    }
    shapes_sweep(&world->heap, &world->model.shapes);
}

static bool apply(cairn_world *world, const cairn_command *command,
                  const cairn_command_sink *inverse, cairn_error *error) {
    call call = {.edit = {.world = world, .error = error}, .command = command, .inverse = inverse};
    return world_enter(world, perform, &call, error) && call.succeeded;
}

bool commands_apply_json(cairn_world *world, cairn_bytes text, const cairn_sink *inverse,
                         cairn_error *error) {
    arena memory = {0};
    cairn_command command;
    cairn_command_sink encoder = command_encoder(inverse);
    bool done = command_parse(&memory, text, &command, error) &&
                apply(world, &command, inverse ? &encoder : NULL, error);
    arena_release(&memory);
    return done;
}

const cairn_physics_commands physics_commands = {
    .size = sizeof physics_commands, .apply = apply, .apply_json = commands_apply_json};
