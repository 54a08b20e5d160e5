#include "document/queries.h"
#include "shell/shell.h"

#include <cairn/importer.h>
#include <formats/text.h>

typedef struct preview_job {
    size_t sample;
    path_text path;
} preview_job;

/* The importer is where images are decoded. The result is the JSON that adds a texture, which
 * any scene plugin takes. */
static bool import_picture(job *work, simulation_context *sim, cairn_error *error) {
    const preview_job *asked = work->data;
    const services *tables = &sim->tables;
    const cairn_importer *importer = tables->host->find_interface(tables->host, CAIRN_IMPORTER);
    cairn_scene *empty = tables->scenes->open(tables->host, (cairn_bytes){0}, error);
    cairn_import order = {sizeof order, CAIRN_IMPORT_TEXTURE, asked->path.text};
    byte_buffer text = {.memory = &work->memory};
    cairn_sink sink = buffer_sink(&text);
    if (importer && empty && importer->import(tables->host, empty, &order, &sink, error))
        work->result = VALUE_TEXT(buffer_text(&text));
    tables->scenes->close(empty);
    return true; /* a sample does without its picture */
}

static void upload_picture(job *work) {
    shell *self = work->context;
    const cairn_scenes *scenes = self->tables.scenes;
    cairn_error ignored;
    cairn_scene *holder = scenes->open(self->tables.host, (cairn_bytes){0}, &ignored);
    const char *command = value_text(&work->result);
    cairn_resource_view picture;
    if (holder && command && scenes->apply(holder, text_bytes(command), NULL, NULL, &ignored) &&
        scenes->read_resource(holder, 1, &picture) && !picture.problem) {
        cairn_texture_description description = {sizeof description, CAIRN_TEXTURE_INTERFACE,
                                                 picture.width, picture.height, picture.data.data};
        self->previews.textures[((const preview_job *)work->data)->sample] =
            graphics_create_texture(&self->display.graphics, &description, NULL);
        self->stale = true;
    }
    scenes->close(holder);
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
