/* What ropes do outside the solver: bounce when they snap taut, and wind on a winch. */
#include "bodies/bodies.h"
#include "broadphase/broadphase.h"
#include "joints/joints.h"

typedef struct rope_end {
    body *body; /* NULL unless it can be moved */
    dvec3 point;
    vec3 velocity;
} rope_end;

static rope_end find_end(const dynamics *dynamics, uint32_t part, pose frame) {
    rope_end end = {.point = constraint_frame(dynamics, part, frame).position};
    membership held = membership_of(dynamics, part);
    if (held.body == NONE)
        return end;
    body *body = body_at(dynamics, held.body);
    end.velocity =
        twist_at(body_member_twist(body, held.member), dvec3_between(body->position, end.point));
    end.body = body_is_dynamic(body) ? body : NULL;
    return end;
}

typedef struct span {
    rope_end a, b;
    vec3 direction;
    float length;
    float parting; /* m/s, beyond what the winch pays out */
} span;

static span measure(const dynamics *dynamics, const constraint *rope) {
    span span = {.a = find_end(dynamics, rope->a, rope->frame_a),
                 .b = find_end(dynamics, rope->b, rope->frame_b)};
    vec3 line = dvec3_between(span.a.point, span.b.point);
    span.direction = vec3_direction(line, (vec3){0, -1, 0});
    span.length = vec3_length(line);
    span.parting =
        vec3_dot(span.direction, vec3_sub(span.b.velocity, span.a.velocity)) - rope->winch;
    return span;
}

static float response(const rope_end *end, vec3 direction) {
    if (!end->body)
        return 0;
    vec3 arm = vec3_cross(dvec3_between(end->body->position, end->point), direction);
    return end->body->inverse_mass +
           vec3_dot(arm,
                    symmetric3_apply(body_inverse_inertia(end->body, end->body->rotation), arm));
}

static void jerk(dynamics *dynamics, const rope_end *end, vec3 impulse) {
    if (!end->body)
        return;
    body_strike(end->body, impulse, dvec3_between(end->body->position, end->point));
    broadphase_recheck(dynamics, (uint32_t)(end->body - dynamics->bodies.items));
}

/* As a contact's, from energy: the rope came taut somewhere within the step. */
static float rebound_speed(const dynamics *dynamics, const joint *joint, const span *span,
                           float restitution) {
    float falling = (float)((span->b.body != NULL) - (span->a.body != NULL));
    float pull = falling * vec3_dot(dynamics->model->settings.gravity, span->direction);
    float lag = 0.5f * pull * dynamics->step_time / dynamics->tuning.substeps,
          before = joint->parting + lag;
    float speed =
        sqrtf(maximum(before * before + 2 * pull * (span->length - joint->first_length), 0));
    return restitution * clamp(joint->parting / dynamics->dead_speed - 1, 0, 1) * speed + lag;
}

static void bounce(dynamics *dynamics, joint *joint, const constraint *rope) {
    if (!(rope->restitution > 0 && joint->parting > dynamics->dead_speed && joint->carried > 0))
        return;
    span span = measure(dynamics, rope);
    float rebound = rebound_speed(dynamics, joint, &span, rope->restitution);
    float pull = maximum(span.parting + rebound, 0) /
                 (response(&span.a, span.direction) + response(&span.b, span.direction));
    jerk(dynamics, &span.a, vec3_scale(span.direction, pull));
    jerk(dynamics, &span.b, vec3_scale(span.direction, -pull));
    joint->forces[0] = 0;
}

void ropes_begin_step(dynamics *dynamics) {
    FOR_EACH (slot, dynamics->rope_joints) {
        span span = measure(dynamics, constraint_at(dynamics, *slot));
        joint_at(dynamics, *slot)->parting = span.parting;
        joint_at(dynamics, *slot)->first_length = span.length;
    }
}

void ropes_end_step(dynamics *dynamics) {
    FOR_EACH (slot, dynamics->rope_joints) {
        constraint *rope = constraint_at(dynamics, *slot);
        joint *joint = joint_at(dynamics, *slot);
        bounce(dynamics, joint, rope);
        rope->length = joint->settings.high =
            clamp(rope->length + rope->winch * dynamics->step_time, 0, FASTEST_SPEED);
    }
}
