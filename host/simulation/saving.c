/* A world, or a part of one, as bytes. */
#include "formats/error.h"
#include "recovery/journal.h"
#include "simulation/sections.h"
#include "simulation/simulation.h"
#include "system/files.h"
#include "system/paths.h"

bool simulation_save_physics(cairn_simulation *simulation, handover_form form, chunk_list *chunks,
                             cairn_error *error) {
    journal_enter_plugin(simulation);
    bool done =
        handover_save(simulation->view.physics, simulation->view.world, form, chunks, error);
    journal_leave_plugin(simulation);
    return done;
}

static bool write_binary(cairn_simulation *simulation, container_effort effort, byte_buffer *file,
                         cairn_error *error) {
    if (!application_update_sections(&simulation->app, error))
        return false;
    container_writer writer;
    container_start(&writer, file, effort);
    cairn_chunk_sink sink = container_sink(&writer);
    journal_enter_plugin(simulation);
    bool saved = simulation->view.physics->save(simulation->view.world, &sink, error);
    journal_leave_plugin(simulation);
    container_add_list(&writer, &simulation->app.extras.sections);
    container_add_list(&writer, &simulation->app.extras.foreign);
    return container_finish(&writer, error) && saved;
}

bool simulation_write_text(cairn_simulation *simulation, byte_buffer *text, cairn_error *error) {
    cairn_sink sink = buffer_sink(text);
    return application_update_sections(&simulation->app, error) &&
           simulation->view.physics->write_text(simulation->view.world, &sink, error) &&
           extras_add_to_text(&simulation->app.extras, text, error);
}

bool simulation_check_extension(const char *path, cairn_error *error) {
    return path_has_extension(path, ".cairn") || path_has_extension(path, ".json") ||
           error_set(error, "%s: the name must end in .cairn (binary) or .json (text)", path);
}

bool simulation_save(cairn_simulation *simulation, const char *path, cairn_error *error) {
    if (!simulation_check_extension(path, error))
        return false;
    byte_buffer file = {0};
    bool done = path_has_extension(path, ".json")
                    ? simulation_write_text(simulation, &file, error)
                    : write_binary(simulation, CONTAINER_SMALL, &file, error);
    done = done ? file_write(path, buffer_bytes(&file), error) : error_prefix(error, "%s", path);
    buffer_release(&file);
    return done;
}

static bool pass_on(const cairn_sink *sink, cairn_bytes bytes, cairn_error *error) {
    return sink->write(sink->context, bytes.data, bytes.size) || error_out_of_memory(error);
}

bool simulation_checkpoint(cairn_simulation *simulation, const cairn_sink *bytes,
                           cairn_error *error) {
    byte_buffer file = {0};
    bool done = write_binary(simulation, CONTAINER_FAST, &file, error) &&
                pass_on(bytes, buffer_bytes(&file), error);
    buffer_release(&file);
    return done;
}

const char *simulation_section_name(cairn_simulation *simulation, size_t index) {
    const chunk_list *sections = &simulation->app.extras.sections;
    /* Once for a listing is enough. */
    if (index == 0)
        application_update_sections(&simulation->app, NULL);
    return index < sections->count ? sections->chunks[index].owner : NULL;
}

bool simulation_read_section(cairn_simulation *simulation, const char *name,
                             const cairn_sink *content, cairn_error *error) {
    if (!application_update_sections(&simulation->app, error))
        return false;
    cairn_bytes section = section_get(&simulation->app.extras.sections, name);
    return section.data ? pass_on(content, section, error)
                        : error_set(error, "the world has no section \"%s\"", name);
}
