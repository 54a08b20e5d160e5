/* Finds the links between awake bodies, and the islands that they make. */
#include "core/union_find.h"
#include "forces/forces.h"
#include "joints/joints.h"

/* Below this ratio of masses across a link, nothing is squeezed. */
#define MILD_SQUEEZE 30.0f

static void describe_bodies(dynamics *dynamics) {
    plan *plan = &dynamics->plan;
    sets_reset(dynamics->heap, &plan->sets, dynamics->awake.count + 1);
    ARRAY_RESIZE(dynamics->heap, plan->nodes, dynamics->awake.count + 1);
    plan->nodes.items[0] = (plan_node){.island = NONE};
    for (uint32_t place = 1; place < plan->nodes.count; place++) {
        const body *body = body_at(dynamics, dynamics->awake.items[place - 1]);
        plan->nodes.items[place] =
            (plan_node){.inverse_mass = body->inverse_mass,
                        .inner_radius = body->inner_radius,
                        .need = body->need,
                        .has_forces = body_feels_forces(dynamics, body),
                        .is_slender = body_has_drives(body) || body_is_slender(body)};
    }
}

static void join(plan *plan, uint32_t a, uint32_t b, bool squeezes) {
    plan_node *first = &plan->nodes.items[a], *second = &plan->nodes.items[b];
    first->degree++;
    second->degree++;
    if (!a || !b)
        return;
    sets_join(&plan->sets, a, b);
    if (squeezes) {
        first->heaviest_neighbour =
            maximum(first->heaviest_neighbour, first->inverse_mass / second->inverse_mass);
        second->heaviest_neighbour =
            maximum(second->heaviest_neighbour, second->inverse_mass / first->inverse_mass);
    }
}

static void link_pair(dynamics *dynamics, uint32_t slot) {
    plan *plan = &dynamics->plan;
    pair *pair = pair_at(dynamics, slot);
    uint32_t b = place_of(dynamics, pair->b);
    if (!b || !pair_is_solved(pair))
        return;
    uint32_t a = place_of(dynamics, pair->a);
    plan_node *node = &plan->nodes.items[b];
    join(plan, a, b, true);
    node->footing_count += !a;
    node->restless |= pair->has_driven;
    node->struck |= pair->is_struck && (pair->kind > 1 || pair->count > 1 || node->degree > 1);
    if (pair->planned_kind != pair->kind) /* a write would take the line from another core */
        pair->planned_kind = pair->kind;
    for (uint32_t i = 0; i < pair->count; i++) {
        if (pair->has_idle && pair->contacts[i].idle)
            continue;
        node->contact_count++;
        *ARRAY_ADD(dynamics->heap, plan->tables[CONTACT_LINKS].found) =
            (solver_link){&pair->contacts[i], a, b, slot, pair->kind, 0};
    }
}

static void link_contacts(dynamics *dynamics) {
    enum { PREFETCH_AHEAD = 12 };
    slot_list *touching = &dynamics->scratch;
    ARRAY_RESERVE(dynamics->heap, *touching, dynamics->active_pairs.count);
    uint32_t count = 0;
    FOR_EACH (slot, dynamics->active_pairs) {
        touching->items[count] = *slot;
        count += (dynamics->pair_marks.items[*slot] & PAIR_TOUCHING) != 0;
    }
    dynamics->plan.tables[CONTACT_LINKS].found.count = 0;
    ARRAY_RESERVE(dynamics->heap, dynamics->plan.tables[CONTACT_LINKS].found, count);
    for (uint32_t i = 0; i < count; i++) {
        if (i + PREFETCH_AHEAD < count) {
            const pair *coming = pair_at(dynamics, touching->items[i + PREFETCH_AHEAD]);
            __builtin_prefetch(&coming->a);
            __builtin_prefetch(&coming->planned_kind);
        }
        link_pair(dynamics, touching->items[i]);
    }
}

static bool moves_by_itself(const dynamics *dynamics, uint32_t body) {
    return body != NONE && is_awake(dynamics, body) && !place_of(dynamics, body);
}

static void link_joints(dynamics *dynamics) {
    plan *plan = &dynamics->plan;
    plan->tables[JOINT_LINKS].found.count = 0;
    ARRAY_RESERVE(dynamics->heap, plan->tables[JOINT_LINKS].found, dynamics->active_joints.count);
    FOR_EACH (slot, dynamics->active_joints) {
        joint *joint = joint_at(dynamics, *slot);
        uint32_t a = place_of(dynamics, joint->a.body), b = place_of(dynamics, joint->b.body);
        if (joint->kind == JOINT_GEAR) {
            uint32_t bodies[MOST_JOINT_BODIES], count = joint_bodies(dynamics, *slot, bodies);
            a = place_of(dynamics, bodies[0]);
            b = place_of(dynamics, bodies[count - 1]);
        }
        join(plan, a, b, joint->strained);
        plan_node *node = &plan->nodes.items[b ? b : a];
        node->strained |= joint->strained;
        node->restless |=
            joint->restless || (joint->prescribed && (moves_by_itself(dynamics, joint->a.body) ||
                                                      moves_by_itself(dynamics, joint->b.body)));
        if (joint->direct) {
            node->direct_count++;
            continue;
        }
        node->joint_count++;
        *ARRAY_ADD(dynamics->heap, plan->tables[JOINT_LINKS].found) =
            (solver_link){joint, a, b, *slot, joint->kind, 0};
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
            *ARRAY_ADD(dynamics->heap, plan->islands) =
                (island){.need = node->need, .thinnest = INFINITY};
        island *island = &plan->islands.items[node->island];
        float mass = 1 / node->inverse_mass;
        island->bodies.count++;
        island->contact_count += node->contact_count;
        island->joint_count += node->joint_count;
        island->direct_count += node->direct_count;
        if (node->need.level > island->need.level)
            island->need.level = node->need.level;
        island->mass += mass;
        island->heaviest = maximum(island->heaviest, mass);
        if (node->inner_radius > 0)
            island->thinnest = minimum(island->thinnest, node->inner_radius);
        island->footing_count += node->footing_count;
        island->has_forces |= node->has_forces;
        island->has_slender |= node->is_slender;
        island->restless |= node->restless;
        island->strained |= node->strained;
        island->struck |= node->struck;
        if (node->degree > 1 && node->heaviest_neighbour > MILD_SQUEEZE)
            island->squeeze = maximum(island->squeeze, node->heaviest_neighbour);
    }
}

void islands_find(dynamics *dynamics) {
    describe_bodies(dynamics);
    link_contacts(dynamics);
    link_joints(dynamics);
    sum_islands(dynamics);
}
