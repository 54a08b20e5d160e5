/* Going about on foot, and teleporting. */
#include "viewport/camera.h"

static const double WALKING_SPEED = 3, JUMP_SPEED = 4.5; /* m/s */

static void place_walker(viewport *self, dvec3 feet) {
    self->walker = (cairn_mover){.feet = {feet.x, feet.y, feet.z}};
}

typedef struct teleport {
    ray sight;
    pick_filter filter;
    surface target;
} teleport;

static bool find_target(job *work, simulation_context *sim, cairn_error *error) {
    teleport *jump = work->data;
    (void)error;
    jump->target = world_pick_shown(sim, jump->sight, &jump->filter);
    return true;
}

static void arrive(job *work) {
    static const double STANDING_OFF = 0.4; /* m from a wall */
    viewport *self = work->context;
    const surface *target = &((const teleport *)work->data)->target;
    if (!target->part)
        return;
    camera_take_control(self, true);
    self->focus = target->point;
    self->distance = fmin(self->distance, STANDARD_DISTANCE / 2);
    place_walker(self, dvec3_add_scaled(target->point, dvec3_reject(target->normal, DVEC3_UP),
                                        STANDING_OFF));
}

void viewport_teleport(viewport *self, float x, float y) {
    lens view = viewport_lens(self);
    job work = {.run = find_target, .finish = arrive, .context = self};
    teleport jump = {.sight = lens_ray(&view, (pixel){x, y}),
                     .filter = pick_filter_of(self->document, &work.memory)};
    runner_post_data(self->document->runner, work, &jump, sizeof jump);
}

/* Without shape casts the walker would fall through the ground. */
bool camera_can_walk(const viewport *self) {
    const library_status *library = &document_snapshot(self->document)->library;
    if (!library->has_queries)
        host_log(self->document->tables.host, CAIRN_LOG_WARNING,
                 "Walking needs shape casts, and the physics plugin \"%s\" answers no queries",
                 library->name);
    return library->has_queries;
}

void camera_begin_walking(viewport *self) {
    dvec3 position = camera_eye(self);
    position.y = fmax(position.y - WALKER_EYE_HEIGHT, self->focus.y);
    place_walker(self, position);
    self->pitch = 0;
}

typedef struct stride {
    cairn_mover before, after;
    cairn_mover_input input;
} stride;

static dvec3 walker_eye(const viewport *self) {
    return dvec3_add_scaled(dvec3_load(self->walker.feet), DVEC3_UP, WALKER_EYE_HEIGHT);
}

static bool apply_push(void *sim, const cairn_command *command) {
    cairn_error refusal;
    return context_apply(sim, command, &refusal);
}

static bool take_stride(job *work, simulation_context *sim, cairn_error *error) {
    stride *step = work->data;
    cairn_command_sink pushes = {sim, apply_push};
    bool playing = context_run(sim).state == CAIRN_RUN_PLAYING;
    step->after = step->before;
    return sim->tables.characters->move_mover(sim->view, &step->after, &step->input,
                                              playing ? &pushes : NULL, error);
}

static void finish_stride(job *work) {
    viewport *self = work->context;
    const stride *step = work->data;
    self->stride_pending = false;
    bool teleported =
        dvec3_distance(dvec3_load(self->walker.feet), dvec3_load(step->before.feet)) > 0;
    if (teleported)
        return;
    self->walker = step->after;
    if (self->mode == CAMERA_WALK) {
        self->yaw += self->walker.ground_turn;
        camera_put_eye(self, walker_eye(self));
    }
}

bool camera_walk(viewport *self, double seconds, camera_motion motion) {
    dvec3 heading =
        dquat_rotate(dquat_about(DVEC3_UP, self->yaw), DVEC3(motion.right, 0, -motion.forward));
    dvec3 velocity = dvec3_scale(dvec3_normalize(heading), WALKING_SPEED * (motion.fast ? 2 : 1));
    stride step = {.before = self->walker,
                   .input = {sizeof step.input,
                             {velocity.x, velocity.y, velocity.z},
                             .jump_speed = motion.up > 0 ? JUMP_SPEED : 0}};
    bool moving = dvec3_length(heading) > 0 || motion.up > 0 || !self->walker.grounded;
    bool playing = document_snapshot(self->document)->run.state == CAIRN_RUN_PLAYING;
    camera_put_eye(self, walker_eye(self));
    self->unwalked = moving || playing ? fmin(self->unwalked + seconds, 2 * LONGEST_FRAME) : 0;
    if (self->unwalked > 0 && !self->stride_pending) {
        step.input.seconds = self->unwalked;
        self->unwalked = 0;
        self->stride_pending = true;
        runner_post_data(self->document->runner,
                         (job){.run = take_stride, .finish = finish_stride, .context = self}, &step,
                         sizeof step);
    }
    return moving;
}
