#include "video/soundtrack.h"

#include "formats/error.h"
#include "host.h"
#include "system/files.h"

#include <math.h>

enum { CHANNELS = 2, FRAMES_AT_ONCE = 1024 };

bool soundtrack_open(soundtrack *self, const cairn_host *host, const cairn_scenes *scenes,
                     double speed, cairn_error *error) {
    cairn_error lack;
    *self = (soundtrack){
        .sounds = host_require(host, CAIRN_SOUND, &lack), .scenes = scenes, .speed = speed};
    if (!self->sounds) {
        host_log(host, CAIRN_LOG_WARNING, "The video is silent: %s", lack.message);
        return true;
    }
    cairn_sound_options options = {.size = sizeof options, .offline = true};
    self->sound = self->sounds->open(host, &options, error);
    return self->sound != NULL;
}

void soundtrack_close(soundtrack *self) {
    if (self->sound)
        self->sounds->close(self->sound);
    buffer_release(&self->samples);
}

static bool render(soundtrack *self, size_t frame_count) {
    float samples[CHANNELS * FRAMES_AT_ONCE];
    uint8_t *bytes = buffer_extend(&self->samples, sizeof(int16_t) * CHANNELS * frame_count);
    if (!bytes)
        return false;
    self->sounds->render(self->sound, samples, frame_count);
    for (size_t index = 0; index < CHANNELS * frame_count; index++) {
        uint16_t level = (uint16_t)lroundf(INT16_MAX * samples[index]);
        *bytes++ = (uint8_t)level;
        *bytes++ = (uint8_t)(level >> 8);
    }
    self->frames += frame_count;
    return true;
}

bool soundtrack_add_step(soundtrack *self, const cairn_simulation_view *world,
                         const cairn_render_camera *camera, double elapsed, cairn_error *error) {
    if (!self->sound)
        return true;
    cairn_ears listener = {.volume = 1};
    memcpy(listener.position, camera->position, sizeof listener.position);
    memcpy(listener.rotation, camera->rotation, sizeof listener.rotation);
    cairn_heard_step step = {.size = sizeof step,
                             .physics = world->physics,
                             .contacts = world->plugin->find_interface(CAIRN_PHYSICS_CONTACTS),
                             .world = world->world,
                             .scenes = self->scenes,
                             .scene = world->scene,
                             .speed = self->speed};
    self->sounds->listen(self->sound, &listener);
    self->sounds->hear(self->sound, &step);

    uint64_t due = (uint64_t)llround(elapsed / self->speed * CAIRN_SOUND_RATE);
    if (due > FILE_SIZE_LIMIT / (sizeof(int16_t) * CHANNELS))
        return error_set(error, "the video's sound is past the limit of 3 hours");
    while (self->frames < due)
        if (!render(self,
                    due - self->frames < FRAMES_AT_ONCE ? due - self->frames : FRAMES_AT_ONCE))
            return error_out_of_memory(error);
    return true;
}
