#include "dynamics/health.h"

#include "bodies/bodies.h"
#include "broadphase/broadphase.h"
#include "dynamics/workers.h"
#include "model/objects.h"

#include <formats/error.h>
#include <formats/log.h>
#include <inttypes.h>

enum {
    SURVEY_GRAIN = 4096,
    MOST_LOGGED = 8 /* failures in the life of a world; events and the status tell of them all */
};

/* m/s and rad/s. Slower bodies may fall asleep, which must not change what counts as a jump. */
#define LEAST_TOP_SPEED 1.0f

typedef double double2 __attribute__((vector_size(16)));

static bool is_finite_place(dvec3 place) {
    return isfinite(place.x + place.y + place.z);
}

static bool is_finite_rotation(quat q) {
    return isfinite(q.x + q.y + q.z + q.w);
}

static bool is_finite_body(const body *body) {
    return is_finite_place(body->position) && is_finite_rotation(body->rotation) &&
           isfinite(vec3_dot(vec3_add(body->velocity, body->spin), vec3_all(1)));
}

static float4 magnitudes(const vec3 *vector) {
    return (float4)((uint4)float4_load(vector) & (uint4){INT32_MAX, INT32_MAX, INT32_MAX, 0});
}

/* This runs for every awake body in every step, so it does not branch: a number that is not finite
 * spoils a sum, and only then is each body asked. */
static void survey_range(void *context, worker *worker, uint32_t first, uint32_t end) {
    const dynamics *dynamics = context;
    const uint32_t *slots = dynamics->awake.items;
    float4 linear = float4_all(worker->speeds.linear), angular = float4_all(worker->speeds.angular);
    float4 sum = float4_all(0);
    double2 level = {0, 0};
    double depth = 0;
    for (uint32_t i = first; i < end; i++) {
        const body *body = body_at(dynamics, slots[i]);
        float4 velocity = magnitudes(&body->velocity), spin = magnitudes(&body->spin);
        linear = float4_max(linear, velocity);
        angular = float4_max(angular, spin);
        sum += velocity + spin + float4_load(&body->rotation);
        level += (double2){body->position.x, body->position.y};
        depth += body->position.z;
    }
    worker->speeds = (top_speeds){float4_largest(linear)[0], float4_largest(angular)[0]};
    if (isfinite(level[0] + level[1] + depth + (sum[0] + sum[1] + sum[2] + sum[3])))
        return;
    for (uint32_t i = first; i < end; i++)
        if (!is_finite_body(body_at(dynamics, slots[i])))
            *ARRAY_ADD(&worker->heap, worker->unsound_bodies) = slots[i];
}

/* Also lists the unsound. The list of the awake must have no holes. */
static top_speeds survey(dynamics *dynamics) {
    top_speeds top = {LEAST_TOP_SPEED, LEAST_TOP_SPEED};
    FOR_EACH_WORKER(worker, dynamics) {
        worker->speeds = top;
    }
    workers_run(dynamics, survey_range, dynamics, dynamics->awake.count, SURVEY_GRAIN);
    FOR_EACH_WORKER(worker, dynamics) {
        top.linear = maximum(top.linear, worker->speeds.linear);
        top.angular = maximum(top.angular, worker->speeds.angular);
    }
    return top;
}

void health_note_edits(dynamics *dynamics) {
    dynamics->health.speeds_known = false;
    gaps_accept_edits(dynamics);
}

void health_begin_step(dynamics *dynamics) {
    if (!dynamics->health.speeds_known)
        dynamics->health.speeds = survey(dynamics);
}

/* Leaves it at rest, as near to where it was as is still known. Its bounds are always numbers. */
static void stop(dynamics *dynamics, uint32_t slot) {
    body *body = body_at(dynamics, slot);
    pose placed = part_at(dynamics, body->part)->motion.pose;
    dvec3 low = body->bounds.low, high = body->bounds.high;
    dvec3 middle = {(low.x + high.x) / 2, (low.y + high.y) / 2, (low.z + high.z) / 2};
    if (!is_finite_place(body->position))
        body->position = is_finite_place(middle) ? middle : placed.position;
    if (!is_finite_rotation(body->rotation))
        body->rotation = placed.rotation;
    body->velocity = body->spin = vec3_all(0);
    body_displace(body, vec3_all(0), NO_ROTATION);
    broadphase_recheck(dynamics, slot);
}

/* Returns the unsound body with the lowest id, or NONE. */
static uint32_t stop_unsound(dynamics *dynamics) {
    uint32_t first = NONE;
    FOR_EACH_WORKER(worker, dynamics) {
        FOR_EACH (slot, worker->unsound_bodies) {
            if (!is_finite_body(body_at(dynamics, *slot)))
                stop(dynamics, *slot);
            if (first == NONE || body_at(dynamics, *slot)->id < body_at(dynamics, first)->id)
                first = *slot;
        }
        worker->unsound_bodies.count = 0;
    }
    return first;
}

/* `joint` may be NONE. */
static void log_failure(const dynamics *dynamics, cairn_failure cause, uint32_t part,
                        uint32_t joint) {
    const model *model = dynamics->model;
    cairn_error why;
    if (cause == CAIRN_FAILURE_NOT_FINITE)
        error_set(&why, "its motion is not finite");
    else if (cause == CAIRN_FAILURE_RUNAWAY)
        error_set(&why, "it has run away, at %.3g m/s and %.3g rad/s",
                  vec3_length(dynamics_part_motion(dynamics->world, part).velocity),
                  vec3_length(dynamics_part_motion(dynamics->world, part).spin));
    else
        error_set(&why, "%s is %.3g m from closed",
                  object_label(model, CAIRN_CONSTRAINT, joint).text,
                  dynamics->health.gaps.items[joint]);
    host_log(dynamics->heap->host, CAIRN_LOG_ERROR, "step %" PRIu64 ": the physics failed: %s: %s",
             model->step, object_label(model, CAIRN_PART, part).text, why.message);
}

static void report(dynamics *dynamics, cairn_failure cause, uint32_t part, uint32_t joint) {
    health *health = &dynamics->health;
    failure now = {cause, dynamics->model->step, part_at(dynamics, part)->id,
                   joint == NONE ? 0 : constraint_at(dynamics, joint)->id};
    bool is_news = cause != health->latest.cause || now.part != health->latest.part;
    if (is_news && health->logged < MOST_LOGGED) {
        health->logged++;
        log_failure(dynamics, cause, part, joint);
    }
    health->latest = now;
    health->failed_steps++;
    dvec3 at = dynamics_part_motion(dynamics->world, part).pose.position;
    cairn_event *event = ARRAY_ADD(dynamics->heap, dynamics->events);
    *event = (cairn_event){.type = CAIRN_EVENT_FAILURE,
                           .a = now.part,
                           .b = now.constraint,
                           .point = {at.x, at.y, at.z}};
}

/* A joint's b is its part, unless that cannot move. */
static uint32_t moved_end(const dynamics *dynamics, uint32_t joint) {
    const constraint *open = constraint_at(dynamics, joint);
    bool b_moves = body_is_dynamic(body_at(dynamics, membership_of(dynamics, open->b).body));
    return b_moves || open->a == NONE ? open->b : open->a;
}

void health_check(dynamics *dynamics) {
    health *health = &dynamics->health;
    top_speeds before = health->speeds;
    health->speeds = survey(dynamics);
    uint32_t unsound = stop_unsound(dynamics);
    health->speeds_known = unsound == NONE;
    uint32_t runaway = unsound == NONE ? find_runaway(dynamics, before, health->speeds) : NONE;
    uint32_t joint = find_open_joint(dynamics);
    if (unsound != NONE)
        report(dynamics, CAIRN_FAILURE_NOT_FINITE, body_at(dynamics, unsound)->part, NONE);
    else if (runaway != NONE)
        report(dynamics, CAIRN_FAILURE_RUNAWAY, body_at(dynamics, runaway)->part, NONE);
    else if (joint != NONE)
        report(dynamics, CAIRN_FAILURE_OPEN_JOINT, moved_end(dynamics, joint), joint);
}

void dynamics_read_failures(const cairn_world *world, cairn_world_status *status) {
    const health *health = &world->dynamics->health;
    status->refused_steps = world->dynamics->refused_steps;
    status->failed_steps = health->failed_steps;
    status->failed_step = health->latest.step;
    status->failed_part = health->latest.part;
    status->failed_constraint = health->latest.constraint;
    status->failure = health->latest.cause;
}
