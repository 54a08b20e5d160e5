/* `cairn info`. Opening the world is what verifies it. */
#include "commands/commands.h"
#include "commands/output.h"
#include "commands/session.h"
#include "simulation/simulation.h"

static bool print_info(const session *run, cairn_error *error) {
    cairn_world_status status = simulation_status(run->simulation);
    const application *app = &run->simulation->app;
    cairn_scene_status scene = {.size = sizeof scene};
    if (app->scene)
        app->scenes->status(app->scene, &scene);

    /* Those that the file has, before the scene or the scripts have written theirs again. */
    arena memory = {0};
    cairn_value sections = EMPTY_LIST;
    for (size_t i = 0; i < app->extras.sections.count; i++)
        value_add(&memory, &sections, NULL, VALUE_TEXT(app->extras.sections.chunks[i].owner));
    cairn_value info =
        RECORD_OF(&memory, {"parts", VALUE_INTEGER(status.part_count)},
                  {"constraints", VALUE_INTEGER(status.constraint_count)},
                  {"forces", VALUE_INTEGER(status.force_count)},
                  {"entities", VALUE_INTEGER(scene.entity_count)},
                  {"resources", VALUE_INTEGER(scene.resource_count)},
                  {"scripts", VALUE_INTEGER(scene.script_count)}, {"app", sections},
                  {"unknown_chunks", VALUE_INTEGER(app->extras.foreign.count)},
                  {"step", VALUE_INTEGER(status.step)}, {"time", VALUE_NUMBER(status.time)},
                  {"hash", output_hash(&memory, run->view->physics->hash(run->view->world))});
    return output_print(info, &memory, error);
}

exit_status command_info(const request *asked, cairn_error *error) {
    session run;
    bool done = session_open(&run, asked, asked->operands[0], error) && print_info(&run, error);
    session_close(&run);
    return done ? STATUS_DONE : STATUS_FAILED;
}
