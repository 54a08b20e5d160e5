/* Hands each command to whoever owns its subject.
 *
 * Physics cannot be rolled back bit for bit, since an inverse does not restore the solver's caches.
 * But the subjects are independent. So of a mixed group, all that is not physics is applied first,
 * and undone on a failure; then physics gets its share as one group, which it applies atomically;
 * and what keys set off, which cannot be undone, comes last.
 */
#include "formats/error.h"
#include "formats/plugin.h"
#include "host.h"
#include "simulation/rules.h"
#include "simulation/simulation.h"
#include "swap/library.h"

typedef struct transaction {
    cairn_simulation *simulation;
    const cairn_command *command;
    const cairn_command_sink *inverse; /* the caller's, or NULL */
    bool has_physics;
    command_list inverses; /* of what the scene and the sections have taken, in that order */
    command_list effects;  /* what the bindings of keys ask of physics */
    arena scratch;
} transaction;

static bool is_all_physics(const cairn_command *command) {
    if (command->op != CAIRN_OP_GROUP)
        return command_owner(command->subject) == OWNER_PHYSICS;
    for (size_t i = 0; i < command->group.count; i++)
        if (!is_all_physics(&command->group.commands[i]))
            return false;
    return true;
}

/* Applies the members that are not for physics. `share` takes what is left for physics: the same
 * command, with an empty group in place of each applied member, so that an error from physics still
 * names the right index. */
static bool distribute(transaction *change, const cairn_command *command, cairn_command *share,
                       cairn_error *error) {
    if (command->op == CAIRN_OP_GROUP) {
        size_t count = command->group.count;
        cairn_command *shares = arena_allocate(&change->scratch, count * sizeof *shares);
        if (!shares)
            return error_out_of_memory(error);
        *share = command_group(shares, count);
        for (size_t i = 0; i < count; i++)
            if (!distribute(change, &command->group.commands[i], &shares[i], error))
                return error_prefix(error, "commands[%zu]", i);
        return true;
    }
    if (command_owner(command->subject) == OWNER_PHYSICS) {
        change->has_physics = true;
        *share = *command;
        return true;
    }
    *share = command_group(NULL, 0);
    cairn_command_sink inverses = command_list_sink(&change->inverses);
    cairn_command_sink effects = command_list_sink(&change->effects);
    size_t applied = change->inverses.count;
    if (application_apply(&change->simulation->app, command, &inverses, &effects, error))
        return true;
    change->inverses.count = applied; /* it may have given its inverse before it failed */
    return false;
}

static void roll_back(const transaction *change) {
    application *app = &change->simulation->app;
    cairn_error error;
    for (size_t i = change->inverses.count; i--;)
        if (!application_apply(app, &change->inverses.commands[i], NULL, NULL, &error))
            host_log(app->host, CAIRN_LOG_ERROR, "a command that failed is not wholly undone: %s",
                     error.message);
}

/* Gives the caller the inverse of the whole command. Physics calls this with the inverse of its own
 * share, while it can still roll that back. `of_physics` is NULL if physics had no share. */
static bool pass_on_inverse(void *context, const cairn_command *of_physics) {
    transaction *change = context;
    size_t count = change->inverses.count;
    cairn_command *all = arena_allocate(&change->scratch, (count + 1) * sizeof *all);
    if (!all)
        return false;
    for (size_t i = 0; i < count; i++)
        all[i] = change->inverses.commands[count - 1 - i];
    if (of_physics)
        all[count++] = *of_physics;
    cairn_command whole = change->command->op == CAIRN_OP_GROUP ? command_group(all, count) : *all;
    return change->inverse->take(change->inverse->context, &whole);
}

static bool apply_to_physics(transaction *change, const cairn_command *share, cairn_error *error) {
    const cairn_simulation_view *view = &change->simulation->view;
    if (!change->has_physics)
        return !change->inverse || pass_on_inverse(change, NULL) || error_out_of_memory(error);
    return library_apply(view->library, view->world, share,
                         change->inverse ? &(cairn_command_sink){change, pass_on_inverse} : NULL,
                         error);
}

static bool pass_keys_to_scripts(const application *app, const cairn_command *command,
                                 cairn_error *error) {
    if (command->op == CAIRN_OP_KEY && OFFERS(cairn_script, app->script, player_key))
        return app->script->player_key(app->scripts, command->name, command->key.player,
                                       command_key_amount(command), error);
    if (command->op == CAIRN_OP_KEY)
        return app->script->key(app->scripts, command->name, command->flags & CAIRN_COMMAND_DOWN,
                                error);
    for (size_t i = 0; command->op == CAIRN_OP_GROUP && i < command->group.count; i++)
        if (!pass_keys_to_scripts(app, &command->group.commands[i], error))
            return false;
    return true;
}

static void apply_effects(const transaction *change) {
    application *app = &change->simulation->app;
    const cairn_simulation_view *view = &change->simulation->view;
    cairn_error error;
    for (size_t i = 0; i < change->effects.count; i++)
        if (!library_apply(view->library, view->world, &change->effects.commands[i], NULL, &error))
            application_warn_of_binding(app, error.message);
    if (!application_update_scripts(app, &error) ||
        (app->scripts && !pass_keys_to_scripts(app, change->command, &error)))
        host_log(app->host, CAIRN_LOG_ERROR, "scripts: %s", error.message);
    rules_note_keys(app, change->command);
}

bool simulation_route(cairn_simulation *simulation, const cairn_command *command,
                      const cairn_command_sink *inverse, cairn_error *error) {
    const cairn_simulation_view *view = &simulation->view;
    if (is_all_physics(command))
        return library_apply(view->library, view->world, command, inverse, error);
    transaction change = {.simulation = simulation, .command = command, .inverse = inverse};
    cairn_command share;
    bool done =
        distribute(&change, command, &share, error) && apply_to_physics(&change, &share, error);
    if (done)
        apply_effects(&change);
    else
        roll_back(&change);
    simulation_publish(simulation);
    arena_release(&change.inverses.memory);
    arena_release(&change.effects.memory);
    arena_release(&change.scratch);
    return done;
}
