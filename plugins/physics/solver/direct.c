/* Solves each of a group's machines exactly, for the velocities that everything else has left. */
#include "solver/direct.h"

#include "dynamics/workers.h"
#include "forces/forces.h"

enum { MOST_STIFFENINGS = 3 };

/* Every row gives as if this share of the machine's whole mass were all that it moved. Too little
 * to see, but it keeps an over-constrained loop's forces finite. */
#define MACHINE_GIVE 0.01
/* m or rad: a limit this near is guessed to be engaged. */
#define NEARLY_TAUT 1e-3
static void guess_state(direct_row *row, double time, bool relaxing) {
    double last = *row->force * time;
    row->held = relaxing ? last : 0;
    if (row->slowest < row->fastest)
        row->state = last > 0                             ? ROW_AT_SLOWEST
                     : last < 0                           ? ROW_AT_FASTEST
                     : row->fastest * time < NEARLY_TAUT  ? ROW_AT_FASTEST
                     : row->slowest * time > -NEARLY_TAUT ? ROW_AT_SLOWEST
                                                          : ROW_SLACK;
    else
        row->state = row->least == row->most || last <= row->least || last >= row->most
                         ? ROW_CAPPED
                         : ROW_AT_SLOWEST;
    row->change =
        (row->state == ROW_CAPPED ? last > row->least ? row->most : row->least : 0) - row->held;
}

/* Returns how many entries the matrix has. */
static size_t measure_rows(workspace *work, bool relaxing) {
    const machine_joint *order = work->solve->dynamics->machine_joints.items + work->machine->first;
    skyline *matrix = &work->matrix;
    size_t entries = 0;
    for (uint32_t i = 0; i < work->machine->count; i++) {
        direct_joint *joint = &work->joints[i];
        *joint = (direct_joint){.slot = order[i].slot, .first_row = matrix->count};
        machine_measure(work->solve, relaxing, joint, matrix->rows + matrix->count);
        for (; matrix->count < joint->first_row + joint->row_count; matrix->count++) {
            direct_row *row = &matrix->rows[matrix->count];
            row->first = work->joints[order[i].first_neighbour].first_row;
            row->start = entries - row->first;
            entries += matrix->count + 1 - row->first;
            guess_state(row, work->solve->substep_time, relaxing);
        }
    }
    return entries;
}

static void list_bodies(workspace *work) {
    for (int listing = 0; listing < 2; listing++) {
        for (const direct_row *row = work->matrix.rows;
             row < work->matrix.rows + work->matrix.count; row++) {
            for (const row_term *term = row->terms; term < row->terms + row->term_count; term++) {
                if (listing && !work->bodies[term->body].listed)
                    work->body_list[work->body_count++] = term->body;
                work->bodies[term->body].listed = listing;
            }
        }
    }
    for (uint32_t i = 0; i < work->body_count; i++) {
        uint32_t index = work->body_list[i];
        const body *body = solve_body(work->solve, index);
        work->size = maximum(work->size, body->outer_radius);
        quat rotation = quat_multiply(work->solve->motions[index].turn, body->rotation);
        work->bodies[index] = (machine_body){.axes = quat_multiply(rotation, body->principal),
                                             .inverse_moments = body->inverse_inertia,
                                             .inverse_mass = body->inverse_mass};
    }
}

/* The change of a body's twist for a unit impulse in a row. In doubles, because a heavy load shows
 * only in the last digits of its light neighbours' entries. */
static void respond(const workspace *work, const row_term *term, double response[6]) {
    const machine_body *body = &work->bodies[term->body];
    const symmetric3 *m = &body->inverse_inertia;
    double x = term->angular.x, y = term->angular.y, z = term->angular.z;
    response[0] = (double)body->inverse_mass * term->linear.x;
    response[1] = (double)body->inverse_mass * term->linear.y;
    response[2] = (double)body->inverse_mass * term->linear.z;
    response[3] = m->xx * x + m->xy * y + m->xz * z;
    response[4] = m->xy * x + m->yy * y + m->yz * z;
    response[5] = m->xz * x + m->yz * y + m->zz * z;
}

static void fill_matrix(const workspace *work) {
    const direct_row *rows = work->matrix.rows;
    for (uint32_t i = 0; i < work->matrix.count; i++) {
        double *entries = work->matrix.entries + rows[i].start;
        for (uint32_t j = rows[i].first; j <= i; j++)
            entries[j] = 0;
        for (const row_term *term = rows[i].terms; term < rows[i].terms + rows[i].term_count;
             term++) {
            double r[6];
            respond(work, term, r);
            for (uint32_t j = rows[i].first; j <= i; j++)
                for (const row_term *other = rows[j].terms;
                     other < rows[j].terms + rows[j].term_count; other++)
                    if (other->body == term->body)
                        entries[j] += (r[0] * other->linear.x + r[1] * other->linear.y +
                                       r[2] * other->linear.z) +
                                      (r[3] * other->angular.x + r[4] * other->angular.y +
                                       r[5] * other->angular.z);
        }
    }
}

static void record_forces(const workspace *work) {
    for (const direct_row *row = work->matrix.rows; row < work->matrix.rows + work->matrix.count;
         row++) {
        double force = (row->held + row->change) * work->solve->substep_rate;
        *row->force = fabs(force) < UNLIMITED ? (float)force + 0.0f : 0;
    }
}

static void apply_impulses(const workspace *work) {
    for (const direct_row *row = work->matrix.rows; row < work->matrix.rows + work->matrix.count;
         row++) {
        for (const row_term *term = row->terms;
             row->change != 0 && term < row->terms + row->term_count; term++) {
            double response[6];
            respond(work, term, response);
            for (int k = 0; k < 6; k++)
                work->bodies[term->body].change[k] += response[k] * row->change;
        }
    }
    for (uint32_t i = 0; i < work->body_count; i++) {
        const double *change = work->bodies[work->body_list[i]].change;
        velocity_row *row = &work->solve->velocities[work->body_list[i]];
        row->velocity =
            vec3_add(row->velocity, dvec3_narrow((dvec3){change[0], change[1], change[2]}));
        row->spin = vec3_add(row->spin, work->bodies[work->body_list[i]].braking);
        row->spin = vec3_add(row->spin, dvec3_narrow((dvec3){change[3], change[4], change[5]}));
    }
}

/* After a relaxing pass. */
static void report(const workspace *work, worker *worker) {
    const solve *solve = work->solve;
    bool last = solve->substep + 1 == solve->group->substeps;
    for (const direct_joint *each = work->joints; each < work->joints + work->machine->count;
         each++) {
        joint *joint = joint_at(solve->dynamics, each->slot);
        joint->tally = (solve->substep ? joint->tally : 0) + machine_joint_force(work, each);
        if (last)
            joint_record(solve->dynamics, worker, each->slot,
                         minimum(joint->tally / (float)solve->group->substeps, UNLIMITED),
                         isfinite(each->travel) ? each->travel : 0);
    }
    if (last)
        tension_ask_for_substeps(work);
}

static workspace open_workspace(const solve *solve, worker *worker, const machine *machine) {
    size_t bodies = (size_t)solve->group->bodies.count + 1,
           rows = (size_t)machine->count * JOINT_ROWS;
    workspace work = {.solve = solve, .machine = machine};
    work.bodies =
        worker_scratch(worker, &worker->machine_memory,
                       bodies * (sizeof(machine_body) + sizeof(uint32_t)) +
                           rows * sizeof(direct_row) + machine->count * sizeof(direct_joint));
    work.matrix.rows = (direct_row *)(work.bodies + bodies);
    work.joints = (direct_joint *)(work.matrix.rows + rows);
    work.body_list = (uint32_t *)(work.joints + machine->count);
    return work;
}

static void solve_machine(const solve *solve, worker *worker, const machine *machine,
                          bool relaxing) {
    workspace work = open_workspace(solve, worker, machine);
    skyline *matrix = &work.matrix;
    skyline_lay_out(matrix, worker, measure_rows(&work, relaxing));
    list_bodies(&work);

    double give = MACHINE_GIVE / machine->mass, size = maximum(work.size, SMALLEST_MACHINE);
    tension_measure(&work);
    for (int round = 0; round < MOST_STIFFENINGS && (!round || !tension_is_stable(&work));
         round++) {
        tension_steady(&work, relaxing);
        fill_matrix(&work);
        skyline_solve(matrix, give, give / (size * size));
        record_forces(&work);
        tension_measure(&work);
    }
    apply_impulses(&work);
    if (relaxing)
        report(&work, worker);
}

void machines_lean(const solve *solve, worker *worker, float share) {
    const dynamics *dynamics = solve->dynamics;
    for (uint32_t i = 0; i < solve->group->machines.count; i++) {
        uint32_t index = dynamics->plan.machines.items[solve->group->machines.first + i];
        workspace work = open_workspace(solve, worker, &dynamics->machines.items[index]);
        measure_rows(&work, false);
        list_bodies(&work);
        /* Leaning and back rounds, so it must not hang on what else is in the group. */
        bool feels = false;
        for (uint32_t k = 0; k < work.body_count; k++)
            feels |= body_feels_forces(dynamics, solve_body(solve, work.body_list[k]));
        if (!feels)
            continue;
        tension_steady(&work, true); /* none is measured yet, but it finds the tensors */
        for (direct_row *row = work.matrix.rows; row < work.matrix.rows + work.matrix.count; row++)
            row->change = share * *row->force * solve->substep_time;
        apply_impulses(&work);
    }
}

void machines_solve(const solve *solve, worker *worker, bool relaxing) {
    const dynamics *dynamics = solve->dynamics;
    for (uint32_t i = 0; i < solve->group->machines.count; i++) {
        uint32_t index = dynamics->plan.machines.items[solve->group->machines.first + i];
        solve_machine(solve, worker, &dynamics->machines.items[index], relaxing);
    }
}
