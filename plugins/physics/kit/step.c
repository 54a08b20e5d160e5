/* One step: what the kit does before and after the solver's. */
#include "kit/kit.h"

#include "model/objects.h"

#include <formats/error.h>
#include <formats/log.h>
#include <inttypes.h>

/* In the life of a world. Events and the status tell of them all. */
enum { MOST_LOGGED_FAILURES = 8 };

bool dynamics_admit_step(cairn_world *world, cairn_error *error) {
    if (world->model.step < LAST_STEP)
        return true;
    world->dynamics->refused_steps++;
    return error_set(error, "the world has reached the limit of %" PRIu64 " steps", LAST_STEP);
}

/* Half before the solver's step and half after it, which is right to second order. */
static void damp_for_half_a_step(body *body, double duration) {
    double linear = cairn_exp(-body->linear_damping * duration / 2);
    double angular = cairn_exp(-body->angular_damping * duration / 2);
    for (int axis = 0; axis < 3; axis++) {
        body->shown.velocity[axis] *= linear;
        body->shown.spin[axis] *= angular;
    }
}

/* The spin that makes a turn in a second, the short way round. */
static dvec3 turn_as_spin(dquat turn) {
    dvec3 axis = dvec3_scale(dquat_vector(turn), turn.w < 0 ? -1 : 1);
    return dvec3_scale(dvec3_normalize(axis), 2 * cairn_atan2(dvec3_length(axis), fabs(turn.w)));
}

static dquat turn_by(dquat rotation, dvec3 spin, double duration) {
    return dquat_multiply(dquat_about(dvec3_normalize(spin), dvec3_length(spin) * duration),
                          rotation);
}

/* The first part with a target leads. */
static void aim_at_target(const dynamics *dynamics, body *body) {
    cairn_kit_body *shown = &body->shown;
    double duration = dynamics->step.duration;
    for (size_t i = 0; i < shown->part_count; i++) {
        const part *part = part_at(dynamics, body->slots[i]);
        if (!part->has_target_position && !part->has_target_rotation)
            continue;
        dtransform now = frame_load(&shown->pose), local = frame_load(&body->parts[i].pose),
                   target = frame_widen(part->target);
        if (part->has_target_rotation) {
            dquat present = dquat_multiply(now.rotation, local.rotation);
            dvec3 turn = turn_as_spin(dquat_multiply(target.rotation, dquat_conjugate(present)));
            dvec3_store(shown->spin, dvec3_scale(turn, 1 / duration));
        }
        if (part->has_target_position) {
            dtransform turned = {now.position,
                                 turn_by(now.rotation, dvec3_load(shown->spin), duration)};
            dvec3 travel = dvec3_sub(target.position, dtransform_point(turned, local.position));
            dvec3_store(shown->velocity, dvec3_scale(travel, 1 / duration));
        }
        return;
    }
}

static void begin_body(dynamics *dynamics, body *body) {
    cairn_kit_body *shown = &body->shown;
    if (is_dynamic(body))
        damp_for_half_a_step(body, dynamics->step.duration);
    else
        aim_at_target(dynamics, body);
    dvec3_store(shown->gravity,
                dvec3_scale(vec3_widen(dynamics->model->settings.gravity), body->gravity_scale));
    dvec3_store(shown->force, DVEC3_ZERO);
    dvec3_store(shown->torque, DVEC3_ZERO);
    body->before.pose = frame_load(&shown->pose);
    body->before.velocity = dvec3_load(shown->velocity);
    body->before.spin = dvec3_load(shown->spin);
    *ARRAY_ADD(dynamics->heap, dynamics->stepped_bodies) = shown;
}

static void begin_bodies(dynamics *dynamics) {
    roster_list moving = roster_read(dynamics->heap, &dynamics->model->moving_parts);
    dynamics->stepped_bodies.count = 0;
    FOR_EACH (entry, moving) {
        body *body = body_of(dynamics, entry->slot);
        part_motion *motion = &part_at(dynamics, entry->slot)->motion;
        if (body->shown.motion == CAIRN_PART_STATIC) /* it is anchored */
            motion->velocity = motion->spin = vec3_all(0);
        else if (body->slots[0] == entry->slot)
            begin_body(dynamics, body);
    }
}

static void gather_pushes(dynamics *dynamics) {
    FOR_EACH (each, dynamics->pushes) {
        uint32_t part = world_slot(dynamics->world, CAIRN_PART, each->part);
        body *body = body_of(dynamics, part);
        if (!is_dynamic(body))
            continue;
        dvec3 torque = dvec3_add(each->torque, dvec3_cross(lever_of(dynamics, part), each->force));
        dvec3_store(body->shown.force, dvec3_add(dvec3_load(body->shown.force), each->force));
        dvec3_store(body->shown.torque, dvec3_add(dvec3_load(body->shown.torque), torque));
        wake(body);
    }
    dynamics->pushes.count = 0;
}

static void run_solver(dynamics *dynamics) {
    cairn_kit_step *step = &dynamics->step;
    step->bodies = dynamics->stepped_bodies.items;
    step->body_count = dynamics->stepped_bodies.count;
    step->joints = dynamics->stepped_joints.items;
    step->joint_count = dynamics->stepped_joints.count;
    if (!SOLVER->step(dynamics->solver, step))
        world_run_out_of_memory(dynamics->world);
}

static bool is_finite_body(const cairn_kit_body *body) {
    double sum = body->pose.rotation[3];
    for (int axis = 0; axis < 3; axis++)
        sum += body->pose.position[axis] + body->pose.rotation[axis] + body->velocity[axis] +
               body->spin[axis];
    return isfinite(sum);
}

/* Returns false for a body that has ceased to be finite, which it stops where it was. */
static bool end_body(dynamics *dynamics, body *body) {
    cairn_kit_body *shown = &body->shown;
    double duration = dynamics->step.duration;
    dtransform frame = frame_load(&shown->pose), before = body->before.pose;
    if (is_dynamic(body))
        damp_for_half_a_step(body, duration);
    else
        frame = (dtransform){dvec3_add_scaled(before.position, body->before.velocity, duration),
                             turn_by(before.rotation, body->before.spin, duration)};
    shown->pose = frame_show(frame);
    bool is_finite = is_finite_body(shown);
    if (!is_finite) {
        frame = before;
        dvec3_store(shown->velocity, DVEC3_ZERO);
        dvec3_store(shown->spin, DVEC3_ZERO);
    }
    shown->pose = frame_show((dtransform){frame.position, dquat_unit(frame.rotation)});
    body->has_stepped = true;
    body_write_back(dynamics, body, true);
    return is_finite;
}

static void report_failure(dynamics *dynamics, uint32_t slot) {
    const model *model = dynamics->model;
    const part *part = part_at(dynamics, slot);
    if (dynamics->failed_steps++ < MOST_LOGGED_FAILURES)
        host_log(dynamics->heap->host, CAIRN_LOG_ERROR,
                 "step %" PRIu64 ": the physics failed: %s: its motion is not finite", model->step,
                 object_label(model, CAIRN_PART, slot).text);
    dynamics->failed_step = model->step;
    dynamics->failed_part = part->id;
    cairn_event *event = ARRAY_ADD(dynamics->heap, dynamics->events);
    *event = (cairn_event){.type = CAIRN_EVENT_FAILURE, .a = part->id};
    dvec3_store(event->point, part->motion.pose.position);
}

/* The solver is given a body that has failed anew. */
static void end_bodies(dynamics *dynamics) {
    slot_list failed = {0};
    FOR_EACH (shown, dynamics->stepped_bodies) {
        body *each = (body *)*shown;
        if (!end_body(dynamics, each))
            *ARRAY_ADD(world_scratch(dynamics->world), failed) = each->slots[0];
    }
    if (failed.count)
        report_failure(dynamics, failed.items[0]);
    FOR_EACH (part, failed)
        dynamics_release_part(dynamics->world, *part);
}

void dynamics_step(cairn_world *world) {
    dynamics *dynamics = world->dynamics;
    if (!dynamics->has_solver_stepped)
        solver_close(dynamics);
    dynamics->has_solver_stepped = true;
    solver_update(dynamics);

    dynamics->step = (cairn_kit_step){.size = sizeof dynamics->step,
                                      .allows_sleep = world->model.settings.sleep,
                                      .duration = 1 / world->model.settings.rate,
                                      .host = world->heap.host};
    dynamics->events.count = 0;
    begin_bodies(dynamics);
    gather_pushes(dynamics);
    joints_begin_step(dynamics);

    run_solver(dynamics);
    world->model.step++;

    end_bodies(dynamics);
    joints_end_step(dynamics);
    solver_update(dynamics);
    touches_make_events(dynamics);
}
