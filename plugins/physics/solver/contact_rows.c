/* A contact's rows: one for each point, and friction against sliding, twisting and rolling. They
 * are the equations of lanes/contacts.c. */
#include "contacts/contacts.h"
#include "solver/system.h"

enum { SLIDE_SLOT = MANIFOLD_POINTS, TWIST_SLOT = SLIDE_SLOT + 2, ROLL_SLOT };

static const contact_drive no_drive;

typedef struct tangents {
    vec3 of[2];
} tangents;

static inline tangents tangents_of(const contact *contact) {
    vec3 first = vec3_perpendicular(contact->normal);
    return (tangents){{first, vec3_cross(contact->normal, first)}};
}

static const contact_drive *drive_of(const solve *solve, const solver_constraint *source) {
    const contact *contact = source->item;
    return contact->driven ? pair_drive(pair_at(solve->dynamics, source->slot), contact)
                           : &no_drive;
}

void contact_warm_start(system_constraint *constraint, double time) {
    const contact *contact = constraint->source.item;
    tangents along = tangents_of(contact);
    const float forces[MOST_CONSTRAINT_ROWS] = {contact->force[0],
                                                contact->force[1],
                                                contact->force[2],
                                                contact->force[3],
                                                vec3_dot(contact->friction_force, along.of[0]),
                                                vec3_dot(contact->friction_force, along.of[1]),
                                                contact->twist_torque,
                                                contact->rolling_torque.x,
                                                contact->rolling_torque.y,
                                                contact->rolling_torque.z};
    for (int slot = 0; slot < MOST_CONSTRAINT_ROWS; slot++)
        constraint->impulses[slot] = forces[slot] * time;
}

/* To first order in the two bodies' turns, which is exact for what rolls. */
static float separation_at(const solve *solve, const solver_constraint *source, uint32_t point,
                           float time) {
    const contact *contact = source->item;
    const motion_row *a = &solve->motions[source->a], *b = &solve->motions[source->b];
    vec3 on_b = contact_anchor(contact, point), on_a = vec3_add(on_b, contact->offset);
    vec3 turned =
        vec3_sub(vec3_cross(quat_vector(b->turn), on_b), vec3_cross(quat_vector(a->turn), on_a));
    return contact->separation[point] + drive_of(solve, source)->normal_rate[point] * time +
           vec3_dot(contact->normal, vec3_add_scaled(vec3_sub(b->shift, a->shift), turned, 2));
}

/* With room to spare for gravity: it only saves making the rows. */
bool contact_may_be_hit(const solve *solve, const solver_constraint *source) {
    const contact *contact = source->item;
    const velocity_row *a = &solve->velocities[source->a], *b = &solve->velocities[source->b];
    float time = solve->substep_time, slowest = slowest_hit(solve->dynamics, contact->restitution);
    float spare = solve->dynamics->fall_in_step + 2 * TOUCHING_GAP;
    for (uint32_t point = 0; point < contact->count; point++) {
        vec3 on_b = contact_anchor(contact, point), on_a = vec3_add(on_b, contact->offset);
        float speed =
            vec3_dot(contact->normal, vec3_sub(twist_at((twist){a->velocity, a->spin}, on_a),
                                               twist_at((twist){b->velocity, b->spin}, on_b))) -
            drive_of(solve, source)->normal_rate[point];
        if (speed > slowest &&
            separation_at(solve, source, point, solve_time(solve)) < speed * time + spare)
            return true;
    }
    return false;
}

static double set_term(const system_body *body, freedoms *term, dvec3 linear, dvec3 angular) {
    angular = body->inverse_moments.x > 0 ? angular : (dvec3){0, 0, 0};
    *term = freedoms_of(linear, angular);
    if (body->locks) {
        freedoms_drop(term, body->locks);
        linear = linear_part(term);
    }
    return body->inverse_mass * dvec3_dot(linear, linear) +
           dvec3_dot(angular, dsymmetric3_apply(body->inverse_inertia, angular));
}

/* A push along `direction` at an anchor on b, and a torque about `axis`. b is the constraint's last
 * body, and its only one if a is immovable. */
static inline system_row *add_row(row_system *system, system_constraint *constraint, uint32_t slot,
                                  vec3 direction, vec3 anchor, vec3 axis) {
    const contact *contact = constraint->source.item;
    system_row *row = constraint_add_row(system, constraint, slot);
    dvec3 push = vec3_widen(direction);
    dvec3 turn = dvec3_add(dvec3_cross(vec3_widen(anchor), push), vec3_widen(axis));
    uint32_t last = constraint->body_count - 1;
    row->response =
        set_term(constraint_body(system, constraint, last), &row->jacobian[last], push, turn);
    if (last)
        row->response +=
            set_term(constraint_body(system, constraint, 0), row->jacobian, dvec3_negate(push),
                     dvec3_negate(dvec3_add(turn, dvec3_cross(vec3_widen(contact->offset), push))));
    row->force = direction;
    return row;
}

/* A point that is apart may close its gap in a substep. Overlap is left to projection. */
static void add_point(row_system *system, system_constraint *constraint, uint32_t point) {
    const solve *solve = system->solve;
    const contact *contact = constraint->source.item;
    vec3 anchor = contact_anchor(contact, point);
    system_row *row = add_row(system, constraint, point, contact->normal, anchor, vec3_all(0));
    row->imposed = drive_of(solve, &constraint->source)->normal_rate[point];
    row->position = separation_at(solve, &constraint->source, point, solve_time(solve));
    row->low = 0;
    row->slowest = -dmaximum(row->position, 0) * solve->substep_rate;
    row->fastest = row->most = UNLIMITED;
    row->friction = vec3_length(vec3_sub(anchor, contact->centre));
    row->restitution = contact->restitution;
    constraint->point_count++;
}

/* One response serves all of a friction's rows, so that it acts exactly against the slip. */
static void join_friction(system_constraint *constraint, uint32_t width, float coefficient) {
    system_row *first = constraint->rows + constraint->row_count - width;
    double greatest = 0, sum = 0;
    FOR_EACH_OF (row, first, width) {
        greatest = dmaximum(greatest, row->response);
        sum += row->response;
    }
    first->response = width > 2 ? sum : greatest;
    first->width = (uint8_t)width;
    first->friction = coefficient;
}

static void add_friction(row_system *system, system_constraint *constraint) {
    const solve *solve = system->solve;
    const contact *contact = constraint->source.item;
    const contact_drive *drive = drive_of(solve, &constraint->source);
    tangents along = tangents_of(contact);
    float time = solve_time(solve) + 0.5f * solve->substep_time;
    vec3 mean = vec3_add_scaled(drive->slide_acceleration, drive->slide_jerk, 0.5f * time);
    vec3 slide = vec3_add_scaled(drive->slide_velocity, mean, time);
    for (uint32_t i = 0; i < 2; i++)
        add_row(system, constraint, SLIDE_SLOT + i, along.of[i], contact->centre, vec3_all(0))
            ->imposed = vec3_dot(slide, along.of[i]);
    join_friction(constraint, 2, contact->friction);
    if (contact->count == 1)
        return;
    add_row(system, constraint, TWIST_SLOT, vec3_all(0), vec3_all(0), contact->normal)->imposed =
        drive->twist_rate;
    join_friction(constraint, 1, contact->friction);
}

static void add_rolling(row_system *system, system_constraint *constraint) {
    const contact *contact = constraint->source.item;
    for (uint32_t i = 0; i < 3; i++)
        add_row(system, constraint, ROLL_SLOT + i, vec3_all(0), vec3_all(0),
                (vec3){i == 0, i == 1, i == 2});
    join_friction(constraint, 3, contact->rolling_resistance);
}

void contact_measure(row_system *system, system_constraint *constraint) {
    const contact *contact = constraint->source.item;
    for (uint32_t point = 0; point < contact->count; point++)
        add_point(system, constraint, point);
    if (contact->friction > 0)
        add_friction(system, constraint);
    if (contact->rolling_resistance > 0)
        add_rolling(system, constraint);
    constraint->levers[0] = vec3_widen(vec3_add(contact->centre, contact->offset));
    constraint->levers[constraint->body_count - 1] = vec3_widen(contact->centre);
}

void contact_report(const solver_constraint *source, dvec3 impulse, float approach,
                    worker *worker) {
    contact *contact = source->item;
    float pressing = usable(dvec3_dot(impulse, vec3_widen(contact->normal)));
    contact->impulse += pressing;
    if (pressing > 0 && approach > SLOWEST_HIT)
        contact->approach = maximum(contact->approach, approach);
    if (contact->approach > 0 || contact->reported != contact_touches(contact))
        *ARRAY_ADD(&worker->heap, worker->noticed_pairs) = source->slot;
}

void contact_keep(const row_system *system, const system_constraint *constraint, worker *worker) {
    const solve *solve = system->solve;
    contact *contact = constraint->source.item;
    float forces[MOST_CONSTRAINT_ROWS] = {0};
    FOR_EACH_ROW(row, constraint) {
        forces[row->slot] = usable(constraint->impulses[row->slot] * solve->substep_rate);
    }
    for (uint32_t point = 0; point < contact->count; point++) {
        float separation = separation_at(solve, &constraint->source, point, solve->slice.duration);
        contact->separation[point] = fabsf(separation) < NO_POINT ? separation : NO_POINT;
        contact->force[point] = forces[point];
    }
    tangents along = tangents_of(contact);
    contact->friction_force = vec3_add_scaled(vec3_scale(along.of[0], forces[SLIDE_SLOT]),
                                              along.of[1], forces[SLIDE_SLOT + 1]);
    contact->twist_torque = forces[TWIST_SLOT];
    contact->rolling_torque =
        (vec3){forces[ROLL_SLOT], forces[ROLL_SLOT + 1], forces[ROLL_SLOT + 2]};
    contact_report(&constraint->source, constraint->linear, constraint->approach, worker);
    float thinner = minimum(solve->inertias[constraint->source.a].inner_radius,
                            solve->inertias[constraint->source.b].inner_radius);
    if (-contact_gap(contact) > thinner * SLIGHT_OVERLAP + TOUCHING_GAP)
        atomic_store_explicit(&system->island->overlaps, true, memory_order_relaxed);
}
