#include "mover/mover.h"

#include "mover/depenetration.h"
#include "mover/walking.h"

#include <formats/array.h>
#include <formats/error.h>
#include <formats/plugin.h>

static const cairn_mover DEFAULTS = {.radius = 0.3,
                                     .height = 1.8,
                                     .step_height = 0.4,
                                     .steepest_slope = 50 * CAIRN_PI / 180,
                                     .gravity = 9.81,
                                     .mass = 80,
                                     /* Enough for a cubic metre of the default part. */
                                     .strength = 8000};

static const double SKIN = 0.02;       /* of the radius */
static const double FASTEST_FALL = 55; /* m/s: a person's terminal speed */
/* m, m/s, s, kg or N: no setting or speed is larger, so no product of them overflows. */
static const double LARGEST = 1e9;
static const double FARTHEST = 1e12; /* m, as for a part */
/* The weight is an impulse, which the solver meets only afterwards. So that it cannot drive a light
 * part through the floor, it is at most that of this many times the part's own mass. */
static const double HEAVIEST_LOAD = 10;
/* A cosine: a slope of exactly the steepest angle is walkable, however its normal is rounded. */
static const double SLOPE_ROUNDING = 1e-5;

/* A move is cut into strides of at most a radius, so that each meets one step of a stair. */
enum { MOST_STRIDES = 32 };

typedef struct move {
    capsule body;
    cairn_mover *mover;
    double gravity, mass, strength;
    double seconds, time;
    dvec3 wanted;          /* m/s, level */
    dvec3 ground_velocity; /* m/s */
    double rise;           /* m/s upward, relative to that */
    bool grounded;
    support ground;
} move;

static double setting(double given, double standard) {
    return given == 0 ? standard : dmaximum(given, 0);
}

static bool is_within(const double *numbers, size_t count, double limit) {
    for (size_t i = 0; i < count; i++)
        if (!(fabs(numbers[i]) <= limit))
            return false;
    return true;
}

static bool check(const cairn_mover *mover, const cairn_mover_input *input, cairn_error *error) {
    const struct {
        const char *name;
        const double *numbers;
        size_t count;
        double limit;
    } members[] = {{"radius", &mover->radius, 1, LARGEST},
                   {"height", &mover->height, 1, LARGEST},
                   {"step_height", &mover->step_height, 1, LARGEST},
                   {"gravity", &mover->gravity, 1, LARGEST},
                   {"mass", &mover->mass, 1, LARGEST},
                   {"strength", &mover->strength, 1, LARGEST},
                   {"feet", mover->feet, 3, FARTHEST},
                   {"vertical velocity", &mover->velocity[1], 1, LARGEST},
                   {"ground_velocity", mover->ground_velocity, 3, LARGEST},
                   {"wanted velocity", input->velocity, 3, LARGEST},
                   {"jump_speed", &input->jump_speed, 1, LARGEST},
                   {"seconds", &input->seconds, 1, LARGEST}};
    for (size_t i = 0; i < COUNT_OF(members); i++)
        if (!is_within(members[i].numbers, members[i].count, members[i].limit))
            return error_set(error, "the mover's %s must be finite, and within ±%g",
                             members[i].name, members[i].limit);
    double radius = setting(mover->radius, DEFAULTS.radius);
    if (radius < 0.01 || radius > 1e3)
        return error_set(error, "the mover's radius must be from 0.01 to 1000 m, not %g",
                         mover->radius);
    double height = setting(mover->height, DEFAULTS.height);
    if (height < 2 * radius || height > 1e4)
        return error_set(error, "the mover's height must be from twice its radius to 10000 m");
    if (!(mover->steepest_slope >= 0 && mover->steepest_slope < CAIRN_PI / 2))
        return error_set(error,
                         "the mover's steepest_slope must be from 0 to under π/2 rad, not %g",
                         mover->steepest_slope);
    if (input->seconds < 0 || input->jump_speed < 0)
        return error_set(error, "the mover's seconds and jump_speed must not be negative");
    if (input->filter && input->filter->ignored_count > CAIRN_MOVER_MOST_IGNORED)
        return error_set(error, "the mover's filter ignores %zu parts, and the limit is %d",
                         input->filter->ignored_count, CAIRN_MOVER_MOST_IGNORED);
    return true;
}

static void copy_filter(capsule *body, const cairn_query_filter *given) {
    if (given) {
        bool is_older = given->size && given->size < sizeof *given;
        memcpy(&body->filter, given, is_older ? given->size : sizeof *given);
        for (size_t i = 0; i < given->ignored_count; i++)
            body->ignored[i] = given->ignored[i];
    }
    body->filter.size = sizeof body->filter;
    body->filter.ignored = body->ignored;
}

static void begin(move *self, const cairn_mover_input *input) {
    const cairn_mover *mover = self->mover;
    capsule *body = &self->body;
    copy_filter(body, input->filter);
    body->radius = setting(mover->radius, DEFAULTS.radius);
    body->height = setting(mover->height, DEFAULTS.height);
    body->skin = SKIN * body->radius;
    body->step_height = setting(mover->step_height, DEFAULTS.step_height);
    body->walkable =
        cairn_cos(setting(mover->steepest_slope, DEFAULTS.steepest_slope)) * (1 - SLOPE_ROUNDING);
    body->feet = dvec3_load(mover->feet);

    cairn_world_status status = physics_status(body->physics, body->world);
    self->time = status.time;
    self->seconds = input->seconds > 0 ? input->seconds : 1 / status.rate;
    self->gravity = setting(mover->gravity, DEFAULTS.gravity);
    self->mass = setting(mover->mass, DEFAULTS.mass);
    self->strength = setting(mover->strength, DEFAULTS.strength);
    self->wanted = level_part(dvec3_load(input->velocity));
    self->ground_velocity = dvec3_load(mover->ground_velocity);
    self->grounded = mover->grounded && input->jump_speed == 0;
    self->rise = mover->grounded ? input->jump_speed : mover->velocity[1] - self->ground_velocity.y;
}

static dtransform pose_of(const cairn_part_state *part) {
    return (dtransform){dvec3_load(part->position), dquat_load_floats(part->rotation)};
}

/* The world has already taken its step, so the capsule first catches up with its ground. Parts that
 * travel with it do not stop it: where they are now says nothing of its path. True if others do. */
static bool carry(move *self, dvec3 motion) {
    capsule *body = &self->body;
    body->passes = PASS_COMOVING;
    body->carried_speed = dvec3_length(self->ground_velocity);
    bool is_hindered = capsule_slide(body, motion);
    body->passes = PASS_NOTHING;
    return is_hindered;
}

/* Follows the spot that it stood on. */
static void ride_ground(move *self) {
    cairn_mover *mover = self->mover;
    cairn_part_state part;
    if (!self->body.physics->read_part(self->body.world, mover->ground, &part))
        return;
    dtransform frame = pose_of(&part);
    dvec3 motion = dvec3_sub(dtransform_point(frame, dvec3_load(mover->anchor.local_feet)),
                             dvec3_load(mover->anchor.feet));
    if (!isfinite(dvec3_length(motion))) /* the physics has failed */
        return;
    dvec3 x = dquat_rotate(frame.rotation, dvec3_load(mover->anchor.local_x));
    mover->ground_turn = cairn_atan2(-x.z, x.x);
    /* A part that was put somewhere else has moved, but gives no speed. */
    if (vec3_is_zero(vec3_load(part.velocity)) && vec3_is_zero(vec3_load(part.spin)))
        self->ground_velocity = DVEC3_ZERO;
    else if (self->time > mover->anchor.time)
        self->ground_velocity = dvec3_scale(motion, 1 / (self->time - mover->anchor.time));
    carry(self, motion);
}

/* In the air it keeps the velocity of the ground that it left, less what a collision takes. */
static void coast(move *self) {
    dvec3 start = self->body.feet;
    if (!carry(self, dvec3_scale(self->ground_velocity, self->seconds)))
        return;
    self->rise += self->ground_velocity.y;
    self->ground_velocity =
        dvec3_scale(level_part(dvec3_sub(self->body.feet, start)), 1 / self->seconds);
}

static void fly(move *self, double seconds) {
    double before = self->rise;
    self->rise = dmaximum(before - self->gravity * seconds, dminimum(before, -FASTEST_FALL));
    double climb = (before + self->rise) / 2 * seconds;
    if (climb <= 0)
        self->grounded = walk_down(&self->body, -climb, &self->ground);
    else if (!walk_up(&self->body, climb))
        self->rise = 0;
    if (self->grounded)
        self->rise = 0;
}

static void take_strides(move *self) {
    capsule *body = &self->body;
    double distance = dvec3_length(self->wanted) * self->seconds;
    int strides = (int)dclamp(ceil(distance / body->radius), 1, MOST_STRIDES);
    double seconds = self->seconds / strides;
    dvec3 motion = dvec3_scale(self->wanted, seconds);
    for (int stride = 0; stride < strides; stride++) {
        walk_level(body, motion, self->grounded ? &self->ground : NULL);
        self->grounded =
            self->grounded && walk_keep_to_ground(body, dvec3_length(motion), &self->ground);
        if (!self->grounded)
            fly(self, seconds);
    }
}

/* A capsule that is stuck may walk out of what holds it, but does not fall: that may be the floor.
 */
static void struggle(move *self) {
    self->body.passes = PASS_OVERLAPPED;
    capsule_slide(&self->body, dvec3_scale(self->wanted, self->seconds));
    self->grounded = false;
    self->ground_velocity = DVEC3_ZERO;
    self->rise = 0;
}

static void drop_anchor(move *self) {
    cairn_mover *mover = self->mover;
    const capsule *body = &self->body;
    cairn_part_state part;
    if (!body->physics->read_part(body->world, self->ground.part, &part))
        return;
    dtransform frame = pose_of(&part);
    dvec3_store(mover->anchor.feet, body->feet);
    dvec3_store(mover->anchor.local_feet, dtransform_local_point(frame, body->feet));
    dvec3_store(mover->anchor.local_x, dquat_unrotate(frame.rotation, dvec3_axis(0)));
    mover->anchor.height = self->ground.point.y - body->feet.y;
    mover->anchor.time = self->time;
    /* An estimate, from the part's origin, until the next move measures it. */
    if (part.id != mover->ground)
        self->ground_velocity = part_velocity_at(&part, body->feet);
}

static void finish(move *self) {
    cairn_mover *mover = self->mover;
    const capsule *body = &self->body;
    dvec3 velocity = dvec3_scale(dvec3_sub(body->feet, dvec3_load(mover->feet)), 1 / self->seconds);
    if (self->grounded)
        drop_anchor(self);
    velocity.y = self->rise + self->ground_velocity.y;
    dvec3_store(mover->feet, body->feet);
    dvec3_store(mover->velocity, velocity);
    mover->grounded = self->grounded;
    mover->ground = self->grounded ? self->ground.part : 0;
    dvec3_store(mover->ground_normal, self->grounded ? self->ground.normal : DVEC3_ZERO);
    dvec3_store(mover->ground_velocity, self->ground_velocity);
}

static bool read_dynamic(const capsule *body, cairn_id id, cairn_part_state *part) {
    return body->physics->read_part(body->world, id, part) && part->flags & CAIRN_PART_DYNAMIC;
}

/* Brings each part that it pressed on up to its own speed, as far as its strength can. */
static void push_parts(const move *self, const cairn_command_sink *pushes) {
    dvec3 own = dvec3_add(self->wanted, level_part(self->ground_velocity));
    for (size_t i = 0; i < self->body.pushed_count; i++) {
        const struct pushed_part *pushed = &self->body.pushed[i];
        cairn_part_state part;
        if (!read_dynamic(&self->body, pushed->id, &part))
            continue;
        double closing =
            dvec3_dot(dvec3_sub(own, dvec3_load_floats(part.velocity)), pushed->direction);
        double impulse = dminimum(part.mass * closing, self->strength * self->seconds);
        cairn_command command = {
            .op = CAIRN_OP_IMPULSE, .subject = CAIRN_SUBJECT_PART, .id = part.id};
        dvec3_store(command.load.linear, dvec3_scale(pushed->direction, impulse));
        if (impulse > 0)
            pushes->take(pushes->context, &command);
    }
}

static void weigh_on_ground(const move *self, const cairn_command_sink *pushes) {
    cairn_part_state part;
    if (!self->grounded || !read_dynamic(&self->body, self->ground.part, &part))
        return;
    double impulse =
        dminimum(self->mass, HEAVIEST_LOAD * part.mass) * self->gravity * self->seconds;
    cairn_command command = {.op = CAIRN_OP_IMPULSE,
                             .subject = CAIRN_SUBJECT_PART,
                             .id = part.id,
                             .flags = CAIRN_COMMAND_AT,
                             .load.linear = {0, -impulse, 0}};
    dvec3_store(command.load.at, self->ground.point);
    if (impulse > 0)
        pushes->take(pushes->context, &command);
}

bool mover_move(cairn_world *world, const cairn_physics *physics,
                const cairn_physics_queries *queries, cairn_mover *mover,
                const cairn_mover_input *input, const cairn_command_sink *pushes,
                cairn_error *error) {
    if (!check(mover, input, error))
        return false;
    move self = {.body = {.world = world, .physics = physics, .queries = queries}, .mover = mover};
    begin(&self, input);
    mover->ground_turn = 0;
    if (mover->grounded)
        ride_ground(&self);
    else
        coast(&self);

    depenetration outcome = depenetrate(&self.body);
    /* Ground that overtakes a capsule in the air has caught it. */
    if (outcome == DEPENETRATION_LIFTED && !mover->grounded) {
        self.grounded = true;
        self.rise = 0;
    }
    self.ground.point =
        dvec3_add_scaled(self.body.feet, DVEC3_UP, mover->grounded ? mover->anchor.height : 0);
    mover->stuck = outcome == DEPENETRATION_STUCK;
    if (mover->stuck)
        struggle(&self);
    else
        take_strides(&self);

    finish(&self);
    if (pushes) {
        push_parts(&self, pushes);
        weigh_on_ground(&self, pushes);
    }
    return true;
}
