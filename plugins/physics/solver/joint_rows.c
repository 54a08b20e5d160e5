/* A joint's rows. They come from the code that the lanes use, compiled for doubles; what is added
 * here is ends that move by prescription, and joints that couple other joints. */
#define LANES_PRECISE
#include "lanes/joint_rows.h"
#include "joints/joints.h"
#include "solver/system.h"

#include <cairn/exact_math.h>

enum { FIRST_SWAY_SLOT = JOINT_ROWS };

/* Radians a substep, which only an island past its budget reaches. A body that spins faster turns
 * by less than it should, and a motor that followed its angle would race to make that up. */
#define TRUEST_TURN 0.5

/* An end of a joint at some instant, in world axes. */
typedef struct placed_end {
    uint32_t index; /* in the system; zero if the solver cannot move it */
    dvec3 centre;   /* its body's, as the slice began */
    dvec3 shift, anchor;
    dquat frame;
    freedoms imposed; /* the motion of its body or segment that the solver cannot change */
    dvec3 spin;       /* all of it */
    wide_mass mass;
} placed_end;

typedef struct measured {
    placed_end a, b;
    turn_counter turns;
    wide_settings settings;
    joint_view view;
} measured;

static dquat turn_about(dvec3 axis, double angle) {
    dvec3 half = dvec3_scale(axis, cairn_sin(angle / 2) / (dvec3_length(axis) + TINY));
    return (dquat){half.x, half.y, half.z, cairn_cos(angle / 2)};
}

/* Takes an end from the frame of rest to where the drives have carried it. */
static void carry(const compound *compound, uint32_t index, double time, placed_end *end) {
    for (const segment *each; index != 0; index = each->parent) {
        each = &compound->segments.items[index];
        double travel = each->coordinate - each->rest_coordinate + each->rate * time;
        dvec3 axis = vec3_widen(each->axis), pivot = vec3_widen(each->pivot);
        if (each->slides) {
            end->anchor = dvec3_add_scaled(end->anchor, axis, travel);
            continue;
        }
        dquat turn = turn_about(axis, travel);
        end->anchor = dvec3_add(pivot, dquat_rotate(turn, dvec3_sub(end->anchor, pivot)));
        end->frame = dquat_multiply(turn, end->frame);
    }
    end->anchor =
        dvec3_sub(end->anchor, dvec3_add_scaled(vec3_widen(compound->centre),
                                                vec3_widen(compound->centre_velocity), time));
}

/* Returns the body's rotation. `time` is since the step began. */
static dquat place_body(const row_system *system, uint32_t slot, bool is_captive, bool ahead,
                        double time, placed_end *placed) {
    const body *body = body_at(system->solve->dynamics, slot);
    placed->centre = body->position;
    if (!body_is_dynamic(body) || is_captive) {
        dvec3 spin = vec3_widen(body->spin);
        placed->shift = dvec3_scale(vec3_widen(body->velocity), time);
        placed->imposed = freedoms_of(vec3_widen(body->velocity), spin);
        return dquat_multiply(turn_about(spin, dvec3_length(spin) * time),
                              dquat_normalize(quat_widen(body->rotation)));
    }
    placed->index = system_index(system, slot);
    const system_body *own = &system->bodies.items[placed->index];
    placed->shift = ahead ? own->ahead.shift : own->now.shift;
    placed->spin = angular_part(&own->velocity);
    placed->mass = (wide_mass){own->inverse_inertia, own->inverse_mass, 0};
    return ahead ? own->ahead.rotation : own->now.rotation;
}

static void place_end(const row_system *system, const joint *joint, const joint_end *end,
                      uint32_t part, bool ahead, double time, placed_end *placed) {
    const dynamics *dynamics = system->solve->dynamics;
    const dvec3 zero = {0, 0, 0};
    placed->index = 0;
    placed->centre = joint->ground;
    placed->shift = placed->spin = zero;
    placed->anchor = vec3_widen(end->anchor);
    placed->frame = dquat_normalize(quat_widen(end->frame));
    placed->imposed = freedoms_of(zero, zero);
    placed->mass = (wide_mass){{0, 0, 0, 0, 0, 0}, 0, 0};
    if (end->body == NONE)
        return;
    const body *body = body_at(dynamics, end->body);
    dquat rotation = place_body(system, end->body, joint->is_captive, ahead, time, placed);
    if (body_has_drives(body)) {
        uint32_t member = membership_of(dynamics, part).member;
        twist inner = body_inner_twist(body, member);
        freedoms driven = freedoms_of(dquat_rotate(rotation, vec3_widen(inner.velocity)),
                                      dquat_rotate(rotation, vec3_widen(inner.spin)));
        freedoms_add_scaled(&placed->imposed, &driven, 1);
        carry(body->compound, body->compound->members.items[member].segment, time, placed);
    }
    placed->spin = dvec3_add(placed->spin, angular_part(&placed->imposed));
    placed->anchor = dquat_rotate(rotation, placed->anchor);
    placed->frame = dquat_multiply(rotation, placed->frame);
}

/* The angle is looked for near where its present rate would have taken it. */
static turn_counter expect_turns(const measured *joint, double coordinate, double time) {
    dvec3 axis = dquat_rotate(joint->a.frame, (dvec3){1, 0, 0});
    double travel = dvec3_dot(axis, dvec3_sub(joint->b.spin, joint->a.spin)) * time;
    return (turn_counter){coordinate, travel, within_a_turn(coordinate) + travel};
}

static void widen_settings(const joint *joint, wide_settings *settings) {
    enum { COUNT = sizeof joint->settings / sizeof(float) };
    float narrow[COUNT];
    double widened[COUNT];
    memcpy(narrow, &joint->settings, sizeof narrow);
    for (int i = 0; i < COUNT; i++)
        widened[i] = narrow[i];
    memcpy(settings, widened, sizeof widened);
}

/* A pin's rows follow the joint's own. They act on both bodies at one point, so that a pin that is
 * open is no lever. */
static void measure(const row_system *system, uint32_t slot, bool ahead, measured *out) {
    const solve *solve = system->solve;
    const joint *joint = joint_at(solve->dynamics, slot);
    const constraint *constraint = constraint_at(solve->dynamics, slot);
    joint_traits traits = joint_traits_of(joint->kind);
    double in_slice = (double)(solve->substep + ahead) * solve->substep_time;
    double in_step = solve->slice.start + in_slice;
    place_end(system, joint, &joint->a, constraint->a, ahead, in_step, &out->a);
    place_end(system, joint, &joint->b, constraint->b, ahead, in_step, &out->b);
    out->turns = traits.counts_turns ? expect_turns(out, constraint->coordinate, in_slice)
                                     : (turn_counter){0, 0, 0};
    if (traits.has_rows)
        widen_settings(joint, &out->settings);

    joint_view *view = &out->view;
    view->pass = joint_pass_of(solve, false);
    view->pass.elapsed = (float)in_step;
    view->pass.softness = (softness){0, 0};
    view->pass.iterates = false;
    view->pass.wants_only_positions = ahead;
    view->anchor_a = out->a.anchor;
    view->anchor_b = out->b.anchor;
    view->gap = dvec3_add(
        dvec3_add(dvec3_sub(out->b.centre, out->a.centre), dvec3_sub(out->b.anchor, out->a.anchor)),
        dvec3_sub(out->b.shift, out->a.shift));
    view->frame_a = out->a.frame;
    view->frame_b = out->b.frame;
    view->mass_a = &out->a.mass;
    view->mass_b = &out->b.mass;
    view->springs_a =
        traits.is_sprung ? solve_springs(solve, system_solve_index(system, out->a.index)) : 0;
    view->springs_b =
        traits.is_sprung ? solve_springs(solve, system_solve_index(system, out->b.index)) : 0;
    view->settings = &out->settings;
    view->impulses = NULL;
    view->turns = &out->turns;
    view->count = 0;
    view->place = dvec3_add(out->a.centre, dvec3_add(out->a.shift, out->a.anchor));
    if (traits.measure_exactly)
        traits.measure_exactly(view, constraint);
    else if (traits.has_rows)
        joint_measures_precise[joint->kind](view);
    if (!traits.pinned)
        return;
    UNROLL for (int i = 0; i < 3; i++) {
        dvec3 axis = {i == 0, i == 1, i == 2};
        joint_row *row = ahead ? &view->rows[view->count++] : along(view, axis);
        follow(row, dvec3_dot(view->gap, axis), 0, 0);
        row->slowest = row->fastest = 0;
    }
}

static uint32_t slot_of(const system_constraint *constraint, const joint_view *view, uint32_t row) {
    uint32_t left = view->count - row;
    return joint_traits_of(constraint->source.kind).pinned && left <= 3 ? JOINT_ROWS - left : row;
}

/* Adds to the Jacobian of a row. Body 0 is passed over. */
static inline void row_add_term(const row_system *system, const system_constraint *constraint,
                                system_row *row, uint32_t body, dvec3 linear, dvec3 angular) {
    for (uint32_t i = 0; i < constraint->body_count; i++) {
        if (constraint->bodies[i] != body)
            continue;
        bool turns = constraint_body(system, constraint, i)->inverse_moments.x > 0;
        freedoms term = freedoms_of(linear, turns ? angular : (dvec3){0, 0, 0});
        freedoms_drop(&term, constraint_body(system, constraint, i)->locks);
        freedoms_add_scaled(&row->jacobian[i], &term, 1);
    }
}

static inline void add_terms(const row_system *system, const system_constraint *constraint,
                             system_row *row, const measured *joint, const joint_row *from,
                             double scale) {
    freedoms on_a =
        freedoms_of(dvec3_scale(from->linear_a, -scale), dvec3_scale(from->angular_a, -scale));
    freedoms on_b =
        freedoms_of(dvec3_scale(from->linear, scale), dvec3_scale(from->angular_b, scale));
    row_add_term(system, constraint, row, joint->a.index, linear_part(&on_a), angular_part(&on_a));
    row_add_term(system, constraint, row, joint->b.index, linear_part(&on_b), angular_part(&on_b));
    row->imposed += freedoms_dot(&on_a, &joint->a.imposed) + freedoms_dot(&on_b, &joint->b.imposed);
}

/* A measure function knows nothing of axis locks, nor that both ends may be on one body. */
static double response_of(const row_system *system, const system_constraint *constraint,
                          const system_row *row, const joint_row *from) {
    bool has_locks = false;
    for (uint32_t i = 0; i < constraint->body_count; i++)
        has_locks |= constraint_body(system, constraint, i)->locks != 0;
    return has_locks || (constraint->source.a && constraint->source.a == constraint->source.b)
               ? row_response(system, constraint, row)
               : from->response;
}

static system_row *add_rule(row_system *system, system_constraint *constraint, uint32_t slot,
                            const measured *joint, const joint_row *from) {
    system_row *row = constraint_add_empty_row(system, constraint, slot);
    add_terms(system, constraint, row, joint, from, 1);
    row->response = response_of(system, constraint, row, from);
    row->slowest = from->slowest;
    row->fastest = from->fastest;
    row->compliance = from->compliance;
    row->least = from->least;
    row->most = from->most;
    row->position = from->position;
    row->low = from->low;
    row->high = from->high;
    row->bend = dvec3_narrow(from->bend);
    bool drives = from->compliance == 0 && from->slowest == from->fastest;
    row->is_rate = from->is_rate ||
                   (drives && fabs(from->slowest) * system->solve->substep_time > TRUEST_TURN);
    row->force = dvec3_narrow(from->linear);
    row->torque =
        dvec3_narrow(dvec3_sub(from->angular_b, dvec3_cross(joint->b.anchor, from->linear)));
    return row;
}

/* A motor that is off, or a limit that is not there. */
static bool is_inert(const joint_row *row) {
    return (row->least == 0 && row->most == 0) ||
           (row->slowest <= -UNLIMITED && row->fastest >= UNLIMITED);
}

/* Two dampers across a line, idle until its tension calls for them. See tension.c. */
static void add_sway_rows(row_system *system, system_constraint *constraint, measured *joint) {
    joint_view *view = &joint->view;
    dvec3 line = view->rows->linear, across = vec3_widen(vec3_perpendicular(dvec3_narrow(line)));
    across = dvec3_sub_scaled(across, line, dvec3_dot(across, line));
    constraint->length = dmaximum(dvec3_length(view->gap), TOUCHING_GAP);
    for (uint32_t i = 0; i < SWAY_ROWS; i++) {
        joint_row *from = pulling(view, i ? dvec3_cross(line, across) : across, view->anchor_a);
        system_row *row = constraint_add_empty_row(system, constraint, FIRST_SWAY_SLOT + i);
        add_terms(system, constraint, row, joint, from, 1);
        row->response = from->response;
        row->impulse = 0;
    }
}

/* A gear's error. Given a row, it adds the two axles' motions to it: each axle's first row. */
static double gear_error(const row_system *system, const system_constraint *constraint, bool ahead,
                         system_row *row) {
    const dynamics *dynamics = system->solve->dynamics;
    const struct constraint *gear = constraint_at(dynamics, constraint->source.slot);
    double error = -gear->phase;
    for (int side = 0; side < 2; side++) {
        uint32_t slot = side ? gear->b : gear->a;
        double scale = side ? 1 : -gear->ratio;
        if (!joint_is_solved(joint_at(dynamics, slot))) {
            error += scale * constraint_at(dynamics, slot)->coordinate;
            continue;
        }
        measured axle;
        measure(system, slot, ahead, &axle);
        error += scale * axle.view.rows->position;
        if (row)
            add_terms(system, constraint, row, &axle, axle.view.rows, scale);
    }
    return error;
}

static void measure_gear(row_system *system, system_constraint *constraint) {
    system_row *row = constraint_add_empty_row(system, constraint, 0);
    row->position = gear_error(system, constraint, false, row);
    row->response = row_response(system, constraint, row);
    row->low = row->high = 0;
    row->least = -UNLIMITED;
    row->most = UNLIMITED;
    row->is_rate = false;
    row->force = (vec3){1, 0, 0};
}

void joint_measure_rows(row_system *system, system_constraint *constraint) {
    if (constraint->source.kind == JOINT_GEAR) {
        measure_gear(system, constraint);
        return;
    }
    measured now;
    measure(system, constraint->source.slot, false, &now);
    for (uint32_t i = 0; i < now.view.count; i++)
        if (!is_inert(&now.view.rows[i]))
            add_rule(system, constraint, slot_of(constraint, &now.view, i), &now,
                     &now.view.rows[i]);
    if (joint_traits_of(constraint->source.kind).is_line) {
        constraint->rows->restitution = (float)now.settings.restitution;
        add_sway_rows(system, constraint, &now);
    }
    constraint->levers[0] = now.a.anchor;
    if (now.b.index)
        constraint->levers[constraint->body_count - 1] = now.b.anchor;
}

void joint_measure_ahead(const row_system *system, system_constraint *constraint) {
    if (constraint->source.kind == JOINT_GEAR) {
        constraint->rows->ahead = gear_error(system, constraint, true, NULL);
        return;
    }
    measured then;
    measure(system, constraint->source.slot, true, &then);
    constraint->travel = then.turns.travel;
    system_row *row = constraint->rows;
    for (uint32_t i = 0; i < then.view.count && row < constraint->rows + constraint->row_count;
         i++) {
        if (row->slot != slot_of(constraint, &then.view, i))
            continue;
        row->ahead = then.view.rows[i].position;
        row->high = then.view.rows[i].high; /* a winch moves it */
        row++;
    }
}

void joint_warm_start(system_constraint *constraint, double time) {
    const joint *joint = constraint->source.item;
    for (int slot = 0; slot < JOINT_ROWS; slot++)
        constraint->impulses[slot] = joint->forces[slot] * time;
}

void joint_keep(const row_system *system, const system_constraint *constraint) {
    const solve *solve = system->solve;
    joint *joint = constraint->source.item;
    for (int slot = 0; slot < JOINT_ROWS; slot++)
        joint->forces[slot] = usable(constraint->impulses[slot] * solve->substep_rate);
    joint_add_load(solve->dynamics, joint, dvec3_narrow(constraint->linear),
                   dvec3_narrow(constraint->angular));
    if (joint_traits_of(joint->kind).counts_turns)
        constraint_at(solve->dynamics, constraint->source.slot)->coordinate +=
            usable(constraint->travel);
}
