/* Finds the links between awake bodies, and the islands that they make. */
#include "core/union_find.h"
#include "dynamics/workers.h"
#include "forces/forces.h"
#include "joints/joints.h"

/* Below this ratio of masses across a link, iteration copes with anything. */
#define SLIGHT_SQUEEZE 2.5f

enum { BODY_GRAIN = 256, PAIR_GRAIN = 512, PREFETCH_AHEAD = 12 };

static void describe_range(void *context, worker *worker, uint32_t first, uint32_t end) {
    (void)worker;
    const dynamics *dynamics = context;
    for (uint32_t i = first; i < end; i++) {
        const body *body = body_at(dynamics, dynamics->awake.items[i]);
        dynamics->plan.nodes.items[i + 1] =
            (plan_node){.inverse_mass = body->inverse_mass,
                        .inner_radius = body->inner_radius,
                        .need = body->need,
                        .easing = body->easing,
                        .is_uneven = body_is_uneven(body),
                        .shoved = body->shoved,
                        .has_forces = body_feels_forces(dynamics, body),
                        .is_slender = body_has_drives(body) || body_is_slender(body)};
    }
}

static void describe_bodies(dynamics *dynamics) {
    plan *plan = &dynamics->plan;
    sets_reset(dynamics->heap, &plan->sets, dynamics->awake.count + 1);
    ARRAY_RESIZE(dynamics->heap, plan->nodes, dynamics->awake.count + 1);
    plan->nodes.items[0] = (plan_node){.island = NONE};
    workers_run(dynamics, describe_range, dynamics, dynamics->awake.count, BODY_GRAIN);
}

static inline void join(plan *plan, uint32_t a, uint32_t b, bool squeezes) {
    plan_node *first = &plan->nodes.items[a], *second = &plan->nodes.items[b];
    first->degree++;
    second->degree++;
    if (!a || !b)
        return;
    sets_join(&plan->sets, a, b);
    plan_node *light = first->inverse_mass > second->inverse_mass ? first : second;
    float heavy = minimum(first->inverse_mass, second->inverse_mass);
    if (squeezes && light->inverse_mass > SLIGHT_SQUEEZE * heavy)
        light->heaviest_neighbour = maximum(light->heaviest_neighbour, light->inverse_mass / heavy);
}

/* Reading the pairs is most of the work, and any thread can do it. Each gives a draft of its link,
 * whose item is NULL unless it has one contact and nothing else of note. */
static void draft_links(void *context, worker *worker, uint32_t first, uint32_t end) {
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
                        !pair->is_struck && !(pair->is_lively && places[pair->a]);
        if (pair->planned_kind != pair->kind) /* a write would take the line from another core */
            pair->planned_kind = pair->kind;
        dynamics->plan.tables[CONTACT_LINKS].grouped.items[i] =
            (solver_link){is_plain ? pair->contacts : NULL,
                          places[pair->a],
                          places[pair->b],
                          touching[i],
                          pair->kind,
                          0};
    }
}

static void add_contact_link(dynamics *dynamics, solver_link link) {
    dynamics->plan.nodes.items[link.b].contact_count++;
    *ARRAY_ADD(dynamics->heap, dynamics->plan.tables[CONTACT_LINKS].found) = link;
}

static void link_pair(dynamics *dynamics, solver_link link) {
    plan *plan = &dynamics->plan;
    const pair *pair = pair_at(dynamics, link.slot);
    plan_node *node = &plan->nodes.items[link.b];
    if (node->inverse_mass == 0 || (!link.item && !pair_is_solved(pair)))
        return;
    link.a = plan->nodes.items[link.a].inverse_mass > 0 ? link.a : 0;
    join(plan, link.a, link.b, true);
    node->footing_count += !link.a;
    if (link.item) {
        add_contact_link(dynamics, link);
        return;
    }
    node->restless |= pair->has_driven;
    node->struck |= pair->is_struck;
    node->slammed |= pair->is_slammed;
    node->struck_flat |= pair->is_struck && pair->kind > 1;
    node->bounces |= pair->bounces && pair->is_struck;
    node->has_relay |= pair->is_lively && !pair->is_struck && link.a;
    for (uint32_t i = 0; i < pair->count; i++) {
        link.item = &pair->contacts[i];
        if (!pair->has_idle || !pair->contacts[i].idle)
            add_contact_link(dynamics, link);
    }
}

static void link_contacts(dynamics *dynamics) {
    link_table *table = &dynamics->plan.tables[CONTACT_LINKS];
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
    workers_run(dynamics, draft_links, dynamics, count, PAIR_GRAIN);
    FOR_EACH (draft, table->grouped) {
        link_pair(dynamics, *draft);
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
        island->easing = node->easing > island->easing ? node->easing : island->easing;
        island->mass += mass;
        island->heaviest = maximum(island->heaviest, mass);
        if (node->inner_radius > 0)
            island->thinnest = minimum(island->thinnest, node->inner_radius);
        island->footing_count += node->footing_count;
        island->has_forces |= node->has_forces;
        island->has_uneven |= node->is_uneven;
        island->has_slender |= node->is_slender;
        island->restless |= node->restless;
        island->strained |= node->strained;
        island->struck |= node->struck;
        island->struck_flat |= node->struck_flat;
        island->slammed |= node->slammed;
        island->shoved |= node->shoved;
        island->bounces |= node->bounces;
        island->has_relay |= node->has_relay;
        if (node->degree > 1)
            island->squeeze = maximum(island->squeeze, node->heaviest_neighbour);
    }
}

void islands_find(dynamics *dynamics) {
    describe_bodies(dynamics);
    link_contacts(dynamics);
    link_joints(dynamics);
    sum_islands(dynamics);
}

void islands_count_down(dynamics *dynamics) {
    plan *plan = &dynamics->plan;
    FOR_EACH (island, plan->islands) {
        if (!island->easing)
            continue;
        bool overlaps = atomic_load_explicit(&island->overlaps, memory_order_relaxed);
        for (uint32_t i = 0; i < island->bodies.count; i++)
            body_at(dynamics, plan->bodies.items[island->bodies.first + i])->easing =
                overlaps ? island->easing - 1 : 0;
        plan->stale = true;
    }
}
