/* Finds the constraints between awake bodies, and the islands that they make. */
#include "core/union_find.h"
#include "dynamics/workers.h"
#include "forces/forces.h"
#include "joints/joints.h"
#include "solver/effort.h"
#include "solver/solve.h"

enum { BODY_GRAIN = 256, PAIR_GRAIN = 512, PREFETCH_AHEAD = 12 };

static void describe_range(void *context, worker *worker, uint32_t first, uint32_t end) {
    (void)worker;
    const dynamics *dynamics = context;
    for (uint32_t i = first; i < end; i++) {
        const body *body = body_at(dynamics, dynamics->awake.items[i]);
        dynamics->plan.nodes.items[i + 1] =
            (plan_node){.inverse_mass = body->inverse_mass,
                        .effort = body->effort,
                        .traits = {.depenetration_steps = body->depenetration_steps,
                                   .has_uneven = body_is_uneven(body),
                                   .has_locks = body->locks != 0,
                                   .has_forces = body_feels_forces(dynamics, body),
                                   .has_slender = body_has_drives(body) || body_is_slender(body)}};
    }
}

static void describe_bodies(dynamics *dynamics) {
    plan *plan = &dynamics->plan;
    sets_reset(dynamics->heap, &plan->sets, dynamics->awake.count + 1);
    ARRAY_RESIZE(dynamics->heap, plan->nodes, dynamics->awake.count + 1);
    plan->nodes.items[0] = (plan_node){.island = NONE};
    workers_run(dynamics, describe_range, dynamics, dynamics->awake.count, BODY_GRAIN);
}

static inline void join(plan *plan, uint32_t a, uint32_t b) {
    if (a && b)
        sets_join(&plan->sets, a, b);
}

/* Reading the pairs is most of the work, and any thread can do it. Each gives a draft of its
 * constraint, whose item is NULL unless it has one contact and nothing else of note. */
static void draft_constraints(void *context, worker *worker, uint32_t first, uint32_t end) {
    (void)worker;
    const dynamics *dynamics = context;
    const uint32_t *touching = dynamics->scratch.items, *places = dynamics->awake_places.items;
    for (uint32_t i = first; i < end; i++) {
        if (i + PREFETCH_AHEAD < end) {
            const pair *coming = pair_at(dynamics, touching[i + PREFETCH_AHEAD]);
            __builtin_prefetch(&coming->a);
            __builtin_prefetch(&coming->planned_kind);
        }
        pair *pair = pair_at(dynamics, touching[i]);
        bool is_plain = pair->count == 1 && !pair->has_idle && !pair->has_driven &&
                        !pair->is_struck && !pair->bounces && pair->slices <= 1;
        if (pair->planned_kind != pair->kind) /* a write would take the line from another core */
            pair->planned_kind = pair->kind;
        dynamics->plan.tables[CONTACTS].grouped.items[i] =
            (solver_constraint){is_plain ? pair->contacts : NULL,
                                places[pair->a],
                                places[pair->b],
                                touching[i],
                                pair->kind,
                                0};
    }
}

static void add_contact_constraint(dynamics *dynamics, solver_constraint constraint) {
    dynamics->plan.nodes.items[constraint.b].constraint_counts[CONTACTS]++;
    *ARRAY_ADD(dynamics->heap, dynamics->plan.tables[CONTACTS].found) = constraint;
}

static void add_pair(dynamics *dynamics, solver_constraint constraint) {
    plan *plan = &dynamics->plan;
    const pair *pair = pair_at(dynamics, constraint.slot);
    plan_node *node = &plan->nodes.items[constraint.b];
    if (node->inverse_mass == 0 || (!constraint.item && !pair_is_solved(pair)))
        return;
    constraint.a = plan->nodes.items[constraint.a].inverse_mass > 0 ? constraint.a : 0;
    join(plan, constraint.a, constraint.b);
    island_traits *traits = &node->traits;
    traits->is_grounded |= !constraint.a;
    if (constraint.item) {
        add_contact_constraint(dynamics, constraint);
        return;
    }
    traits->prevents_sleep |= pair->has_driven;
    traits->bounces |= pair->bounces;
    traits->hit_ticks |= (uint16_t)(pair->is_struck << pair->hit_tick);
    traits->slices = pair->slices > traits->slices ? pair->slices : traits->slices;
    for (uint32_t i = 0; i < pair->count; i++) {
        constraint.item = &pair->contacts[i];
        if (!pair->has_idle || !pair->contacts[i].idle)
            add_contact_constraint(dynamics, constraint);
    }
}

static void list_contact_constraints(dynamics *dynamics) {
    constraint_table *table = &dynamics->plan.tables[CONTACTS];
    slot_list *touching = &dynamics->scratch;
    ARRAY_RESERVE(dynamics->heap, *touching, dynamics->active_pairs.count);
    uint32_t count = 0;
    FOR_EACH (slot, dynamics->active_pairs) {
        touching->items[count] = *slot;
        count += (dynamics->pair_marks.items[*slot] & PAIR_TOUCHING) != 0;
    }
    table->found.count = table->grouped.count = 0;
    ARRAY_RESERVE(dynamics->heap, table->found, count);
    ARRAY_RESIZE(dynamics->heap, table->grouped, count);
    workers_run(dynamics, draft_constraints, dynamics, count, PAIR_GRAIN);
    FOR_EACH (draft, table->grouped) {
        add_pair(dynamics, *draft);
    }
}

static bool moves_by_itself(const dynamics *dynamics, uint32_t body) {
    return body != NONE && is_awake(dynamics, body) && !place_of(dynamics, body);
}

static void note_hard_joint(plan *plan, uint32_t a, uint32_t b, island_traits *traits) {
    plan->nodes.items[a].traits.has_hard_joints = plan->nodes.items[b].traits.has_hard_joints =
        true;
    traits->has_loops |= sets_find(&plan->joint_sets, a) == sets_find(&plan->joint_sets, b);
    sets_join(&plan->joint_sets, a, b);
}

static void list_joint_constraints(dynamics *dynamics) {
    plan *plan = &dynamics->plan;
    if (dynamics->active_joints.count)
        sets_reset(dynamics->heap, &plan->joint_sets, plan->nodes.count);
    plan->tables[JOINTS].found.count = 0;
    ARRAY_RESERVE(dynamics->heap, plan->tables[JOINTS].found, dynamics->active_joints.count);
    FOR_EACH (slot, dynamics->active_joints) {
        joint *joint = joint_at(dynamics, *slot);
        uint32_t a = place_of(dynamics, joint->a.body), b = place_of(dynamics, joint->b.body);
        if (joint_traits_of(joint->kind).couples) {
            uint32_t bodies[MOST_JOINT_BODIES], count = joint_bodies(dynamics, *slot, bodies);
            a = place_of(dynamics, bodies[0]);
            b = place_of(dynamics, bodies[count - 1]);
        }
        join(plan, a, b);
        plan->nodes.items[a].springs += joint_traits_of(joint->kind).is_sprung;
        plan->nodes.items[b].springs += joint_traits_of(joint->kind).is_sprung;
        plan_node *node = &plan->nodes.items[b ? b : a];
        node->constraint_counts[JOINTS]++;
        if (!joint_traits_of(joint->kind).is_soft)
            note_hard_joint(plan, a, b, &node->traits);
        node->traits.has_exact_joints |= joint_needs_exact_solver(joint);
        node->traits.prevents_sleep |=
            joint->prevents_sleep ||
            (joint->prescribed && (moves_by_itself(dynamics, joint->a.body) ||
                                   moves_by_itself(dynamics, joint->b.body)));
        if (joint->settings.restitution > 0) { /* it may snap taut at any time */
            node->traits.bounces = true;
            node->traits.hit_ticks |= 1;
        }
        *ARRAY_ADD(dynamics->heap, plan->tables[JOINTS].found) =
            (solver_constraint){joint, a, b, *slot, joint->kind, 0};
    }
}

static void add_traits(island_traits *sum, const island_traits *more) {
    sum->hit_ticks |= more->hit_ticks;
    sum->slices = more->slices > sum->slices ? more->slices : sum->slices;
    sum->depenetration_steps = more->depenetration_steps > sum->depenetration_steps
                                   ? more->depenetration_steps
                                   : sum->depenetration_steps;
    sum->is_grounded |= more->is_grounded;
    sum->has_forces |= more->has_forces;
    sum->has_slender |= more->has_slender;
    sum->has_locks |= more->has_locks;
    sum->has_uneven |= more->has_uneven;
    sum->has_exact_joints |= more->has_exact_joints;
    sum->has_hard_joints |= more->has_hard_joints;
    sum->has_loops |= more->has_loops;
    sum->bounces |= more->bounces;
    sum->prevents_sleep |= more->prevents_sleep;
}

static void add_node(island *island, const plan_node *node) {
    island->bodies.count++;
    for (constraint_class type = 0; type < CONSTRAINT_CLASSES; type++)
        island->constraints[type].count += node->constraint_counts[type];
    island->mass += 1 / node->inverse_mass;
    add_traits(&island->traits, &node->traits);
    if (efforts_differ(island->inherited, node->effort)) {
        island->inherited = effort_merge(island->inherited, node->effort);
        island->is_mixed = true;
    }
}

static void sum_islands(dynamics *dynamics) {
    plan *plan = &dynamics->plan;
    plan->islands.count = 0;
    for (uint32_t place = 1; place < plan->nodes.count; place++) {
        plan_node *node = &plan->nodes.items[place];
        node->island = NONE;
        if (node->inverse_mass == 0)
            continue;
        uint32_t root = sets_find(&plan->sets, place);
        node->island = root == place ? plan->islands.count : plan->nodes.items[root].island;
        if (root == place)
            *ARRAY_ADD(dynamics->heap, plan->islands) = (island){.inherited = node->effort};
        add_node(&plan->islands.items[node->island], node);
        plan->islands.items[node->island].free_machines +=
            node->traits.has_hard_joints && plan->joint_sets.items[place] == place;
    }
    float gravity = weighing_gravity(dynamics);
    FOR_EACH (island, plan->islands) {
        uint32_t constraints = island_constraints(island), bodies = island->bodies.count;
        island->leverage = (float)(constraints < bodies ? constraints : bodies) /
                           (island->mass * gravity * FREE_LEVERAGE);
    }
}

void islands_find(dynamics *dynamics) {
    describe_bodies(dynamics);
    list_contact_constraints(dynamics);
    list_joint_constraints(dynamics);
    sum_islands(dynamics);
}

void islands_end_depenetration(dynamics *dynamics) {
    plan *plan = &dynamics->plan;
    FOR_EACH (island, plan->islands) {
        if (!island->traits.depenetration_steps)
            continue;
        bool overlaps = atomic_load_explicit(&island->overlaps, memory_order_relaxed);
        for (uint32_t i = 0; i < island->bodies.count; i++)
            body_at(dynamics, plan->bodies.items[island->bodies.first + i])->depenetration_steps =
                overlaps ? island->traits.depenetration_steps - 1 : 0;
        plan->stale = true;
    }
}
