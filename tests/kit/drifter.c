#include "drifter.h"

#include "test_world.h"

#include <formats/dvector.h>

cairn_kit_body last_body;
cairn_kit_joint last_joint;

/* A body's `user` is a count of its joints. */
typedef struct census {
    const cairn_host *host;
    int bodies, joints;
} census;

static void *open_world(const cairn_host *host) {
    census *made = host->allocate(host, sizeof *made);
    if (made)
        *made = (census){.host = host};
    return made;
}

static void close_world(void *world) {
    census *counts = world;
    assert_true(!counts->bodies && !counts->joints);
    counts->host->release(counts->host, counts);
}

static bool add_body(void *world, cairn_kit_body *body) {
    census *counts = world;
    int *joints = body->user = counts->host->allocate(counts->host, sizeof *joints);
    if (!joints)
        return false;
    assert_true(body->part_count == 1 || body->motion != CAIRN_PART_STATIC);
    *joints = 0;
    counts->bodies++;
    last_body = *body;
    return true;
}

static void remove_body(void *world, cairn_kit_body *body) {
    census *counts = world;
    assert_int_equal(*(int *)body->user, 0);
    counts->host->release(counts->host, body->user);
    counts->bodies--;
}

static void count_joint(census *counts, const cairn_kit_joint *joint, int change) {
    counts->joints += change;
    *(int *)joint->b->user += change;
    if (joint->a)
        *(int *)joint->a->user += change;
}

static bool add_joint(void *world, cairn_kit_joint *joint) {
    assert_ptr_not_equal(joint->a, joint->b);
    count_joint(world, joint, 1);
    last_joint = *joint;
    return true;
}

static void remove_joint(void *world, cairn_kit_joint *joint) {
    count_joint(world, joint, -1);
}

static void drift(cairn_kit_body *body, double duration) {
    const double *q = body->pose.rotation;
    for (int axis = 0; axis < 3; axis++) {
        body->velocity[axis] += (body->gravity[axis] + body->force[axis] / body->mass) * duration;
        body->pose.position[axis] += body->velocity[axis] * duration;
        body->spin[axis] +=
            body->inertia[0] ? body->torque[axis] / body->inertia[axis] * duration : 0;
    }
    dvec3 half_turn = dvec3_scale(dvec3_load(body->spin), duration / 2);
    dquat turned = dquat_multiply(dquat_from_parts(half_turn, 1), (dquat){q[0], q[1], q[2], q[3]});
    body->pose = (cairn_kit_pose){{body->pose.position[0], body->pose.position[1],
                                   body->mass == DOOMED_MASS ? NAN : body->pose.position[2]},
                                  {turned.x, turned.y, turned.z, turned.w}};
}

static bool report_touches(const cairn_kit_step *step) {
    for (size_t i = 0; i < step->body_count; i++) {
        for (size_t j = 0; j < i; j++) {
            const cairn_kit_body *a = step->bodies[i], *b = step->bodies[j];
            if (dvec3_distance(dvec3_load(a->pose.position), dvec3_load(b->pose.position)) < 1 &&
                cairn_kit_meet(step, a->parts, b->parts).response != CAIRN_KIT_IGNORE &&
                !cairn_kit_touch(step, a->parts, b->parts, a->pose.position, (double[]){0, 1, 0},
                                 1))
                return false;
        }
    }
    return true;
}

static bool advance(void *world, const cairn_kit_step *step) {
    assert_int_equal(((census *)world)->joints, step->joint_count);
    for (size_t i = 0; i < step->joint_count; i++) {
        cairn_kit_joint *joint = step->joints[i];
        joint->force = fabs(joint->frame_b.position[0] + joint->motor_speed + joint->length +
                            joint->coordinate);
        if (joint->b->motion == CAIRN_PART_DYNAMIC)
            joint->b->velocity[0] += joint->force * step->duration;
    }
    for (size_t i = 0; i < step->body_count; i++)
        if (step->bodies[i]->motion == CAIRN_PART_DYNAMIC)
            drift(step->bodies[i], step->duration);
    return report_touches(step);
}

static bool cast_ray(void *world, const cairn_kit_ray *ray, cairn_hit *nearest) {
    (void)world, (void)ray, (void)nearest;
    return false;
}

static const cairn_kit_solver solver = {.size = sizeof solver,
                                        .shapes = UINT32_MAX,
                                        .joints = UINT32_MAX,
                                        .features = UINT32_MAX,
                                        .resumes_exactly = true,
                                        .open = open_world,
                                        .close = close_world,
                                        .add_body = add_body,
                                        .remove_body = remove_body,
                                        .add_joint = add_joint,
                                        .remove_joint = remove_joint,
                                        .step = advance,
                                        .cast_ray = cast_ray};

CAIRN_KIT_PLUGIN("Drifter", "1", solver);
