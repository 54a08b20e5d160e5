#include "runner/loads.h"

#include "runner/context.h"

#include <formats/list.h>
#include <formats/plugin.h>
#include <formats/shared.h>
#include <math.h>

/* Simulated seconds in which a peak fades to half. The scale then holds still through a swing, and
 * yet recovers from a blow. */
static const double PEAK_HALF_LIFE = 1.5;
/* N or N·m: less than this is the solver's noise, which is not worth a scale of its own. */
static const double LEAST_TOP = 1e-3;
/* A script or a key may change the world at every step. Strengths are read again this seldom. */
enum { STEPS_BETWEEN_READINGS = 60 };

/* Zero is for a joint that never breaks that way. */
typedef struct strength {
    cairn_id joint;
    double force, torque;
} strength;

static void read_strengths(simulation_context *sim, const snapshot *next) {
    load_gauge *gauge = &sim->loads;
    uint64_t edits = context_run(sim).revision;
    bool is_current = edits == gauge->edits &&
                      LIST_COUNT(&gauge->strengths, strength) == next->constraint_count &&
                      (next->world.revision == gauge->world_revision ||
                       next->world.step - gauge->read_at_step < STEPS_BETWEEN_READINGS);
    if (is_current)
        return;
    buffer_clear(&gauge->strengths);
    FOR_EACH_OF (joint, next->constraints, next->constraint_count) {
        arena memory = {0};
        const cairn_value *text = context_inspect(sim, &memory, (item){ITEM_CONSTRAINT, joint->id});
        strength limits = {joint->id, value_number(value_get(text, "break_force")),
                           value_number(value_get(text, "break_torque"))};
        LIST_ADD(&gauge->strengths, limits);
        arena_release(&memory);
    }
    gauge->edits = edits;
    gauge->world_revision = next->world.revision;
    gauge->read_at_step = next->world.step;
}

static float torque_of(const cairn_simulation_view *view, cairn_id joint) {
    cairn_constraint_detail detail = {.size = sizeof detail};
    return OFFERS(cairn_physics, view->physics, read_constraint_detail) &&
                   view->physics->read_constraint_detail(view->world, joint, &detail)
               ? detail.torque
               : NO_LOAD;
}

static float share_of_strength(const simulation_context *sim, const cairn_constraint_state *joint) {
    const byte_buffer *known = &sim->loads.strengths;
    const strength *limits =
        find_id(known->data, LIST_COUNT(known, strength), sizeof *limits, joint->id);
    double share = NO_LOAD;
    if (limits && limits->force > 0)
        share = joint->force / limits->force;
    if (limits && limits->torque > 0)
        share = fmax(share, torque_of(sim->view, joint->id) / limits->torque);
    return share < 0 ? NO_LOAD : (float)fmin(share, 1);
}

/* These two are rules, through which no force passes. */
static bool bears_load(const cairn_constraint_state *joint) {
    return !(joint->flags & CAIRN_CONSTRAINT_BROKEN) && strcmp(joint->type, "attach") != 0 &&
           strcmp(joint->type, "no_collide") != 0;
}

static float load_of(const simulation_context *sim, const cairn_constraint_state *joint) {
    load_measure measure = sim->loads.measure;
    float load = !bears_load(joint)       ? NO_LOAD
                 : measure == LOAD_FORCE  ? joint->force
                 : measure == LOAD_TORQUE ? torque_of(sim->view, joint->id)
                                          : share_of_strength(sim, joint);
    return isfinite(load) ? load : NO_LOAD;
}

/* The least of 1, 2 and 5 times a power of ten that is no less. */
static double round_up(double value) {
    double power = pow(10, floor(log10(value))), leading = value / power;
    return power * (leading <= 1 ? 1 : leading <= 2 ? 2 : leading <= 5 ? 5 : 10);
}

static double choose_top(load_gauge *gauge, double greatest, double time) {
    double kept = time >= gauge->peak_time ? exp2((gauge->peak_time - time) / PEAK_HALF_LIFE) : 0;
    gauge->peak = fmax(greatest, kept * gauge->peak);
    gauge->peak_time = time;
    if (gauge->measure == LOAD_STRENGTH)
        return greatest >= 0;
    return gauge->peak > LEAST_TOP ? round_up(gauge->peak) : 0;
}

const joint_loads *loads_capture(simulation_context *sim, const snapshot *next) {
    load_gauge *gauge = &sim->loads;
    joint_loads *made =
        gauge->measure && next->constraints
            ? shared_create(sizeof *made + next->constraint_count * sizeof *made->values, NULL)
            : NULL;
    if (!made)
        return NULL;
    if (gauge->measure == LOAD_STRENGTH)
        read_strengths(sim, next);
    double greatest = NO_LOAD;
    for (size_t index = 0; index < next->constraint_count; index++) {
        made->values[index] = load_of(sim, &next->constraints[index]);
        greatest = fmax(greatest, made->values[index]);
    }
    made->measure = gauge->measure;
    made->top = choose_top(gauge, greatest, next->world.time);
    return made;
}
