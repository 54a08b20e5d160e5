/* `cairn render`: a world or a replay as a picture, a sequence of them or a video. */
#include "commands/commands.h"
#include "commands/output.h"
#include "commands/session.h"
#include "formats/error.h"
#include "formats/png.h"
#include "formats/shared.h"
#include "host.h"
#include "replay/player.h"
#include "simulation/simulation.h"
#include "system/clock.h"
#include "system/files.h"
#include "system/paths.h"
#include "system/process.h"
#include "video/encoder.h"
#include "video/studio.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#define EXTENSION ".png"

/* What is drawn */

typedef struct subject {
    session run;
    cairn_replay *replay; /* NULL for a world */
    footage steps;
} subject;

static bool is_replay(const request *asked) {
    return path_has_extension(asked->operands[0], CAIRN_REPLAY_EXTENSION);
}

static bool is_video(const request *asked) {
    return path_has_extension(asked->operands[1], CAIRN_VIDEO_EXTENSIONS);
}

static bool step_world(void *run, uint64_t step, cairn_error *error) {
    return session_advance_to(run, step, error);
}

static bool open_world(subject *self, const request *asked, cairn_error *error) {
    if (!session_open(&self->run, asked, asked->operands[0], error))
        return false;
    self->steps = (footage){self->run.view, asked->steps, step_world, &self->run};
    return simulation_need_scene(self->run.simulation, error);
}

/* Without --steps, one picture shows its start, and a sequence or a video all of it. */
static bool open_replay(subject *self, const request *asked, cairn_error *error) {
    const char *path = asked->operands[0];
    const replay_file *file =
        session_open(&self->run, asked, NULL, error) ? replay_file_read(path, error) : NULL;
    if (!file)
        return false;
    self->replay = player_open(self->run.host, self->run.view->library, file, error);
    shared_release(file);
    if (!self->replay)
        return error_prefix(error, "%s", path);
    self->steps = player_footage(self->replay);
    if (asked->steps > self->steps.steps)
        return error_set(error, "%s: it has only %" PRIu64 " steps", path, self->steps.steps);
    if (asked->given & OPTION(STEPS) || !(asked->every || is_video(asked)))
        self->steps.steps = asked->steps;
    return true;
}

/* Pictures */

static bool take_picture(studio *set, const footage *run, uint64_t step, const char *path,
                         cairn_error *error) {
    byte_buffer file = {0};
    bool done =
        run->advance(run->context, step, error) && studio_draw(set, run->view, 1, error) &&
        png_encode(set->pixels.data, set->settings.width, set->settings.height, &file, error) &&
        file_write(path, buffer_bytes(&file), error);
    buffer_release(&file);
    return done;
}

static bool take_sequence(studio *set, const footage *run, const request *asked,
                          cairn_error *error) {
    const char *name = asked->operands[1];
    int stem = (int)(strlen(name) - strlen(EXTENSION));
    uint64_t count = run->steps / asked->every + 1;
    bool done = true, shows_progress = process_stderr_is_terminal();
    for (uint64_t frame = 0; done && frame < count; frame++) {
        char path[CAIRN_PATH_CAPACITY];
        done = (path_format(path, "%.*s-%05" PRIu64 EXTENSION, stem, name, frame) ||
                error_set(error, "%s: the path is too long", name)) &&
               take_picture(set, run, frame * asked->every, path, error);
        if (shows_progress) {
            output_progress((double)(frame + done) / (double)count);
            fprintf(stderr, "%" PRIu64 " of %" PRIu64 " frames", frame + done, count);
        }
    }
    if (shows_progress)
        fputc('\n', stderr);
    return done;
}

static bool take_pictures(const subject *drawn, const cairn_video *settings, const request *asked,
                          cairn_error *error) {
    const footage *run = &drawn->steps;
    studio set;
    bool done = studio_open(&set, drawn->run.host, settings, error) &&
                (asked->every ? take_sequence(&set, run, asked, error)
                              : take_picture(&set, run, run->steps, asked->operands[1], error));
    studio_close(&set);
    return done;
}

/* Video */

typedef struct progress_line {
    double start;
    int per_cent;
} progress_line;

static void show_progress(void *context, double share) {
    progress_line *line = context;
    int per_cent = (int)(100 * share);
    if (per_cent == line->per_cent)
        return;
    line->per_cent = per_cent;
    output_progress(share);
    fprintf(stderr, "%3d%%, %5.0f s left", per_cent,
            (clock_seconds() - line->start) * (1 - share) / share);
}

static bool take_video(const subject *drawn, cairn_video settings, const request *asked,
                       cairn_error *error) {
    const cairn_simulation_view *view = drawn->steps.view;
    if (asked->every)
        settings.speed =
            (double)asked->every * settings.fps / physics_status(view->physics, view->world).rate;
    progress_line line = {.start = clock_seconds()};
    progress watcher = {process_stderr_is_terminal() ? show_progress : NULL, &line, NULL};
    bool done =
        video_write(drawn->run.host, &drawn->steps, &settings, asked->operands[1], &watcher, error);
    if (line.per_cent)
        fputc('\n', stderr);
    return done;
}

/* The command */

static cairn_video settings_of(const request *asked) {
    return studio_complete_settings(&(cairn_video){
        .size = sizeof(cairn_video),
        .width = asked->size.width,
        .height = asked->size.height,
        .fps = asked->fps < UINT32_MAX ? (uint32_t)asked->fps : UINT32_MAX,
        .is_silent = asked->given & OPTION(SILENT),
        .quality = asked->given & OPTION(QUALITY) ? asked->quality : CAIRN_QUALITY_HIGH});
}

static bool check_usage(const request *asked, const cairn_video *settings, cairn_error *error) {
    const char *name = asked->operands[1];
    if (is_replay(asked) && asked->commands)
        return error_set(error, "a replay shows what happened, and takes no --commands");
    if (is_video(asked))
        return (is_replay(asked) || asked->steps ||
                error_set(error, "a video of a world needs --steps N")) &&
               encoder_check_format(name, settings, error);
    if (!path_has_extension(name, EXTENSION))
        return error_set(error,
                         "%s: the name must end in " EXTENSION
                         ", or for a video in one of " CAIRN_VIDEO_EXTENSIONS,
                         name);
    return !(asked->given & (OPTION(FPS) | OPTION(SILENT))) ||
           error_set(error, "%s: only a video takes --fps and --silent", name);
}

exit_status command_render(const request *asked, cairn_error *error) {
    cairn_video settings = settings_of(asked);
    if (!check_usage(asked, &settings, error))
        return STATUS_USAGE;
    subject drawn = {0};
    bool done = (is_replay(asked) ? open_replay : open_world)(&drawn, asked, error) &&
                (is_video(asked) ? take_video(&drawn, settings, asked, error)
                                 : take_pictures(&drawn, &settings, asked, error));
    exit_status status = session_status(&drawn.run, done);
    player_close(drawn.replay);
    session_close(&drawn.run);
    return status;
}
