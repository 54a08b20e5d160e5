/* `cairn info`. Opening the world is what verifies it. */
#include "commands/commands.h"
#include "commands/output.h"
#include "commands/session.h"
#include "simulation/simulation.h"

static void write_scene_counts(json_writer *writer, const application *app) {
    cairn_scene_status status = {.size = sizeof status};
    if (app->scene)
        app->scenes->status(app->scene, &status);
    output_count(writer, "entities", status.entity_count);
    output_count(writer, "resources", status.resource_count);
    output_count(writer, "scripts", status.script_count);
}

/* Those that the file has, before the scene or the scripts have written theirs again. */
static void write_section_names(json_writer *writer, const chunk_list *sections) {
    json_write_key(writer, "app");
    json_begin_array(writer, JSON_ONE_LINE);
    for (size_t i = 0; i < sections->count; i++)
        json_write_string(writer, sections->chunks[i].owner);
    json_end_array(writer);
}

static bool print_info(const session *run, cairn_error *error) {
    cairn_world_status status = simulation_status(run->simulation);
    const application *app = &run->simulation->app;
    json_writer writer;
    output_begin(&writer);
    json_begin_object(&writer, JSON_ONE_LINE);
    output_count(&writer, "parts", status.part_count);
    output_count(&writer, "constraints", status.constraint_count);
    output_count(&writer, "forces", status.force_count);
    write_scene_counts(&writer, app);
    write_section_names(&writer, &app->extras.sections);
    output_count(&writer, "unknown_chunks", app->extras.foreign.count);
    output_count(&writer, "step", status.step);
    output_number(&writer, "time", status.time);
    output_hash(&writer, "hash", run->view->physics->hash(run->view->world));
    json_end_object(&writer);
    return output_end(&writer, error);
}

exit_status command_info(const request *asked, cairn_error *error) {
    session run;
    bool done = session_open(&run, asked, asked->operands[0], error) && print_info(&run, error);
    session_close(&run);
    return done ? STATUS_DONE : STATUS_FAILED;
}
