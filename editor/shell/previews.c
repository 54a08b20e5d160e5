#include "shell/shell.h"

#include <cairn/importer.h>

typedef struct preview_job {
    size_t sample;
    path_text path;
    cairn_texture_description picture; /* its pixels lie in the job's memory */
} preview_job;

/* The importer is where images are decoded. It gives the JSON that adds a texture, which any scene
 * plugin takes. */
static bool import_picture(job *work, simulation_context *sim, cairn_error *error) {
    preview_job *asked = work->data;
    const services *tables = &sim->tables;
    const cairn_importer *importer = tables->host->find_interface(tables->host, CAIRN_IMPORTER);
    cairn_scene *holder = tables->scenes->open(tables->host, (cairn_bytes){0}, error);
    cairn_import order = {sizeof order, CAIRN_IMPORT_TEXTURE, asked->path.text};
    byte_buffer text = {.memory = &work->memory};
    cairn_sink sink = buffer_sink(&text);
    cairn_resource_view picture;
    if (importer && holder && importer->import(tables->host, holder, &order, &sink, error) &&
        tables->scenes->apply(holder, buffer_bytes(&text), NULL, NULL, error) &&
        tables->scenes->read_resource(holder, 1, &picture) && !picture.problem)
        asked->picture = (cairn_texture_description){
            sizeof asked->picture, CAIRN_TEXTURE_INTERFACE, picture.width, picture.height,
            (const uint8_t *)arena_copy(&work->memory, picture.data)};
    tables->scenes->close(holder);
    return true; /* a sample does without its picture */
}

static void upload_picture(job *work) {
    shell *self = work->context;
    const preview_job *asked = work->data;
    if (!asked->picture.pixels || work->memory.failed)
        return;
    self->previews.textures[asked->sample] =
        graphics_create_texture(&self->display.graphics, &asked->picture, NULL);
    self->stale = true;
}

void previews_request(shell *self) {
    if (self->previews.generation == self->display.graphics.generation)
        return;
    self->previews = (previews){.generation = self->display.graphics.generation};
    for (size_t i = 0; i < value_count(&self->samples) && i < PREVIEWED_SAMPLES; i++) {
        const char *world = value_text(value_at(&self->samples, i));
        preview_job asked = {
            i, path_join(path_parent(world).text, phrase_of("%s.jpg", path_stem(world).text).text)};
        runner_post_data(
            self->document->runner,
            (job){.run = import_picture, .finish = upload_picture, .context = self, .quiet = true},
            &asked, sizeof asked);
    }
}
