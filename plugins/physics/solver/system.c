/* Builds a system, and moves its bodies to and from the solve. */
#include "solver/system.h"

#include "joints/joints.h"

/* The budget of one factorisation, in products of blocks, of which each takes about 0.1 µs. Joints
 * bring their own, so a machine of any size is within it unless it is meshed like cloth. Contacts
 * take from it, since each may cost iterations, and a heap would otherwise never be cheap. */
enum { FACTOR_BUDGET = 4096, JOINT_ALLOWANCE = 8, CONTACT_CHARGE = 4 };

static int64_t budget_for(uint32_t contacts, uint32_t joints) {
    return FACTOR_BUDGET + (int64_t)JOINT_ALLOWANCE * joints - (int64_t)CONTACT_CHARGE * contacts;
}

bool system_may_be_ordered(uint32_t contacts, uint32_t joints) {
    return budget_for(contacts, joints) > 0;
}

static void measure_island(row_system *system) {
    system->mass = system->island->mass;
    system->span_square = TOUCHING_GAP * TOUCHING_GAP;
    for (uint32_t index = 1; index <= system->island->bodies.count; index++) {
        const body *body = system_source_body(system, index);
        dvec3 way = dvec3_sub(body->position, system_source_body(system, 1)->position);
        double radius = body->outer_radius;
        system->span_square = dmaximum(system->span_square, dvec3_dot(way, way) + radius * radius);
    }
}

void system_empty(row_system *system, solve *solve, island *island, heap *heap) {
    system->solve = solve;
    system->island = island;
    system->bodies_before = island->bodies.first - solve->group->bodies.first;
    system->heap = heap;
    system->constraints.count = system->edges.count = system->jacobian_room = 0;
    system->work = 0;
    system->budget = UINT64_MAX;
    measure_island(system);
    ARRAY_RESIZE(heap, system->bodies, (size_t)island->bodies.count + 1);
    ARRAY_RESIZE(heap, system->direction, system->bodies.count);
}

static void add_body(system_constraint *constraint, uint32_t body) {
    for (uint32_t i = 0; i < constraint->body_count; i++)
        if (constraint->bodies[i] == body)
            return;
    if (body)
        constraint->bodies[constraint->body_count++] = body;
}

system_constraint *system_add(row_system *system, constraint_class type,
                              const solver_constraint *source) {
    const solve *solve = system->solve;
    system_constraint *constraint = ARRAY_ADD(system->heap, system->constraints);
    *constraint =
        (system_constraint){.source = *source, .type = type, .first_edge = system->edges.count};
    if (type == JOINTS && joint_traits_of(source->kind).couples) {
        uint32_t bodies[MOST_JOINT_BODIES];
        for (uint32_t i = 0, count = joint_bodies(solve->dynamics, source->slot, bodies); i < count;
             i++)
            add_body(constraint, system_index(system, bodies[i]));
    } else {
        add_body(constraint, source->a ? source->a - system->bodies_before : 0);
        add_body(constraint, source->b ? source->b - system->bodies_before : 0);
    }
    assert(constraint->body_count > 0);
    system->jacobian_room += constraint->body_count * MOST_CONSTRAINT_ROWS;
    for (uint32_t i = 1; i < constraint->body_count; i++)
        for (uint32_t j = 0; j < i; j++)
            *ARRAY_ADD(system->heap, system->edges) =
                (edge){constraint->bodies[i], constraint->bodies[j]};
    return constraint;
}

bool system_order(row_system *system) {
    uint32_t contacts = 0;
    FOR_EACH (constraint, system->constraints) {
        contacts += constraint->type == CONTACTS;
    }
    int64_t budget = budget_for(contacts, system->constraints.count - contacts);
    return budget > 0 && sparse_order(&system->matrix, system->heap, system->bodies.count - 1,
                                      &system->edges, (uint32_t)budget);
}

/* Constraints point into the rows, so there is room for them all from the start. */
void system_drop_rows(row_system *system) {
    system->rows.count = system->jacobians.count = 0;
    ARRAY_RESERVE(system->heap, system->rows,
                  (size_t)system->constraints.count * MOST_CONSTRAINT_ROWS);
    ARRAY_RESERVE(system->heap, system->jacobians, system->jacobian_room);
}

void system_load_velocity(row_system *system, uint32_t index) {
    const velocity_row *moving = &system->solve->velocities[system_solve_index(system, index)];
    system_body *body = &system->bodies.items[index];
    body->velocity = body->free =
        freedoms_of(vec3_widen(moving->velocity), vec3_widen(moving->spin));
}

void system_load_body(row_system *system, uint32_t index) {
    const body *source = system_source_body(system, index);
    const motion_row *motion = &system->solve->motions[system_solve_index(system, index)];
    system_body *body = &system->bodies.items[index];
    system_load_velocity(system, index);
    body->now.shift = vec3_widen(motion->shift);
    body->now.rotation =
        dquat_normalize(dquat_multiply(quat_widen(motion->turn), quat_widen(source->rotation)));
    body->axes = dquat_normalize(dquat_multiply(body->now.rotation, quat_widen(source->principal)));
    body->inverse_moments = vec3_widen(source->inverse_inertia);
    body->lent_moments = body->lent_momentum = (dvec3){0, 0, 0};
    body->inverse_mass = source->inverse_mass;
    body->inverse_inertia = dsymmetric3_from_principal(body->axes, body->inverse_moments);
    body->locks = source->locks;
    if (body->locks & ANGULAR_AXES)
        body->inverse_inertia = locked_inverse_inertia(body->inverse_inertia, body->locks);
}

void system_store_velocity(const row_system *system, uint32_t index) {
    const freedoms *velocity = &system->bodies.items[index].velocity;
    velocity_row *moving = &system->solve->velocities[system_solve_index(system, index)];
    moving->velocity = dvec3_narrow(linear_part(velocity));
    moving->spin = dvec3_narrow(angular_part(velocity));
}

void system_displace(const row_system *system, uint32_t index, const freedoms *by, double time) {
    motion_row *motion = &system->solve->motions[system_solve_index(system, index)];
    vec3 half = dvec3_narrow(dvec3_scale(angular_part(by), 0.5 * time));
    motion->shift = vec3_add(motion->shift, dvec3_narrow(dvec3_scale(linear_part(by), time)));
    motion->turn = quat_normalize(quat_multiply((quat){half.x, half.y, half.z, 1}, motion->turn));
}

system_row *constraint_add_empty_row(row_system *system, system_constraint *constraint,
                                     uint32_t slot) {
    system_row *row = constraint_add_row(system, constraint, slot);
    FOR_EACH_OF (term, row->jacobian, constraint->body_count) {
        *term = (freedoms){{0}};
    }
    return row;
}

double row_response(const row_system *system, const system_constraint *constraint,
                    const system_row *row) {
    double response = 0;
    for (uint32_t i = 0; i < constraint->body_count; i++) {
        freedoms change = body_response(constraint_body(system, constraint, i), &row->jacobian[i]);
        response += freedoms_dot(&row->jacobian[i], &change);
    }
    return response;
}

double constraint_bound_friction(system_constraint *constraint, double share) {
    double load = 0, leverage = 0, worst = 0;
    FOR_EACH_OF (point, constraint->rows, constraint->point_count) {
        load += point->impulse;
        leverage += point->impulse * point->friction;
    }
    FOR_EACH_RULE(row, constraint) {
        if (!row->width)
            continue;
        double bound = row->friction * dmaximum(row->width == 1 ? leverage : load, 0), square = 0;
        FOR_EACH_OF (each, row, row->width) {
            square += each->impulse * each->impulse;
        }
        /* Friction that sticks is only changed by a bound below what it needs. */
        double used = sqrt(square);
        double change = used >= (1 - share) * row->most ? fabs(bound - used) : used - bound;
        if (change > share * bound)
            worst = dmaximum(worst, change * row->response);
        row->most = bound;
    }
    return worst;
}

void constraint_tally(system_constraint *constraint) {
    FOR_EACH_ROW(row, constraint) {
        constraint->linear =
            dvec3_add_scaled(constraint->linear, vec3_widen(row->force), row->impulse);
        constraint->angular =
            dvec3_add_scaled(constraint->angular, vec3_widen(row->torque), row->impulse);
    }
}
