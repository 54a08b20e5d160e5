#include "runner/controls.h"

#include "runner/playback.h"

#include <math.h>

static const double SLOWEST = 0.01, FASTEST = 100;

static bool play(job *work, workshop *shop, cairn_error *error) {
    (void)work;
    if (!playback_begin(shop, error))
        return false;
    shop->state = RUN_PLAYING;
    return true;
}

void runner_play(runner *self) {
    runner_post(self, &(job){.run = play, .activity = "Starting"});
}

static bool take_steps(job *work, workshop *shop, cairn_error *error) {
    uint32_t count = *(const uint32_t *)work->data;
    if (count && !playback_begin(shop, error))
        return false;
    if (shop->state == RUN_PLAYING)
        shop->state = RUN_PAUSED;
    for (uint64_t halts = shop->halt.count; count && shop->halt.count == halts; count--)
        if (!playback_advance(shop, error))
            return false;
    return playback_check(shop, error);
}

void runner_step(runner *self, uint32_t count) {
    runner_post(self, &(job){.run = take_steps, .data = &count, .size = sizeof count});
}

void runner_pause(runner *self) {
    runner_step(self, 0);
}

static bool stop(job *work, workshop *shop, cairn_error *error) {
    return playback_stop(shop, *(const bool *)work->data, error);
}

void runner_stop(runner *self, bool keep) {
    runner_post(self,
                &(job){.run = stop, .activity = "Stopping", .data = &keep, .size = sizeof keep});
}

static bool set_speed(job *work, workshop *shop, cairn_error *error) {
    (void)error;
    shop->speed = fmin(fmax(*(const double *)work->data, SLOWEST), FASTEST);
    return true;
}

void runner_set_speed(runner *self, double speed) {
    runner_post(self, &(job){.run = set_speed, .data = &speed, .size = sizeof speed});
}

static bool seek(job *work, workshop *shop, cairn_error *error) {
    return playback_seek(shop, *(const uint64_t *)work->data, error);
}

void runner_seek(runner *self, uint64_t moment) {
    runner_post(self, &(job){.run = seek,
                             .series = 1,
                             .activity = "Seeking",
                             .data = &moment,
                             .size = sizeof moment});
}

static bool export_run(job *work, workshop *shop, cairn_error *error) {
    return playback_export(shop, work->data, error);
}

void runner_export(runner *self, const char *path) {
    runner_post_text(self, &(job){.run = export_run, .activity = "Exporting"}, path);
}

static bool press(job *work, workshop *shop, cairn_error *error) {
    (void)error;
    playback_key(shop, work->data, true);
    return true;
}

static bool release(job *work, workshop *shop, cairn_error *error) {
    (void)error;
    playback_key(shop, work->data, false);
    return true;
}

void runner_key(runner *self, const char *key, bool down) {
    runner_post_text(self, &(job){.run = down ? press : release}, key);
}

static bool send_command(job *work, workshop *shop, cairn_error *error) {
    return workshop_send(shop, json_incref(work->arguments), NULL, error);
}

void runner_send(runner *self, json_t *command) {
    runner_post(self, &(job){.run = send_command, .arguments = command});
}

static bool set_sequel(job *work, workshop *shop, cairn_error *error) {
    (void)error;
    shop->sequel = *(const swap_sequel *)work->data;
    return true;
}

void runner_set_swap_sequel(runner *self, swap_sequel sequel) {
    runner_post(self, &(job){.run = set_sequel, .data = &sequel, .size = sizeof sequel});
}

static bool offer(job *work, workshop *shop, cairn_error *error) {
    (void)error;
    shop->tables.simulations->offer_physics(shop->simulation, work->data);
    return true;
}

void runner_offer_physics(runner *self, const char *path) {
    runner_post_text(self, &(job){.run = offer}, path);
}

static bool set_overlays(job *work, workshop *shop, cairn_error *error) {
    (void)error;
    shop->overlays = *(const uint32_t *)work->data;
    shop->changes++;
    return true;
}

void runner_set_overlays(runner *self, uint32_t overlays) {
    runner_post(self, &(job){.run = set_overlays, .data = &overlays, .size = sizeof overlays});
}

static bool set_sampling(job *work, workshop *shop, cairn_error *error) {
    (void)error;
    shop->sampling = *(const bool *)work->data;
    return true;
}

void runner_set_sampling(runner *self, bool wanted) {
    runner_post(self, &(job){.run = set_sampling, .data = &wanted, .size = sizeof wanted});
}
