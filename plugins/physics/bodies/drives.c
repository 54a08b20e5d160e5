/* Hard constraints: segments that move exactly as prescribed. The body recoils so that its momentum
 * is kept, and its centre of mass stays on its path. */
#include "bodies/bodies.h"
#include "dynamics/registry.h"

#include <cairn/exact_math.h>
#include <formats/log.h>
#include <inttypes.h>

/* s: the interval over which a drive's rate at an instant is measured. */
#define INSTANT 1e-6

static double curve_value(const drive *drive, double age) {
    const keyframe *keys = drive->curve.items;
    uint32_t low = 0, high = drive->curve.count - 1;
    if (drive->repeat && keys[high].time > 0)
        age -= keys[high].time * floor(age / keys[high].time);
    if (age <= keys[low].time || age >= keys[high].time)
        return keys[age <= keys[low].time ? low : high].value;
    while (high - low > 1) {
        uint32_t middle = (low + high) / 2;
        *(keys[middle].time <= age ? &low : &high) = middle;
    }
    double share = (age - keys[low].time) / (keys[high].time - keys[low].time);
    return keys[low].value + share * (keys[high].value - keys[low].value);
}

static double coordinate_at(const dynamics *dynamics, const constraint *constraint, double time) {
    const drive *drive = &constraint->drive;
    double age = time - drive->born, coordinate = drive->offset + drive->speed * age;
    if (drive->amplitude != 0 && drive->period > 0)
        coordinate += drive->amplitude * cairn_sin(2 * PI * age / drive->period);
    if (drive->curve.count)
        coordinate += curve_value(drive, age);
    if (drive->function) {
        const registered_function *found = registry_find(dynamics, drive->function);
        if (!found || !found->motion)
            return constraint->coordinate;
        coordinate += found->motion(found->context, age);
    }
    return fabs(coordinate) <= FARTHEST_POSITION ? coordinate : constraint->coordinate;
}

static double now(const dynamics *dynamics) {
    return model_time_at(dynamics->model, dynamics->model->step);
}

double dynamics_drive_coordinate(const cairn_world *world, const constraint *constraint) {
    return coordinate_at(world->dynamics, constraint, now(world->dynamics));
}

#define FOR_EACH_DRIVEN(name, body)                               \
    for (segment * (name) = (body)->compound->segments.items + 1; \
         (name) < (body)->compound->segments.items + (body)->compound->segments.count; (name)++)

static float limited_rate(double rate) {
    return clamp((float)rate, -FASTEST_SPEED, FASTEST_SPEED);
}

void drives_start(const dynamics *dynamics, body *body) {
    FOR_EACH_DRIVEN(each, body) {
        const constraint *constraint = constraint_at(dynamics, each->constraint);
        double later = coordinate_at(dynamics, constraint, now(dynamics) + INSTANT);
        double present = coordinate_at(dynamics, constraint, now(dynamics));
        each->rate = limited_rate((later - present) / INSTANT);
        if (each->rate * (float)each->blocked > 0)
            each->rate = 0;
    }
}

bool drives_are_running(const dynamics *dynamics, const body *body) {
    if (!body_has_drives(body))
        return false;
    FOR_EACH_DRIVEN(each, body) {
        const drive *drive = &constraint_at(dynamics, each->constraint)->drive;
        bool curves = drive->curve.count &&
                      (drive->repeat || now(dynamics) - drive->born <
                                            drive->curve.items[drive->curve.count - 1].time);
        if (drive->speed != 0 || drive->amplitude != 0 || drive->function || curves)
            return true;
    }
    return false;
}

static void rearrange(dynamics *dynamics, body *body) {
    vec3 momentum = body_angular_momentum(body);
    compound_arrange(dynamics, body);
    if (body_is_dynamic(body))
        body_set_angular_momentum(body, momentum);
}

static void tell_of_stall(dynamics *dynamics, uint32_t slot) {
    const constraint *stalled = constraint_at(dynamics, slot);
    cairn_constraint_state state = {0};
    dynamics_read_constraint(dynamics->world, slot, &state);
    *ARRAY_ADD(dynamics->heap, dynamics->events) =
        (cairn_event){.type = CAIRN_EVENT_STALL,
                      .a = stalled->id,
                      .point = {state.at_a[0], state.at_a[1], state.at_a[2]}};
    if (dynamics->model->step >= dynamics->stalls_quiet_until)
        host_log(dynamics->heap->host, CAIRN_LOG_WARNING,
                 "step %" PRIu64 ": constraint %" PRIu64 "%s%s%s is jammed, and has stalled",
                 dynamics->model->step, stalled->id, stalled->name ? " (" : "",
                 stalled->name ? stalled->name : "", stalled->name ? ")" : "");
    dynamics->stalls_quiet_until = dynamics->model->step + (uint64_t)dynamics->model->settings.rate;
}

void drives_begin_step(dynamics *dynamics, body *body) {
    double end = model_time_at(dynamics->model, dynamics->model->step + 1);
    FOR_EACH_DRIVEN(each, body) {
        double goal = coordinate_at(dynamics, constraint_at(dynamics, each->constraint), end);
        each->rate = limited_rate((goal - each->coordinate) * dynamics->model->settings.rate);
        bool stalls = each->rate * (float)each->blocked > 0;
        if (stalls && !each->is_stalled)
            tell_of_stall(dynamics, each->constraint);
        each->is_stalled = stalls;
        each->rate = stalls ? 0 : each->rate;
    }
    rearrange(dynamics, body);
    body->compound->paid_momentum = quat_rotate(body->rotation, body->compound->inner_momentum);
}

void drives_end_step(dynamics *dynamics, body *body) {
    vec3 owed = vec3_sub(body->compound->paid_momentum,
                         quat_rotate(body->rotation, body->compound->inner_momentum));
    body->spin =
        vec3_add(body->spin, symmetric3_apply(body_inverse_inertia(body, body->rotation), owed));
    FOR_EACH_DRIVEN(each, body) {
        constraint *constraint = constraint_at(dynamics, each->constraint);
        if (each->is_stalled) { /* it loses the travel, as a stepper motor does */
            double lost = each->coordinate - coordinate_at(dynamics, constraint, now(dynamics));
            constraint->drive.offset +=
                lost + clamp(each->retreat, -fabsf((float)lost), fabsf((float)lost));
        }
        each->coordinate = constraint->coordinate =
            coordinate_at(dynamics, constraint, now(dynamics));
    }
    drives_start(dynamics, body);
    rearrange(dynamics, body);
}
