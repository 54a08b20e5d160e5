/* Saving a world, with its sections. A save is opened again before it is handed over. */
#include "sim.h"

#include "formats/error.h"
#include "formats/path.h"
#include "simulation/sections.h"
#include "system/files.h"

static bool write_world(cairn_sim *sim, cairn_file_form form, byte_buffer *file) {
    const binding *engine = &sim->engine;
    if (form != CAIRN_FORM_TEXT)
        return extras_write_file(&sim->extras, engine->physics, engine->world, CONTAINER_SMALL,
                                 file, &sim->error);
    cairn_sink sink = buffer_sink(file);
    return engine->physics->write_text(engine->world, &sink, &sim->error) &&
           extras_add_to_text(&sim->extras, file, &sim->error);
}

static bool prove(cairn_sim *sim, cairn_bytes file) {
    binding copy = sim->engine;
    copy.world = NULL;
    stored_world stored = {0};
    bool opens = stored_world_read(file, &stored, &sim->error) &&
                 engine_open(&copy, &stored, sim, &sim->error);
    engine_close(&copy);
    stored_world_release(&stored);
    return opens ||
           error_prefix(&sim->error, "the world is not saved, since it would not open again");
}

static bool write_proven(cairn_sim *sim, cairn_file_form form, byte_buffer *file) {
    return write_world(sim, form, file) && prove(sim, buffer_bytes(file));
}

bool cairn_save(cairn_sim *sim, const char *path) {
    byte_buffer file = {0};
    cairn_file_form form = path_has_extension(path, ".json") ? CAIRN_FORM_TEXT : CAIRN_FORM_BINARY;
    bool done = stored_world_check_name(path, &sim->error) &&
                (write_proven(sim, form, &file) || error_prefix(&sim->error, "%s", path)) &&
                file_write(path, buffer_bytes(&file), &sim->error);
    buffer_release(&file);
    return sim_check(sim, done);
}

bool cairn_save_bytes(cairn_sim *sim, cairn_file_form form, const cairn_sink *content) {
    byte_buffer file = {0};
    bool done = write_proven(sim, form, &file) &&
                (content->write(content->context, file.data, file.size) ||
                 error_set(&sim->error, "the output could not be written"));
    buffer_release(&file);
    return sim_check(sim, done);
}

cairn_bytes cairn_section(const cairn_sim *sim, const char *name) {
    return name ? section_get(&sim->extras.sections, name) : (cairn_bytes){0};
}

bool cairn_set_section(cairn_sim *sim, const char *name, cairn_bytes content) {
    return sim_check(sim, section_check_name(name, &sim->error) &&
                              section_set(&sim->extras.sections, name, content, &sim->error));
}
