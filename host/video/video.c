#include "video/video.h"

#include "formats/error.h"
#include "formats/plugin.h"
#include "video/encoder.h"
#include "video/soundtrack.h"
#include "video/studio.h"

#include <math.h>

/* In steps. A frame this close to a step shows that step, so that the rounding in a sum of step
 * lengths neither blends in the step before nor drops the last frame. */
static const double SAME_MOMENT = 1e-4;
static const double LEAST_SPEED = 1e-3;

typedef struct shoot {
    const footage *run;
    const progress *watcher;
    studio set;
    soundtrack sound;
    encoder output;
    uint64_t step;
    double elapsed, step_length; /* s since the start, and of the last step */
} shoot;

bool progress_report(const progress *watcher, double share, cairn_error *error) {
    if (watcher->report)
        watcher->report(watcher->context, share);
    return !(watcher->cancelled && *watcher->cancelled) || error_set(error, "cancelled");
}

static bool has_reached(const shoot *self, double time) {
    return self->elapsed >= time - SAME_MOMENT * self->step_length;
}

/* Stops at the first step at or after `time`, or else at the end of the run. */
static bool advance_to(shoot *self, double time, cairn_error *error) {
    const footage *run = self->run;
    while (!has_reached(self, time) && self->step < run->steps) {
        self->step_length = 1 / physics_status(run->view->physics, run->view->world).rate;
        self->elapsed += self->step_length;
        if (has_reached(self, time))
            studio_remember(&self->set, run->view);
        if (!progress_report(self->watcher, (double)self->step / (double)run->steps, error) ||
            !run->advance(run->context, ++self->step, error) ||
            !soundtrack_add_step(&self->sound, run->view, &self->set.camera, self->elapsed, error))
            return false;
    }
    return true;
}

static bool draw_frames(shoot *self, cairn_error *error) {
    const cairn_video *settings = &self->set.settings;
    for (uint64_t frame = 0;; frame++) {
        double time = (double)frame * settings->speed / settings->fps;
        if (!advance_to(self, time, error))
            return false;
        if (!has_reached(self, time))
            return true;
        double ahead = self->step ? (self->elapsed - time) / self->step_length : 0;
        if (!studio_draw(&self->set, self->run->view, ahead > SAME_MOMENT ? 1 - ahead : 1, error) ||
            !encoder_add_frame(&self->output, buffer_bytes(&self->set.pixels), error))
            return false;
    }
}

bool video_write(const cairn_host *host, const footage *run, const cairn_video *settings,
                 const char *path, const progress *watcher, cairn_error *error) {
    cairn_video whole = studio_complete_settings(settings);
    if (!isfinite(whole.speed) || whole.speed < LEAST_SPEED)
        return error_set(error, "%s: a video's speed must be at least %g", path, LEAST_SPEED);
    shoot self = {.run = run, .watcher = watcher};
    bool done = encoder_start(&self.output, path, &whole, watcher->cancelled, error) &&
                studio_open(&self.set, host, &whole, error) &&
                (whole.is_silent || !encoder_can_hold_sound(path) ||
                 soundtrack_open(&self.sound, host, self.set.scenes, whole.speed, error));
    self.set.holds_framing = true;
    done = done && run->advance(run->context, 0, error) && draw_frames(&self, error) &&
           progress_report(watcher, 1, error) &&
           encoder_finish(&self.output, buffer_bytes(&self.sound.samples), error);
    soundtrack_close(&self.sound);
    studio_close(&self.set);
    encoder_stop(&self.output);
    return done;
}
