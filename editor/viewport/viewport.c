#include "viewport/viewport.h"

#include "viewport/picking.h"

#include <formats/list.h>

static const double STANDARD_FOV = 0.9;
static const double TURN_PER_POINT = 0.006; /* rad */
static const double ZOOM_PER_NOTCH = 0.85;
static const double NEAREST_FOCUS = 0.02, FARTHEST_FOCUS = 1e6, STANDARD_DISTANCE = 10; /* m */
static const double WALKING_SPEED = 3, JUMP_SPEED = 4.5, SLOWEST_FLIGHT = 1;            /* m/s */
static const double FAST_FLIGHT_FACTOR = 3;
/* s: a longer frame, such as the first after an idle spell, moves the camera only this much. */
static const double LONGEST_FRAME = 0.1;
/* Room round what is framed, as a factor on its radius; and the least radius, in m. */
static const double FRAMING_MARGIN = 1.4, LEAST_FRAMED = 0.02;

static const float ACTIVE_COLOR[4] = {1, 0.62f, 0.12f, 1},
                   SELECTED_COLOR[4] = {0.9f, 0.3f, 0.02f, 1};

struct viewport {
    document *document;
    cairn_rectangle area;
    double scale;
    uint64_t opened; /* the world that the camera was last set for */
    double fraction; /* of the way from the snapshot's previous poses to its own */

    camera_mode mode;
    dvec3 focus;
    double yaw, pitch, distance, fov;
    cairn_id camera_entity;   /* the entity looked through, or whose turns a follower shares */
    cairn_render_camera seen; /* through that entity */
    cairn_id subject;         /* the part followed, or that carries the camera entity */
    dvec3 lead;               /* from that part to the focus */
    bool was_running;

    cairn_mover walker;
    bool stride_pending; /* a move of the walker is on the simulation's thread */
    double unwalked;     /* s that have passed since the last was posted */
};

static dquat orientation(const viewport *self) {
    return dquat_multiply(dquat_about(DVEC3_UP, self->yaw),
                          dquat_about(dvec3_axis(0), self->pitch));
}

static dvec3 backward(const viewport *self) {
    return dquat_rotate(orientation(self), dvec3_axis(2));
}

static dvec3 eye(const viewport *self) {
    return dvec3_add_scaled(self->focus, backward(self), self->distance);
}

static void put_eye(viewport *self, dvec3 position) {
    self->focus = dvec3_add_scaled(position, backward(self), -self->distance);
}

viewport *viewport_create(document *shown) {
    viewport *self = malloc(sizeof *self);
    if (self)
        *self = (viewport){.document = shown,
                           .area = {0, 0, 1280, 720},
                           .scale = 1,
                           .opened = UINT64_MAX,
                           .fraction = 1,
                           .distance = STANDARD_DISTANCE,
                           .fov = STANDARD_FOV};
    return self;
}

void viewport_destroy(viewport *self) {
    free(self);
}

void viewport_resize(viewport *self, cairn_rectangle area, float scale) {
    if (area.width > 0 && area.height > 0)
        self->area = area;
    self->scale = scale > 0 ? scale : 1;
}

lens viewport_lens(const viewport *self) {
    dtransform place = {eye(self), orientation(self)};
    if (self->mode == CAMERA_ENTITY)
        place =
            (dtransform){dvec3_load(self->seen.position), dquat_load_floats(self->seen.rotation)};
    return (lens){place, self->fov, self->area, self->scale};
}

cairn_render_camera viewport_camera(const viewport *self) {
    lens view = viewport_lens(self);
    dvec3 position = view.eye.position;
    dquat q = view.eye.rotation;
    return (cairn_render_camera){.position = {position.x, position.y, position.z},
                                 .rotation = {(float)q.x, (float)q.y, (float)q.z, (float)q.w},
                                 .fov = (float)view.fov,
                                 .near_plane = (float)fmin(self->distance / 10, NEAREST_FOCUS)};
}

void viewport_focus(const viewport *self, double point[3]) {
    dvec3_store(point, self->focus);
}

/* The scene's cameras */

static cairn_view_input view_input(const viewport *self) {
    const snapshot *moment = document_snapshot(self->document);
    cairn_view_input input = snapshot_view_input(moment);
    input.aspect = (float)self->area.width / (float)self->area.height;
    if (self->fraction < 1 && moment->previous) {
        input.previous = moment->previous;
        input.previous_count = moment->previous_count;
        input.previous_ghosts = moment->ghost.previous;
        input.previous_ghost_count = moment->ghost.previous_count;
        input.fraction = self->fraction;
        input.time -= (1 - self->fraction) * (moment->world.time - moment->previous_time);
    }
    return input;
}

static void read_camera_entity(viewport *self) {
    cairn_view_input input = view_input(self);
    input.camera_entity = self->camera_entity;
    self->document->tables.views->camera(&input, &self->seen);
}

static dvec3 entity_backward(const viewport *self) {
    return dquat_rotate(dquat_load_floats(self->seen.rotation), dvec3_axis(2));
}

static double yaw_of(dvec3 back) {
    return atan2(back.x, back.z);
}

/* Where the subject is drawn. False if it is not there. */
static bool locate_subject(const viewport *self, dvec3 *place) {
    const snapshot *moment = document_snapshot(self->document);
    const cairn_part_state *now = snapshot_part(moment, self->subject);
    const cairn_part_state *before =
        find_id(moment->previous, moment->previous_count, sizeof *before, self->subject);
    if (now)
        *place = dvec3_lerp(dvec3_load((before ? before : now)->position),
                            dvec3_load(now->position), self->fraction);
    return now;
}

/* The free camera keeps step, so that it can take over from where this one is. */
static void look_through_entity(viewport *self) {
    read_camera_entity(self);
    self->yaw = yaw_of(entity_backward(self));
    self->pitch = -asin(dclamp(entity_backward(self).y, -1, 1));
    self->fov = self->seen.fov > 0 ? self->seen.fov : STANDARD_FOV;
    dvec3 position = dvec3_load(self->seen.position), subject;
    put_eye(self, position);
    if (!locate_subject(self, &subject))
        return;
    self->distance = fmax(dvec3_distance(position, subject), NEAREST_FOCUS);
    put_eye(self, position);
    self->lead = dvec3_sub(self->focus, subject);
}

/* Zero, or an entity with no camera, stands for the scene's first. */
static void choose_camera_entity(viewport *self, cairn_id entity) {
    const cairn_scenes *scenes = self->document->tables.scenes;
    const cairn_scene *scene = document_snapshot(self->document)->scene;
    cairn_entity_info chosen;
    bool is_camera =
        scenes->read_entity(scene, entity, &chosen) && chosen.components & CAIRN_COMPONENT_CAMERA;
    self->camera_entity =
        is_camera ? entity : scene_first_camera(scenes, scene, &self->document->scratch);
    self->subject = scene_carrier(scenes, scene, self->camera_entity);
    look_through_entity(self);
}

static void follow(viewport *self) {
    dvec3 subject;
    if (!locate_subject(self, &subject)) {
        self->mode = CAMERA_FREE;
        return;
    }
    if (self->camera_entity) {
        double before = yaw_of(entity_backward(self));
        read_camera_entity(self);
        double swing = yaw_of(entity_backward(self)) - before;
        self->yaw += swing;
        self->lead = dquat_rotate(dquat_about(DVEC3_UP, swing), self->lead);
    }
    self->focus = dvec3_add(subject, self->lead);
}

/* A stopped world leaves the camera alone: it would run away from whoever drags its part. */
static void track_subject(viewport *self) {
    bool running = document_snapshot(self->document)->run.state != CAIRN_RUN_STOPPED;
    bool tracks = running || self->was_running;
    bool is_edited =
        item_equals(self->document->selection.active, (item){ITEM_ENTITY, self->camera_entity});
    self->was_running = running;
    if (self->mode == CAMERA_FOLLOW && tracks)
        follow(self);
    if (self->mode == CAMERA_ENTITY && (tracks || is_edited || !self->subject))
        look_through_entity(self);
}

/* Of the parts that can move; or of the static ones, if none can. */
static dbox3 world_bounds(const snapshot *moment) {
    dbox3 box = DBOX3_EMPTY;
    size_t count = moment->part_count ? moment->part_count : moment->static_count;
    for (size_t index = 0; index < count; index++) {
        const cairn_part_state *part = snapshot_part_at(moment, index);
        cairn_shape_view shape;
        if (snapshot_shape(moment, part->shape, &shape) && shape.type != CAIRN_SHAPE_PLANE)
            dbox3_add_box(&box, part_pose(part), shape_bounds(&shape));
    }
    return box;
}

static void frame_new_world(viewport *self) {
    static const double YAW = 0.6, PITCH = -0.42;
    const snapshot *moment = document_snapshot(self->document);
    dbox3 box = world_bounds(moment);
    self->opened = moment->opened;
    self->mode = CAMERA_FREE;
    if (dbox3_is_empty(box)) {
        self->focus = dvec3_scale(DVEC3_UP, 0.5);
        self->yaw = YAW;
        self->pitch = PITCH;
        self->distance = STANDARD_DISTANCE;
        self->fov = STANDARD_FOV;
        return;
    }
    choose_camera_entity(self, 0);
    if (self->subject) {
        self->mode = CAMERA_ENTITY;
        return;
    }
    dvec3 position = eye(self);
    double depth = dvec3_dot(dvec3_sub(position, dbox3_centre(box)), backward(self));
    self->distance = depth > NEAREST_FOCUS ? depth : STANDARD_DISTANCE;
    put_eye(self, position);
}

/* Input */

static void take_control(viewport *self, bool moves_focus) {
    if (self->mode == CAMERA_ENTITY)
        self->mode = self->subject ? CAMERA_FOLLOW : CAMERA_FREE;
    if (self->mode == CAMERA_FOLLOW && moves_focus)
        self->mode = CAMERA_FREE;
}

static void turn_head(viewport *self, float right, float down) {
    take_control(self, false);
    self->yaw -= right * TURN_PER_POINT / self->scale;
    self->pitch = dclamp(self->pitch - down * TURN_PER_POINT / self->scale, -PI / 2, PI / 2);
}

void viewport_look(viewport *self, float right, float down) {
    dvec3 position = eye(self);
    turn_head(self, right, down);
    if (self->mode != CAMERA_FOLLOW)
        put_eye(self, position);
}

void viewport_orbit(viewport *self, float right, float down) {
    if (self->mode == CAMERA_WALK)
        viewport_look(self, right, down);
    else
        turn_head(self, right, down);
}

void viewport_pan(viewport *self, float right, float down) {
    if (self->mode == CAMERA_WALK)
        return;
    take_control(self, true);
    lens view = viewport_lens(self);
    self->focus =
        dvec3_add_scaled(self->focus, dquat_rotate(orientation(self), DVEC3(-right, down, 0)),
                         lens_point_size(&view, self->focus) / self->scale);
}

void viewport_zoom(viewport *self, float notches) {
    if (self->mode == CAMERA_WALK)
        return;
    take_control(self, false);
    self->distance =
        dclamp(self->distance * pow(ZOOM_PER_NOTCH, notches), NEAREST_FOCUS, FARTHEST_FOCUS);
}

void viewport_frame_selection(viewport *self) {
    dbox3 box = selection_bounds(self->document, DTRANSFORM_IDENTITY);
    if (dbox3_is_empty(box))
        box = world_bounds(document_snapshot(self->document));
    double radius = dbox3_is_empty(box) ? 0 : dvec3_length(dbox3_size(box)) / 2;
    double narrowest = fmin(1, (double)self->area.width / self->area.height);
    self->mode = CAMERA_FREE;
    self->focus = dbox3_is_empty(box) ? DVEC3_ZERO : dbox3_centre(box);
    self->distance =
        radius > 0 ? FRAMING_MARGIN * fmax(radius, LEAST_FRAMED) / (narrowest * sin(self->fov / 2))
                   : STANDARD_DISTANCE;
}

void viewport_look_along(viewport *self, int axis, bool from_positive) {
    double sign = from_positive ? 1 : -1;
    take_control(self, false);
    if (self->mode == CAMERA_WALK)
        self->mode = CAMERA_FREE;
    self->pitch = axis == 1 ? -sign * PI / 2 : 0;
    self->yaw = axis == 0 ? sign * PI / 2 : axis == 2 && !from_positive ? PI : 0;
}

static void place_walker(viewport *self, dvec3 feet) {
    self->walker = (cairn_mover){.feet = {feet.x, feet.y, feet.z}};
}

typedef struct teleport {
    ray sight;
    surface target;
} teleport;

static bool find_target(job *work, simulation_context *sim, cairn_error *error) {
    teleport *jump = work->data;
    (void)error;
    jump->target = world_pick(sim, jump->sight, NULL);
    return true;
}

static void arrive(job *work) {
    static const double STANDING_OFF = 0.4; /* m from a wall */
    viewport *self = work->context;
    const surface *target = &((const teleport *)work->data)->target;
    if (!target->part)
        return;
    take_control(self, true);
    self->focus = target->point;
    self->distance = fmin(self->distance, STANDARD_DISTANCE / 2);
    place_walker(self, dvec3_add_scaled(target->point, dvec3_reject(target->normal, DVEC3_UP),
                                        STANDING_OFF));
}

void viewport_teleport(viewport *self, float x, float y) {
    lens view = viewport_lens(self);
    teleport jump = {.sight = lens_ray(&view, (pixel){x, y})};
    runner_post_data(self->document->runner,
                     (job){.run = find_target, .finish = arrive, .context = self}, &jump,
                     sizeof jump);
}

camera_mode viewport_mode(const viewport *self) {
    return self->mode;
}

/* Says why not. Without shape casts the walker would fall through the ground. */
static bool can_walk(const viewport *self) {
    const library_status *library = &document_snapshot(self->document)->library;
    if (!library->has_queries)
        host_log(self->document->tables.host, CAIRN_LOG_WARNING,
                 "Walking needs shape casts, and the physics plugin \"%s\" answers no queries",
                 library->name);
    return library->has_queries;
}

void viewport_set_mode(viewport *self, camera_mode mode) {
    item active = self->document->selection.active;
    if (mode == CAMERA_FOLLOW && (active.kind != ITEM_PART || !active.id)) {
        host_log(self->document->tables.host, CAIRN_LOG_INFO, "Select a part to follow");
        return;
    }
    if (mode == CAMERA_WALK && !can_walk(self))
        return;
    if (mode == CAMERA_WALK && self->mode != CAMERA_WALK) {
        dvec3 position = eye(self);
        position.y = fmax(position.y - WALKER_EYE_HEIGHT, self->focus.y);
        place_walker(self, position);
        self->pitch = 0;
    }
    self->mode = mode;
    if (mode == CAMERA_ENTITY)
        choose_camera_entity(self, active.kind == ITEM_ENTITY ? active.id : 0);
    if (mode == CAMERA_FOLLOW) {
        self->camera_entity = 0;
        self->subject = active.id;
        self->lead = DVEC3_ZERO;
        follow(self);
    }
}

/* Each frame */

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
        put_eye(self, walker_eye(self));
    }
}

static bool walk(viewport *self, double seconds, camera_motion motion) {
    dvec3 heading =
        dquat_rotate(dquat_about(DVEC3_UP, self->yaw), DVEC3(motion.right, 0, -motion.forward));
    dvec3 velocity = dvec3_scale(dvec3_normalize(heading), WALKING_SPEED * (motion.fast ? 2 : 1));
    stride step = {.before = self->walker,
                   .input = {sizeof step.input,
                             {velocity.x, velocity.y, velocity.z},
                             .jump_speed = motion.up > 0 ? JUMP_SPEED : 0}};
    bool moving = dvec3_length(heading) > 0 || motion.up > 0 || !self->walker.grounded;
    bool playing = document_snapshot(self->document)->run.state == CAIRN_RUN_PLAYING;
    put_eye(self, walker_eye(self));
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

static bool fly(viewport *self, double seconds, camera_motion motion) {
    dvec3 heading =
        dvec3_add_scaled(dquat_rotate(orientation(self), DVEC3(motion.right, 0, -motion.forward)),
                         DVEC3_UP, motion.up);
    if (dvec3_length(heading) == 0)
        return false;
    take_control(self, true);
    double speed = fmax(self->distance, SLOWEST_FLIGHT) * (motion.fast ? FAST_FLIGHT_FACTOR : 1);
    self->focus = dvec3_add_scaled(self->focus, dvec3_normalize(heading), speed * seconds);
    return true;
}

/* The picture runs one snapshot behind the world, and takes as long to catch up as that took. */
static double fraction_now(const viewport *self) {
    const snapshot *moment = document_snapshot(self->document);
    if (moment->run.state != CAIRN_RUN_PLAYING || !moment->previous)
        return 1;
    double age = services_clock(&self->document->tables) - moment->published;
    return fmin(age / (moment->published - moment->previous_published), 1);
}

bool viewport_update(viewport *self, double seconds, camera_motion motion) {
    self->fraction = fraction_now(self);
    if (self->opened != document_snapshot(self->document)->opened)
        frame_new_world(self);
    if (self->mode == CAMERA_WALK && !can_walk(self))
        self->mode = CAMERA_FREE;
    seconds = fmin(seconds, LONGEST_FRAME);
    bool moving =
        self->mode == CAMERA_WALK ? walk(self, seconds, motion) : fly(self, seconds, motion);
    track_subject(self);
    return moving || self->fraction < 1;
}

static byte_buffer list_highlights(document *shown) {
    const selection *chosen = &shown->selection;
    byte_buffer highlights = {.memory = &shown->scratch};
    FOR_EACH (next, *chosen) {
        cairn_highlight highlight = {.part = next->kind == ITEM_PART ? next->id : 0};
        cairn_entity_info entity;
        if (next->kind == ITEM_ENTITY &&
            shown->tables.scenes->read_entity(document_snapshot(shown)->scene, next->id, &entity))
            highlight = (cairn_highlight){.part = entity.part, .entity = entity.id};
        memcpy(highlight.color, item_equals(*next, chosen->active) ? ACTIVE_COLOR : SELECTED_COLOR,
               sizeof highlight.color);
        if (highlight.part || highlight.entity)
            LIST_ADD(&highlights, highlight);
    }
    return highlights;
}

bool viewport_prepare(viewport *self, cairn_view *view, cairn_frame *frame, cairn_error *error) {
    cairn_render_camera camera = viewport_camera(self);
    cairn_view_input input = view_input(self);
    byte_buffer highlights = list_highlights(self->document);
    input.camera = &camera;
    input.highlights = LIST_ITEMS(&highlights, cairn_highlight);
    input.highlight_count = LIST_COUNT(&highlights, cairn_highlight);
    frame->viewport = self->area;
    return self->document->tables.views->prepare(view, &input, frame, error);
}
