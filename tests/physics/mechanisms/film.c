#include "film.h"

#include <stdio.h>
#include <stdlib.h>

/* m/s: fifty times the fastest start. A mechanism that has blown up is slow to step. */
#define RUNAWAY_SPEED 2000.0

static dvec3 widen(const float v[3]) {
    return (dvec3){v[0], v[1], v[2]};
}

static part_motion motion_of(const cairn_part_state *state) {
    const float *q = state->rotation;
    double length = hypot(dvec3_length(widen(q)), q[3]);
    return (part_motion){.position = {state->position[0], state->position[1], state->position[2]},
                         .velocity = widen(state->velocity),
                         .spin = widen(state->spin),
                         .rotation = {q[0] / length, q[1] / length, q[2] / length, q[3] / length}};
}

static bool take_frame(const cairn_physics *physics, cairn_world *world, film *run) {
    frame *taken = &run->frames[run->count];
    cairn_part_state parts[MOST_PARTS];
    size_t count = physics->read_parts(world, CAIRN_PART_DYNAMIC, parts, MOST_PARTS);
    double top_speed = 0;
    for (size_t i = 0; i < count; i++) {
        part_motion motion = taken->parts[i] = motion_of(&parts[i]);
        top_speed = fmax(top_speed, dvec3_length(motion.velocity));
        if (!isfinite(dvec3_length(motion.position) + dvec3_length(motion.velocity) +
                      dvec3_length(motion.spin) + motion.rotation.w)) {
            snprintf(run->fault.message, sizeof run->fault.message, "p%zu is not finite", i);
            return false;
        }
    }
    cairn_constraint_state joints[MOST_JOINTS];
    count = physics->read_constraints(world, joints, MOST_JOINTS);
    for (size_t i = 0; i < count; i++)
        taken->coordinates[i] = joints[i].coordinate;
    run->count++;
    if (top_speed > RUNAWAY_SPEED)
        snprintf(run->fault.message, sizeof run->fault.message, "a part runs away at %.3g m/s",
                 top_speed);
    return top_speed <= RUNAWAY_SPEED;
}

static bool advance(const cairn_physics *physics, cairn_world *world, int steps, film *run) {
    while (steps--) {
        if (!physics->step(world, &run->fault))
            return false;
        size_t count;
        const cairn_event *events = physics->events(world, &count);
        for (size_t i = 0; i < count; i++) {
            cairn_event_type type = events[i].type;
            run->has_contact |= type == CAIRN_EVENT_CONTACT_BEGIN || type == CAIRN_EVENT_HIT;
            if (type == CAIRN_EVENT_FAILURE) {
                snprintf(run->fault.message, sizeof run->fault.message,
                         "the plugin reports a failure before frame %d", run->count);
                return false;
            }
        }
    }
    return true;
}

film film_mechanism(const cairn_physics *physics, const mechanism *machine, int rate,
                    double seconds) {
    int wanted = 1 + (int)lround(seconds * RATE);
    film run = {.frames = calloc((size_t)wanted, sizeof(frame))};
    if (!run.frames)
        abort();
    test_host host;
    test_host_start(&host, 1);
    byte_buffer text = {0};
    mechanism_write(machine, rate, &text);
    cairn_world_source source = {.size = sizeof source, .text = buffer_bytes(&text)};
    cairn_world *world = physics->open(&host.host, &source, &run.fault);
    if (world) {
        while (take_frame(physics, world, &run) && run.count < wanted &&
               advance(physics, world, rate / RATE, &run))
            continue;
        physics->close(world);
    }
    buffer_release(&text);
    test_host_stop(&host);
    return run;
}

void film_release(film *run) {
    free(run->frames);
    *run = (film){0};
}
