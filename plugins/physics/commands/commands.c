/* Finds a command's handler, and makes the whole of a command happen or none of it. */
#include "commands/commands.h"

#include "commands/edit.h"
#include "text/inspect.h"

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

static bool only_adds_parts(const cairn_command *group) {
    FOR_EACH_OF (member, group->group.commands, group->group.count)
        if (member->op != CAIRN_OP_ADD || member->subject != CAIRN_SUBJECT_PART)
            return false;
    return true;
}

/* Whether it does no more than a step might, so that a snapshot holds all that it changes. */
static bool only_moves(const cairn_command *command) {
    if (command->op == CAIRN_OP_GROUP) {
        FOR_EACH_OF (member, command->group.commands, command->group.count)
            if (!only_moves(member))
                return false;
        return true;
    }
    if (command->op != CAIRN_OP_SET || command->subject != CAIRN_SUBJECT_PART)
        return command->op == CAIRN_OP_PUSH || command->op == CAIRN_OP_IMPULSE ||
               command->op == CAIRN_OP_WAKE;
    size_t velocities = (value_get(&command->values, "velocity") != NULL) +
                        (value_get(&command->values, "spin") != NULL);
    return value_count(&command->values) == velocities;
}

static bool hand_over(const edit *edit, const cairn_command *command, const cairn_command *inverse,
                      const cairn_command_sink *sink) {
    const cairn_listener *listener = &edit->world->listener;
    if (sink && !sink->take(sink->context, inverse))
        return error_set(edit->error, "the inverse could not be written");
    return !listener->hear || listener->hear(listener->context, command, inverse) ||
           error_set(edit->error, "the command could not be recorded");
}

bool commands_perform(cairn_world *world, const cairn_command *command,
                      const cairn_command_sink *sink, cairn_error *error) {
    const bool is_group = command->op == CAIRN_OP_GROUP;
    const bool is_logged = world->undo_log.is_kept && !only_moves(command);
    const uint64_t revision = world->revision, static_revision = world->static_revision;
    edit edit = {world, error, .recording = is_group || is_logged || sink || world->listener.hear,
                 .memory = world_scratch_arena(world)};
    bool succeeded = false;

    /* Dynamics does nothing about a new part until the commit, so those need no dry run. */
    const bool is_quiet = is_group && only_adds_parts(command);
    if (!is_group || is_quiet || dry_run(&edit, command)) {
        bool grows = only_grows(command);
        if (!grows)
            dynamics_catch_up(world);
        bool applied = dispatch(&edit, command);
        cairn_command inverse = take_inverse(&edit);
        succeeded = applied && hand_over(&edit, command, &inverse, sink);
        if (!succeeded)
            roll_back(&edit, inverse);
        else if (is_logged)
            undo_log_add(&world->heap, &world->undo_log, &inverse);
        if (!succeeded && is_quiet) {
            world->revision = revision;
            world->static_revision = static_revision;
        }
        (grows ? dynamics_commit_growth : dynamics_commit)(world);
    }
    shapes_sweep(&world->heap, &world->model.shapes);
    return succeeded;
}

void commands_undo(cairn_world *world, const cairn_command *inverse) {
    dynamics_catch_up(world);
    roll_back(&(edit){world, .memory = world_scratch_arena(world)}, *inverse);
    dynamics_commit(world);
    shapes_sweep(&world->heap, &world->model.shapes);
}

typedef struct call {
    cairn_world *world;
    const cairn_command *command;
    const cairn_command_sink *inverse;
    cairn_error *error;
    bool succeeded;
} call;

static void perform(void *context) {
    call *call = context;
    call->succeeded = commands_perform(call->world, call->command, call->inverse, call->error);
}

static bool apply(cairn_world *world, const cairn_command *command,
                  const cairn_command_sink *inverse, cairn_error *error) {
    call call = {world, command, inverse, error, false};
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

const cairn_physics_commands physics_commands = {.size = sizeof physics_commands,
                                                 .apply = apply,
                                                 .apply_json = commands_apply_json,
                                                 .inspect = inspect_as_value,
                                                 .inspect_json = inspect_as_json};
