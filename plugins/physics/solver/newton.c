/* Solves a system to a tolerance, whatever its masses, by an augmented Lagrangian method.
 *
 * Each rule is replaced by a stiff penalty about a multiplier, which makes its impulse a function
 * of its speed. The velocities then minimise a convex cost, whose Hessian M + Jᵀ D J has a block
 * for each body: so a hub is as sparse as a chain, and redundant rows do no harm. Newton's method
 * with an exact line search finds the minimum, as in MuJoCo (Todorov, 2014) and SAP (Castro,
 * Permenter and Han, 2022). Between such descents the multipliers take the impulses' values, which
 * removes the penalty's error, and friction's bounds follow the loads, which makes it Coulomb's.
 */
#include "solver/system.h"

#include <string.h>

/* Friction that is bounded by an earlier load is still dissipative, and the next substep goes on
 * from it; so its bounds are given few rounds, and then stay. */
enum { FRICTION_ROUNDS = 4, MOST_ROUNDS = 12, MOST_STEPS = 48, MOST_TRIALS = 24 };

/* A lock's penalty is this many times the whole system's mass, so that one round holds a cantilever
 * of a hundred bays. Much more would turn the rounding in a redundant loop into force. */
#define LOCK_PENALTY 1e5
/* Each stiff rule that changes its state costs a step. So one that can let go starts at only so
 * many times its own mass, and stiffens until its whole load is given for missing it by the slack.
 */
#define FIRST_PENALTY 100.0
#define FIRST_FRICTION_PENALTY 30.0
#define SLACK 3e-4 /* m/s or rad/s */
#define FRICTION_SLACK 3e-3
/* Of its own mass: beyond this, doubles would lose that mass in the sum. */
#define GREATEST_PENALTY 1e10
/* Of friction's bound: a smaller change of it is not worth another round. */
#define FRICTION_TOLERANCE 0.05
/* The factorisation serves on while no stiffness has changed by more than this share of itself. */
#define STALE_STIFFNESS 0.2
/* Of the cost's first slope: what the line search may leave. */
#define FLAT_ENOUGH 1e-4

typedef struct newton {
    row_system *system;
    double tolerance;
    bool is_factored;
} newton;

/* A rule's impulses and their stiffness, some way along the search direction. */
typedef struct reaction {
    double impulses[MOST_FRICTION_ROWS];
    double stiffness;
    bool slips;
} reaction;

static bool is_lock(const system_row *row) {
    return row->slowest == row->fastest && row->least <= -UNLIMITED && row->most >= UNLIMITED;
}

static bool is_rigid(const system_row *row) {
    return is_lock(row) && row->compliance == 0;
}

static uint32_t rule_rows(const system_row *row) {
    return row->width ? row->width : 1;
}

static double rule_length(const system_row *row) {
    double square = 0;
    FOR_EACH_OF (each, row, rule_rows(row)) {
        square += each->impulse * each->impulse;
    }
    return sqrt(square);
}

/* Reactions. */

/* The row's speed, less that at which the penalty would give just the multiplier. */
static double offset_speed(const system_row *row, double step) {
    const row_penalty *penalty = &row->penalty;
    return penalty->speed + step * penalty->slope - penalty->multiplier / penalty->weight;
}

static double firmness(const system_row *row) {
    return row->compliance > 0 ? 1 / (row->compliance + 1 / row->penalty.weight)
                               : row->penalty.weight;
}

static reaction react(const system_row *row, double step) {
    reaction out = {{0}, 0, false};
    if (!row->width) {
        double stiffness = firmness(row);
        double wanted = rule_impulse(row, offset_speed(row, step), stiffness);
        out.impulses[0] = dclamp(wanted, row->least, row->most);
        bool pushes = wanted != 0 || row->slowest == row->fastest;
        out.stiffness = pushes && wanted > row->least && wanted < row->most ? stiffness : 0;
        return out;
    }
    if (!(row->most > 0))
        return out;
    double square = 0;
    for (uint32_t i = 0; i < row->width; i++) {
        const row_penalty *own = &row[i].penalty;
        out.impulses[i] = own->multiplier - row->penalty.weight * (own->speed + step * own->slope);
        square += out.impulses[i] * out.impulses[i];
    }
    out.slips = square > row->most * row->most;
    double share = out.slips ? row->most / sqrt(square) : 1;
    for (uint32_t i = 0; i < row->width; i++)
        out.impulses[i] *= share;
    out.stiffness = out.slips && row->width == 1 ? 0 : share * row->penalty.weight;
    return out;
}

/* The reaction if the rule stayed as its last impulse found it, pushing or not. The speeds alone
 * would be a poor guide: the first velocities meet no rule, and a stiff one would overreact. */
static reaction presume(const system_row *row, bool is_first, double margin) {
    reaction out = {{0}, row->penalty.weight, false};
    if (row->width) {
        if (!(rule_length(row) < (1 - FRICTION_TOLERANCE) * row->most) ||
            (!is_first && row->penalty.stiffness != row->penalty.weight))
            return react(row, 0);
        for (uint32_t i = 0; i < row->width; i++)
            out.impulses[i] = row[i].penalty.multiplier - out.stiffness * row[i].penalty.speed;
        return out;
    }
    double speed = offset_speed(row, 0), last = dclamp(row->impulse, row->least, row->most);
    bool rises = last > 0 || (last == 0 && row->most > 0 && speed < row->slowest + margin);
    bool falls = last < 0 || (last == 0 && row->least < 0 && speed > row->fastest - margin);
    double goal = rises ? row->slowest : row->fastest;
    bool is_spent = last != 0 && (last == row->least || last == row->most);
    if (is_spent || !(rises || falls || is_lock(row)) || fabs(goal) >= UNLIMITED)
        return (reaction){{is_spent ? last : 0}, 0, false};
    out.stiffness = firmness(row);
    out.impulses[0] = out.stiffness * (goal - speed);
    return out;
}

/* Notes whether the factorised matrix is too unlike the reaction to serve. */
static void adopt(newton *newton, system_row *row, const reaction *reaction) {
    row_penalty *penalty = &row->penalty;
    double alignment = 0, slip = 0;
    for (uint32_t i = 0; i < rule_rows(row); i++) {
        row[i].impulse = reaction->impulses[i];
        alignment += row[i].impulse * row[i].penalty.slip;
        slip += row[i].penalty.slip * row[i].penalty.slip;
    }
    penalty->stiffness = reaction->stiffness;
    bool turns = reaction->slips && row->width > 1;
    if (fabs(penalty->stiffness - penalty->factored) > STALE_STIFFNESS * penalty->factored ||
        (turns ? alignment < (1 - STALE_STIFFNESS * STALE_STIFFNESS) * row->most : slip > 0))
        newton->is_factored = false;
}

/* The matrix. */

static dsymmetric3 inertia_of(const system_body *body) {
    dvec3 inverse = body->inverse_moments;
    if (!(inverse.x > 0))
        return (dsymmetric3){1, 1, 1, 0, 0, 0}; /* no row turns a particle */
    dvec3 own = {1 / inverse.x, 1 / inverse.y, 1 / inverse.z};
    dsymmetric3 inertia =
        dsymmetric3_from_principal(body->axes, dvec3_add(own, body->lent_moments));
    return body->locks & ANGULAR_AXES ? locked_inertia(inertia, body->locks) : inertia;
}

static void add_outer(row_system *system, const system_constraint *constraint,
                      const freedoms *jacobian, double weight) {
    sparse *matrix = &system->matrix;
    uint32_t edge = constraint->first_edge;
    for (uint32_t i = 0; i < constraint->body_count; i++) {
        block_add_square(&matrix->blocks.items[constraint->bodies[i]], &jacobian[i], weight);
        for (uint32_t j = 0; j < i; j++) {
            bool is_earlier = matrix->turns.items[constraint->bodies[i]] <
                              matrix->turns.items[constraint->bodies[j]];
            block_add_outer(&matrix->blocks.items[matrix->edge_blocks.items[edge++]],
                            &jacobian[is_earlier ? i : j], &jacobian[is_earlier ? j : i], weight);
        }
    }
}

/* Friction that slips has no stiffness along its slip, and resists only a change of direction. */
static void add_rule(row_system *system, const system_constraint *constraint, system_row *row) {
    double stiffness = row->penalty.factored = row->penalty.stiffness;
    bool turns = row->width > 1 && stiffness > 0 && stiffness < row->penalty.weight;
    freedoms along[MOST_JOINT_BODIES];
    if (turns)
        memset(along, 0, sizeof along);
    FOR_EACH_OF (each, row, rule_rows(row)) {
        each->penalty.slip = turns ? each->impulse / row->most : 0;
        if (stiffness > 0)
            add_outer(system, constraint, each->jacobian, stiffness);
        for (uint32_t i = 0; turns && i < constraint->body_count; i++)
            freedoms_add_scaled(&along[i], &each->jacobian[i], each->penalty.slip);
    }
    if (turns)
        add_outer(system, constraint, along, -stiffness);
}

static void factor(newton *newton) {
    row_system *system = newton->system;
    block *blocks = system->matrix.blocks.items;
    memset(blocks, 0, system->matrix.blocks.count * sizeof *blocks);
    for (uint32_t index = 1; index < system->bodies.count; index++) {
        const system_body *body = &system->bodies.items[index];
        const dsymmetric3 *m = &body->inertia;
        for (int i = 0; i < 3; i++)
            blocks[index].rows[i].of[i] = body->mass;
        blocks[index].rows[3] = (freedoms){{0, 0, 0, m->xx, m->xy, m->xz}};
        blocks[index].rows[4] = (freedoms){{0, 0, 0, m->xy, m->yy, m->yz}};
        blocks[index].rows[5] = (freedoms){{0, 0, 0, m->xz, m->yz, m->zz}};
    }
    FOR_EACH (constraint, system->constraints) {
        FOR_EACH_RULE(row, constraint) {
            add_rule(system, constraint, row);
        }
    }
    sparse_factor(&system->matrix);
    system->work += sparse_work(&system->matrix) + 2 * system->constraints.count;
    newton->is_factored = true;
}

/* One step. */

/* The bodies' part of the cost's slope along the direction is first + step * growth. */
typedef struct line {
    double first, growth;
} line;

static freedoms momentum_gained(const system_body *body) {
    freedoms change = body->velocity;
    freedoms_add_scaled(&change, &body->free, -1);
    return body_momentum(body, &change);
}

static void find_direction(newton *newton) {
    row_system *system = newton->system;
    freedoms *direction = system->direction.items;
    if (!newton->is_factored)
        factor(newton);
    for (uint32_t index = 1; index < system->bodies.count; index++) {
        freedoms gained = momentum_gained(&system->bodies.items[index]);
        direction[index] = (freedoms){{0}};
        freedoms_add_scaled(&direction[index], &gained, -1);
    }
    FOR_EACH (constraint, system->constraints) {
        FOR_EACH_ROW(row, constraint) {
            for (uint32_t i = 0; row->impulse != 0 && i < constraint->body_count; i++)
                freedoms_add_scaled(&direction[constraint->bodies[i]], &row->jacobian[i],
                                    row->impulse);
        }
    }
    sparse_solve(&system->matrix, direction);
    FOR_EACH (constraint, system->constraints) {
        FOR_EACH_ROW(row, constraint) {
            row->penalty.slope = row_project(constraint, row, direction);
        }
    }
    system->work += 2 * system->constraints.count;
}

/* Locks, like bodies, add a straight line to the slope. */
static line straight_part(const row_system *system) {
    line sum = {0, 0};
    for (uint32_t index = 1; index < system->bodies.count; index++) {
        const system_body *body = &system->bodies.items[index];
        const freedoms *way = &system->direction.items[index];
        freedoms gained = momentum_gained(body), more = body_momentum(body, way);
        sum.first += freedoms_dot(way, &gained);
        sum.growth += freedoms_dot(way, &more);
    }
    FOR_EACH (row, system->rows) {
        if (is_lock(row)) {
            sum.first -= row->impulse * row->penalty.slope;
            sum.growth += row->penalty.stiffness * row->penalty.slope * row->penalty.slope;
        }
    }
    return sum;
}

/* The cost's slope at a step, and its growth there. */
static line slope_at(const row_system *system, line straight, double step) {
    line sum = {straight.first + step * straight.growth, straight.growth};
    FOR_EACH (constraint, system->constraints) {
        FOR_EACH_RULE(row, constraint) {
            if (is_lock(row))
                continue;
            reaction there = react(row, step);
            double work = 0, square = 0;
            for (uint32_t i = 0; i < rule_rows(row); i++) {
                work += there.impulses[i] * row[i].penalty.slope;
                square += row[i].penalty.slope * row[i].penalty.slope;
            }
            sum.first -= work;
            sum.growth += there.stiffness *
                          (square - (there.slips ? work * work / (row->most * row->most) : 0));
        }
    }
    return sum;
}

/* The slope rises with the step. Its root is found by Newton's method, kept within a bracket. */
static double search_line(const row_system *system) {
    line straight = straight_part(system), at = slope_at(system, straight, 1);
    if (at.first <= 0)
        return 1;
    double flat = FLAT_ENOUGH * fabs(slope_at(system, straight, 0).first);
    double low = 0, high = 1, step = 1;
    for (int trial = 0; trial < MOST_TRIALS && fabs(at.first) > flat; trial++) {
        *(at.first > 0 ? &high : &low) = step;
        step -= at.first / at.growth;
        if (!(step > low && step < high))
            step = 0.5 * (low + high);
        at = slope_at(system, straight, step);
    }
    return step;
}

/* Moves one rule on. Returns by how much speed its reaction differs from what the matrix foresaw
 * for a whole step, which is what is left of the cost's gradient. */
static double advance_rule(newton *newton, system_row *row, double step) {
    reaction there = react(row, step);
    double along = 0, surprise = 0;
    FOR_EACH_OF (each, row, rule_rows(row)) {
        along += each->penalty.slip * each->penalty.slope;
    }
    for (uint32_t i = 0; i < rule_rows(row); i++) {
        row_penalty *own = &row[i].penalty;
        double foreseen = row[i].impulse - row->penalty.factored * (own->slope - own->slip * along);
        surprise = dmaximum(surprise, fabs(there.impulses[i] - foreseen));
        own->speed += step * own->slope;
    }
    adopt(newton, row, &there);
    return surprise * row->response;
}

/* Returns whether the minimum has been reached. */
static bool take_step(newton *newton, double step) {
    row_system *system = newton->system;
    double worst = 0;
    for (uint32_t index = 1; index < system->bodies.count; index++)
        freedoms_add_scaled(&system->bodies.items[index].velocity, &system->direction.items[index],
                            step);
    FOR_EACH (constraint, system->constraints) {
        FOR_EACH_RULE(row, constraint) {
            worst = dmaximum(worst, advance_rule(newton, row, step));
        }
    }
    for (uint32_t index = 1; step < 1 && index < system->bodies.count; index++) {
        const freedoms *way = &system->direction.items[index];
        worst = dmaximum(worst, (1 - step) * sqrt(freedoms_dot(way, way)));
    }
    return worst <= newton->tolerance;
}

static bool is_unloaded(const system_constraint *constraint) {
    FOR_EACH_ROW(row, constraint) {
        if (row->impulse != 0)
            return false;
    }
    return true;
}

/* In the first round, what touches and has no load yet is presumed to push: a hit then passes
 * through a whole stack in one step, and not one contact a step. */
static bool descend(newton *newton, bool is_first) {
    row_system *system = newton->system;
    FOR_EACH (constraint, system->constraints) {
        double margin = is_first && is_unloaded(constraint) ? newton->tolerance : -UNLIMITED;
        FOR_EACH_ROW(row, constraint) {
            row->penalty.speed = row_speed(system, constraint, row);
            row->penalty.slope = 0;
        }
        FOR_EACH_RULE(row, constraint) {
            reaction presumed = presume(row, is_first, margin);
            adopt(newton, row, &presumed);
        }
    }
    for (int steps = 0; steps < MOST_STEPS && system->work < system->budget; steps++) {
        find_direction(newton);
        double step = steps ? search_line(system) : 1;
        if (take_step(newton, step))
            return true;
    }
    return false;
}

/* Between descents. */

/* The response that a row would have if the whole system were one body. */
static double whole_response(const row_system *system, const system_constraint *constraint,
                             const system_row *row) {
    double response = 0;
    for (uint32_t i = 0; i < constraint->body_count; i++) {
        dvec3 linear = linear_part(&row->jacobian[i]), angular = angular_part(&row->jacobian[i]);
        response += dvec3_dot(linear, linear) + dvec3_dot(angular, angular) / system->span_square;
    }
    return response / system->mass;
}

/* No rule is stiffer than a lock, so that rules which cannot all be met share the miss. */
static double weight_of(const row_system *system, const system_constraint *constraint,
                        const system_row *row) {
    double greatest = dminimum(LOCK_PENALTY / whole_response(system, constraint, row),
                               GREATEST_PENALTY / row->response);
    if (is_lock(row))
        return greatest;
    double first = (row->width ? FIRST_FRICTION_PENALTY : FIRST_PENALTY) / row->response;
    return dclamp(rule_length(row) / (row->width ? FRICTION_SLACK : SLACK), first, greatest);
}

static void weigh_bodies(row_system *system) {
    for (uint32_t index = 1; index < system->bodies.count; index++) {
        system_body *body = &system->bodies.items[index];
        body->mass = 1 / body->inverse_mass;
        body->inertia = inertia_of(body);
    }
}

static void begin(newton *newton) {
    row_system *system = newton->system;
    weigh_bodies(system);
    FOR_EACH (constraint, system->constraints) {
        constraint_bound_friction(constraint, 1);
        FOR_EACH_ROW(row, constraint) {
            row->penalty = (row_penalty){.weight = 1, .multiplier = row->impulse};
        }
        FOR_EACH_RULE(row, constraint) {
            if (!(row->response > 0))
                row->least = row->most = 0; /* it can move nothing */
            else
                row->penalty.weight = weight_of(system, constraint, row);
        }
    }
}

/* The locks of a redundant loop can push against each other by any amount, and the slightest
 * disagreement of their speeds, times their penalty, makes them. This leaves them the least
 * impulses that do the same to the bodies, which are the ones that an elastic machine would have.
 * Returns that disagreement. */
static double relieve_locks(row_system *system) {
    freedoms *effect = system->direction.items;
    bool has_locks = false;
    memset(effect, 0, system->bodies.count * sizeof *effect);
    FOR_EACH (constraint, system->constraints) {
        for (uint32_t r = 0; constraint->type == JOINTS && r < constraint->row_count; r++) {
            const system_row *row = &constraint->rows[r];
            for (uint32_t i = 0; is_rigid(row) && i < constraint->body_count; i++)
                freedoms_add_scaled(&effect[constraint->bodies[i]], &row->jacobian[i],
                                    row->impulse);
            has_locks |= is_rigid(row);
        }
    }
    if (!has_locks)
        return 0;
    double worst = 0;
    sparse_solve(&system->matrix, effect);
    FOR_EACH (constraint, system->constraints) {
        FOR_EACH_ROW(row, constraint) {
            if (!is_rigid(row))
                continue;
            double least = row->penalty.factored * row_project(constraint, row, effect);
            worst = dmaximum(worst, fabs(row->impulse - least) / row->penalty.weight);
            row->impulse = least;
        }
    }
    return worst;
}

/* Returns the greatest speed by which a rule was missed. */
static double update_multipliers(newton *newton) {
    double worst = 0;
    FOR_EACH (constraint, newton->system->constraints) {
        FOR_EACH_RULE(row, constraint) {
            double change = 0;
            FOR_EACH_OF (each, row, rule_rows(row)) {
                change = dmaximum(change, fabs(each->impulse - each->penalty.multiplier));
                each->penalty.multiplier = each->impulse;
            }
            /* A rule that has let go, or is at a bound, owes nothing to its multiplier. */
            double miss =
                row->penalty.stiffness >= firmness(row) ? change / row->penalty.weight : 0;
            worst = dmaximum(worst, miss);
            double weight =
                miss > newton->tolerance ? weight_of(newton->system, constraint, row) : 0;
            if (weight > 2 * row->penalty.weight)
                row->penalty.weight = row->penalty.stiffness = weight;
        }
    }
    return worst;
}

static bool update_friction(const row_system *system) {
    bool has_changed = false;
    FOR_EACH (constraint, system->constraints) {
        has_changed |= constraint_bound_friction(constraint, FRICTION_TOLERANCE) > FRICTION_SLACK;
    }
    return has_changed;
}

double newton_solve(row_system *system, newton_goal goal) {
    assert(system->matrix.is_ordered && goal.tolerance > 0);
    newton newton = {system, goal.tolerance, false};
    double miss = INFINITY, disagreement = 0;
    begin(&newton);
    for (int round = 0; round < MOST_ROUNDS; round++) {
        if (!descend(&newton, round == 0))
            return system_relax(system, false);
        disagreement = relieve_locks(system);
        enum newton_change change = goal.revise ? goal.revise(goal.context) : NOTHING_CHANGED;
        if (change == MATRIX_CHANGED) {
            weigh_bodies(system);
            newton.is_factored = false;
        }
        miss = update_multipliers(&newton);
        bool slips_anew = round + 1 < FRICTION_ROUNDS && update_friction(system);
        if (miss <= goal.tolerance && change == NOTHING_CHANGED && !slips_anew)
            break;
    }
    return dmaximum(miss, disagreement);
}
