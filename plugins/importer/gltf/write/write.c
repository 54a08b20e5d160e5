#include "gltf/write/write.h"

#include "gltf/write/baking.h"
#include "gltf/write/colliders.h"
#include "gltf/write/constraints.h"
#include "gltf/write/looks.h"
#include "gltf/write/tethers.h"

#include <cairn/simulation_storage.h>
#include <formats/error.h>
#include <formats/path.h>
#include <formats/plugin.h>

static void keep_table(writer *self, const char *key, cairn_value table) {
    if (value_count(&table))
        value_set(&self->memory, &self->extras, key, table);
}

/* Gravity that points down is carried by each body's factor. */
static void write_tables(writer *self) {
    self->settings = writer_inspect(self, CAIRN_SETTINGS, 0);
    self->layers = writer_inspect(self, CAIRN_LAYERS, 0);
    self->shapes = writer_inspect(self, CAIRN_SHAPES, 0);
    keep_table(self, "settings", self->settings);
    keep_table(self, "layers", self->layers);
    FOR_EACH_VALUE (each, &self->settings) {
        bool is_upright =
            !strcmp(each->key, "gravity") && vector_of(each).x == 0 && vector_of(each).z == 0;
        if (!is_upright && strcmp(each->key, "epoch") != 0)
            losses_add(&self->lost, label_of("setting", each->key, 0), ONLY_FOR_CAIRN " these");
    }
    FOR_EACH_VALUE (each, &self->shapes)
        losses_add(&self->lost, label_of("shape", each->key, 0), "shared shapes lose their names");
}

static cairn_value first_extras(writer *self) {
    cairn_world_status status = physics_status(self->view->physics, self->view->world);
    cairn_scene_status scene = {.size = sizeof scene, .next_entity = 1};
    if (self->scenes)
        self->scenes->status(self->view->scene, &scene);
    return RECORD_OF(&self->memory, {"version", VALUE_INTEGER(EXTRAS_VERSION)},
                     {"step", VALUE_INTEGER(status.step)}, {"time", VALUE_NUMBER(status.time)},
                     {"next_id", VALUE_INTEGER(status.next_id)},
                     {"next_entity", VALUE_INTEGER(scene.next_entity)});
}

static void note_sections(writer *self, const cairn_simulation_storage *storage,
                          cairn_simulation *simulation) {
    const char *name;
    for (size_t i = 0; (name = storage->section_name(simulation, i)); i++)
        if (strcmp(name, CAIRN_SCENE_SECTION) != 0)
            losses_add(&self->lost, label_of("section", name, 0), "application data is left out");
    const cairn_chunk *chunk;
    for (size_t i = 0; OFFERS(cairn_simulation_storage, storage, unknown_chunk) &&
                       (chunk = storage->unknown_chunk(simulation, i));
         i++)
        losses_add(&self->lost, label_of("chunk of", chunk->owner, 0),
                   "application data is left out");
}

static bool write_all(writer *self, const cairn_gltf_run *run, const char *path,
                      byte_buffer *bytes) {
    static void (*const stages[])(writer *) = {write_tables, colliders_write, constraints_write,
                                               looks_write, tethers_write};
    for (size_t i = 0; i < COUNT_OF(stages) && !self->failed && !self->memory.failed; i++)
        stages[i](self);
    if (run && !self->failed && !self->memory.failed)
        baking_write(self, run);
    return !self->failed && output_write(&self->file, self->extras,
                                         path_has_extension(path, ".glb"), bytes, self->error);
}

bool gltf_write_world(const cairn_host *host, cairn_simulation *simulation,
                      const cairn_gltf_run *run, const char *path, cairn_error *error) {
    const cairn_files *files = host->find_interface(host, CAIRN_FILES);
    const cairn_simulation_core *core = host->find_interface(host, CAIRN_SIMULATION_CORE);
    const cairn_simulation_storage *storage = host->find_interface(host, CAIRN_SIMULATION_STORAGE);
    if (!files || !core || !storage)
        return error_set(error, "%s: exporting needs the host's files and simulations", path);
    writer self = {.view = core->view(simulation), .error = error};
    self.scenes = self.view->scene ? host->find_interface(host, CAIRN_SCENE) : NULL;
    self.lost.causes.memory = self.known.memory = &self.memory;
    self.colliders.memory = self.tethers.memory = &self.memory;
    output_start(&self.file, &self.memory);
    note_sections(&self, storage, simulation);
    self.extras = first_extras(&self);

    byte_buffer bytes = {0};
    bool done = write_all(&self, run, path, &bytes)
                    ? files->write(path, buffer_bytes(&bytes), error)
                    : error_prefix(error, "%s", path);
    if (done)
        losses_report(&self.lost, host, path);
    buffer_release(&bytes);
    output_release(&self.file);
    arena_release(&self.memory);
    return done;
}
