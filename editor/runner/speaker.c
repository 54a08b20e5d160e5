#include "runner/speaker.h"

#include "runner/context.h"

#include <cairn/plugin.h>

void speaker_hear(const speaker *self, const simulation_context *sim) {
    const cairn_simulation_view *view = context_stepping_view(sim);
    /* A step that failed has paused the run, and was taken back. */
    if (!self->sound || context_run(sim).state != CAIRN_RUN_PLAYING)
        return;
    cairn_heard_step step = {.size = sizeof step,
                             .physics = view->physics,
                             .contacts = view->plugin->find_interface(CAIRN_PHYSICS_CONTACTS),
                             .world = view->world,
                             .scenes = sim->tables.scenes,
                             .scene = view->scene,
                             .speed = sim->speed};
    self->sounds->hear(self->sound, &step);
}

void speaker_follow(const speaker *self, const simulation_context *sim) {
    if (self->sound && context_run(sim).state != CAIRN_RUN_PLAYING)
        self->sounds->hush(self->sound);
}
