/* A step: the scripts, then physics. */
#include "formats/binary.h"
#include "formats/error.h"
#include "formats/plugin.h"
#include "host.h"
#include "simulation/simulation.h"
#include "swap/library.h"
#include "system/clock.h"

#include <stdio.h>
#include <string.h>

/* The most bytes of faults that are kept, so that a long session keeps only the recent ones. */
enum { FAULTS_LIMIT = 1 << 20 };

static void put_text(byte_buffer *buffer, const char *text) {
    put_sized(buffer, (cairn_bytes){text, strlen(text) + 1});
}

static void note_fault(cairn_simulation *simulation, const cairn_script_fault *fault) {
    char line[32] = "";
    if (fault->line)
        snprintf(line, sizeof line, ", line %u", fault->line);
    cairn_error owner = {"an unnamed entity"};
    if (fault->entity[0])
        error_set(&owner, "entity \"%s\"", fault->entity);
    host_log(simulation->host, CAIRN_LOG_ERROR, "script %u of %s was stopped%s: %s",
             fault->index + 1, owner.message, line, fault->cause);
    simulation->view.stopped_scripts++;

    byte_buffer *faults = &simulation->faults;
    if (faults->size > FAULTS_LIMIT)
        buffer_clear(faults);
    put_text(faults, fault->entity);
    put_u32(faults, fault->index);
    put_u32(faults, fault->line);
    put_text(faults, fault->cause);
}

void simulation_collect_faults(cairn_simulation *simulation) {
    const application *app = &simulation->app;
    cairn_script_fault fault;
    while (app->scripts && app->script->next_fault(app->scripts, &fault))
        note_fault(simulation, &fault);
}

bool simulation_script_fault(cairn_simulation *simulation, size_t index,
                             cairn_script_fault *fault) {
    byte_reader reader = reader_over(buffer_bytes(&simulation->faults));
    for (size_t i = 0; i <= index && !reader.failed; i++) {
        fault->entity = take_sized(&reader).data;
        fault->index = take_u32(&reader);
        fault->line = take_u32(&reader);
        fault->cause = take_sized(&reader).data;
    }
    return !reader.failed;
}

static bool apply_json_for_script(void *context, cairn_bytes command, cairn_error *error) {
    const cairn_simulation_view *view = context;
    return view->physics->apply(view->world, command, NULL, error);
}

static bool apply_for_script(void *context, const cairn_command *command, cairn_error *error) {
    const cairn_simulation_view *view = context;
    return library_apply(view->library, view->world, command, NULL, error);
}

static bool step_with_scripts(cairn_simulation *simulation, cairn_error *error) {
    cairn_simulation_view *view = &simulation->view;
    application *app = &simulation->app;
    const cairn_physics_commands *commands = view->library->commands;
    const bool inspects = commands && OFFERS(cairn_physics_commands, commands, inspect_json) &&
                          commands->inspect_json == view->physics->inspect;
    cairn_script_world world = {.size = sizeof world,
                                .physics = view->physics,
                                .queries = view->queries,
                                .world = view->world,
                                .apply = apply_json_for_script,
                                .context = view,
                                .apply_command = apply_for_script,
                                .inspect = inspects ? commands->inspect : NULL};
    app->script->before_step(app->scripts, &world);
    application_check_names(app, view->physics, view->world);
    bool stepped = view->physics->step(view->world, error);
    if (stepped)
        app->script->after_step(app->scripts, &world);
    simulation_collect_faults(simulation);
    return stepped;
}

bool simulation_advance(cairn_simulation *simulation, cairn_error *error) {
    const cairn_simulation_view *view = &simulation->view;
    double start = clock_seconds();
    bool stepped = application_update_scripts(&simulation->app, error) &&
                   (simulation->app.scripts ? step_with_scripts(simulation, error)
                                            : view->physics->step(view->world, error));
    simulation->step_seconds = clock_seconds() - start;
    return stepped;
}
