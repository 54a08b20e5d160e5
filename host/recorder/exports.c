/* An export's thread. A video is always drawn from a replay, which is made first if need be. */
#include "formats/error.h"
#include "formats/path.h"
#include "formats/shared.h"
#include "host.h"
#include "recorder/run_copy.h"
#include "recorder/showing.h"
#include "replay/player.h"
#include "swap/library.h"
#include "system/files.h"
#include "system/threads.h"
#include "video/encoder.h"
#include "video/studio.h"

#include <stdlib.h>

struct cairn_export {
    const cairn_host *host;
    cairn_library *library; /* held */
    char path[CAIRN_PATH_CAPACITY];
    bool is_video;
    cairn_video video;
    run_copy run;
    const replay_file *file; /* held; NULL until the run has been recorded */
    cairn_thread *thread;

    _Atomic bool cancelled, is_drawing, has_ended;
    _Atomic double share;
};

static void note_share(void *context, double share) {
    ((cairn_export *)context)->share = share;
}

/* Opening what was recorded also proves that the file will open. */
static bool record(cairn_export *self, const progress *watcher, cairn_error *error) {
    byte_buffer bytes = {0};
    if (run_copy_record(&self->run, watcher, &bytes, error))
        self->file = replay_file_open(&bytes, error);
    buffer_release(&bytes);
    run_copy_release(&self->run);
    return self->file || error_prefix(error, "%s", self->path);
}

static bool draw(cairn_export *self, const progress *watcher, cairn_error *error) {
    self->share = 0;
    self->is_drawing = true;
    cairn_replay *player = player_open(self->host, self->library, self->file, error);
    if (!player)
        return error_prefix(error, "%s", self->path);
    footage run = player_footage(player);
    bool done = video_write(self->host, &run, &self->video, self->path, watcher, error);
    player_close(player);
    return done;
}

static void log_saved(const cairn_export *self) {
    cairn_file_status status = {0};
    file_status(self->path, &status);
    bool is_large = status.size >= 1000000;
    host_log(self->host, CAIRN_LOG_INFO, "Saved %s (%.1f %s)", self->path,
             (double)status.size / (is_large ? 1e6 : 1e3), is_large ? "MB" : "kB");
}

static void run_export(void *context) {
    cairn_export *self = context;
    progress watcher = {note_share, self, &self->cancelled};
    cairn_error error;
    if ((self->file || record(self, &watcher, &error)) &&
        (self->is_video ? draw(self, &watcher, &error)
                        : file_write(self->path, buffer_bytes(&self->file->bytes), &error)))
        log_saved(self);
    else if (self->cancelled)
        host_log(self->host, CAIRN_LOG_INFO, "The export was cancelled, and %s was not written.",
                 path_name(self->path));
    else
        host_log(self->host, CAIRN_LOG_ERROR, "%s", error.message);
    self->has_ended = true;
}

static void cancel(cairn_export *self) {
    self->cancelled = true;
}

static void close_export(cairn_export *self) {
    if (!self)
        return;
    cancel(self);
    thread_join(self->thread);
    run_copy_release(&self->run);
    shared_release(self->file);
    library_drop(self->library);
    free(self);
}

/* Whatever can be refused at once is, before the steps are taken again. */
static bool prepare(cairn_export *self, cairn_recorder *recorder,
                    const cairn_export_request *request, cairn_error *error) {
    self->host = recorder->simulation->host;
    self->library = recorder->view->library;
    library_hold(self->library);
    self->is_video = !path_has_extension(request->path, CAIRN_REPLAY_EXTENSION);
    self->video = studio_complete_settings(request->video);
    self->file = request->replay ? shared_hold(request->replay->moment.file) : NULL;
    if (!path_format(self->path, "%s", request->path))
        return error_set(error, "the path is too long");
    return (!self->is_video || (encoder_check_format(self->path, &self->video, error) &&
                                encoder_check_installed(error))) &&
           file_check_writable(self->path, error) &&
           (self->file || run_copy_take(&self->run, recorder, error));
}

static cairn_export *start(cairn_recorder *recorder, const cairn_export_request *request,
                           cairn_error *error) {
    cairn_export *self = calloc(1, sizeof *self);
    if (!self) {
        error_out_of_memory(error);
        return NULL;
    }
    if (prepare(self, recorder, request, error)) {
        self->thread = thread_start("export", run_export, self);
        if (self->thread)
            return self;
        error_set(error, "cannot start the export's thread");
    }
    close_export(self);
    return NULL;
}

static void read_status(const cairn_export *self, cairn_export_status *status) {
    cairn_export_status whole = {status->size, self->has_ended, self->is_drawing, self->share};
    memcpy(status, &whole, whole.size < sizeof whole ? whole.size : sizeof whole);
}

const cairn_exports export_table = {
    .size = sizeof(cairn_exports),
    .check_video = encoder_check_installed,
    .start = start,
    .status = read_status,
    .cancel = cancel,
    .close = close_export,
};
