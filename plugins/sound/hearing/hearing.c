#include "hearing.h"

#include "strikes.h"

#include <formats/plugin.h>

/* A run that is slower or faster than these sounds the same. */
static const double LEAST_SPEED = 1e-3, GREATEST_SPEED = 1e3;

void hearing_step(hearing *self, const cairn_heard_step *step, const cairn_ears *listener,
                  cue_sheet *sheet) {
    audition now = {
        .step = step,
        .status = physics_status(step->physics, step->world),
        .speed = step->speed > 0 ? (float)dclamp(step->speed, LEAST_SPEED, GREATEST_SPEED) : 1,
        .ear = dvec3_load(listener->position),
        .right = quat_rotate(quat_load(listener->rotation), (vec3){1, 0, 0}),
        .parts = &self->parts};
    *sheet = (cue_sheet){.seconds = 1 / ((float)now.status.rate * now.speed)};
    hear_strikes(&now, sheet);
    hear_rubs(&now, &self->rubs, sheet);
    hear_motors(&now, &self->motors, sheet);
}

void hearing_forget(hearing *self) {
    rub_search_release(&self->rubs);
    motor_search_release(&self->motors);
    *self = (hearing){0};
}
