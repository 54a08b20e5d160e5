/* `cairn render`: the scene plugin describes a frame, and the renderer draws it offscreen. */
#include "commands/commands.h"
#include "commands/output.h"
#include "commands/session.h"
#include "formats/error.h"
#include "formats/png.h"
#include "host.h"
#include "simulation/simulation.h"
#include "system/files.h"
#include "system/paths.h"
#include "system/process.h"

#include <cairn/scene_view.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#define EXTENSION ".png"
#define STANDARD_SIZE ((picture_size){1280, 720})

typedef struct studio {
    const cairn_renderer_interface *rendering;
    const cairn_scene_views *views;
    cairn_renderer *renderer;
    cairn_view *view;
    picture_size size;
    cairn_quality quality;
    byte_buffer pixels, file;
} studio;

static bool open_studio(studio *set, const session *run, const request *asked, cairn_error *error) {
    set->size = asked->size.width ? asked->size : STANDARD_SIZE;
    set->quality = asked->given & OPTION(QUALITY) ? asked->quality : CAIRN_QUALITY_HIGH;
    set->rendering = host_require(run->host, CAIRN_RENDERER, error);
    set->views = set->rendering ? host_require(run->host, CAIRN_SCENE_VIEW, error) : NULL;
    if (!set->views || !simulation_need_scene(run->simulation, error))
        return false;
    if (!buffer_extend(&set->pixels, (size_t)4 * set->size.width * set->size.height))
        return error_out_of_memory(error);
    cairn_renderer_description offscreen = {.size = sizeof offscreen};
    set->renderer = set->rendering->create(run->host, &offscreen, error);
    if (set->renderer)
        set->view = set->views->open(run->host, set->rendering, set->renderer, error);
    return set->view != NULL;
}

static void close_studio(studio *set) {
    if (set->view)
        set->views->close(set->view);
    if (set->renderer)
        set->rendering->destroy(set->renderer);
    buffer_release(&set->pixels);
    buffer_release(&set->file);
}

static bool take_picture(studio *set, const session *run, const char *path, cairn_error *error) {
    const cairn_simulation_view *world = run->view;
    cairn_frame frame = {.size = sizeof frame,
                         .quality = set->quality,
                         .width = set->size.width,
                         .height = set->size.height};
    buffer_clear(&set->file);
    return set->views->prepare_world(set->view, world->scene, world->physics, world->world, &frame,
                                     error) &&
           set->rendering->draw(set->renderer, &frame, error) &&
           set->rendering->read_pixels(set->renderer, set->pixels.data, set->pixels.size, error) &&
           png_encode(set->pixels.data, frame.width, frame.height, &set->file, error) &&
           file_write(path, buffer_bytes(&set->file), error);
}

static bool take_sequence(studio *set, session *run, const request *asked, cairn_error *error) {
    const char *name = asked->operands[1];
    int stem = (int)(strlen(name) - strlen(EXTENSION));
    uint64_t count = asked->steps / asked->every + 1;
    bool done = true, shows_progress = process_stderr_is_terminal();
    for (uint64_t frame = 0; done && frame < count; frame++) {
        char path[CAIRN_PATH_CAPACITY];
        done = (path_format(path, "%.*s-%05" PRIu64 EXTENSION, stem, name, frame) ||
                error_set(error, "%s: the path is too long", name)) &&
               session_advance_to(run, frame * asked->every, error) &&
               take_picture(set, run, path, error);
        if (shows_progress) {
            output_progress((double)(frame + done) / (double)count);
            fprintf(stderr, "%" PRIu64 " of %" PRIu64 " frames", frame + done, count);
        }
    }
    if (shows_progress)
        fputc('\n', stderr);
    return done;
}

exit_status command_render(const request *asked, cairn_error *error) {
    const char *name = asked->operands[1];
    if (!path_has_extension(name, EXTENSION)) {
        error_set(error, "%s: the name must end in " EXTENSION, name);
        return STATUS_USAGE;
    }
    session run;
    studio set = {0};
    bool done = session_open(&run, asked, asked->operands[0], error) &&
                open_studio(&set, &run, asked, error) &&
                (asked->every ? take_sequence(&set, &run, asked, error)
                              : session_advance_to(&run, asked->steps, error) &&
                                    take_picture(&set, &run, name, error));
    exit_status status = session_status(&run, done);
    close_studio(&set);
    session_close(&run);
    return status;
}
