/* Finds the islands, and packs them into groups. */
#include "core/union_find.h"
#include "forces/forces.h"
#include "joints/joints.h"

#include <string.h>

/* Weights are in links. A full group's batches fit in a core's second-level cache; a small one
 * would leave lanes empty; and an island too heavy for one thread's share is worked on by all. */
enum { FULL_GROUP = 900, SMALL_GROUP = 250, GROUPS_PER_WORKER = 3, LIGHTEST_SHARED = 1500 };

/* Below this ratio of masses across a link, nothing is squeezed. */
#define MILD_SQUEEZE 30.0f

/* Zero for a body that the solver does not move. */
static uint32_t place_of(const dynamics *dynamics, uint32_t body) {
    uint32_t place = body == NONE ? 0 : dynamics->awake_places.items[body];
    return dynamics->plan.nodes.items[place].inverse_mass > 0 ? place : 0;
}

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

static void find_islands(dynamics *dynamics) {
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

static uint32_t weight_of(const island *island) {
    enum { DIRECT_WEIGHT = 20 };
    return island->contact_count + island->joint_count + DIRECT_WEIGHT * island->direct_count +
           (island->bodies.count + 1) / 2;
}

static bool is_squeezed(const island *island) {
    return island->struck && island->squeeze > 0 &&
           island->contact_count <= MOST_SQUEEZED_CONTACTS &&
           island->bodies.count <= MOST_SQUEEZED_CONTACTS + 1;
}

/* One pass shares a hit unevenly among the points that take it, and sets a level landing rocking.
 * That shows on a lone body or two, where it is also cheap to iterate until the hit is shared. */
static uint32_t rounds_of(const island *island) {
    enum { MOST_BODIES = 3, MOST_CONTACTS = 16, ROUNDS = 12 };
    bool is_small = island->bodies.count <= MOST_BODIES && island->contact_count <= MOST_CONTACTS;
    return (island->struck && is_small) || is_squeezed(island) ? ROUNDS : 1;
}

/* A squeezed island has a group to itself. */
static uint32_t add_group(dynamics *dynamics, const island *island) {
    *ARRAY_ADD(dynamics->heap, dynamics->plan.groups) =
        (group){.kernels = is_squeezed(island) ? &scalar_kernels : dynamics->kernels,
                .substeps = island->substeps,
                .rounds = rounds_of(island),
                .has_extras = island_has_extras(island),
                .is_squeezed = is_squeezed(island)};
    return dynamics->plan.groups.count - 1;
}

static void pack_groups(dynamics *dynamics) {
    plan *plan = &dynamics->plan;
    uint32_t total = 0, workers = dynamics->worker_count;
    FOR_EACH (island, plan->islands) {
        total += weight_of(island);
    }
    uint32_t full = workers > 1 ? total / (workers * GROUPS_PER_WORKER) : FULL_GROUP;
    full = full > FULL_GROUP ? FULL_GROUP : full < SMALL_GROUP ? SMALL_GROUP : full;

    uint32_t open[2][2][MOST_SUBSTEPS + 1];
    memset(open, 0xff, sizeof open);
    plan->groups.count = 0;
    FOR_EACH (island, plan->islands) {
        island_choose_substeps(dynamics, island);
        uint32_t weight = weight_of(island), own = NONE;
        uint32_t *index =
            is_squeezed(island)
                ? &own
                : &open[rounds_of(island) > 1][island_has_extras(island)][island->substeps];
        if (*index == NONE || plan->groups.items[*index].weight >= full || weight >= full)
            *index = add_group(dynamics, island);
        group *group = &plan->groups.items[island->group = *index];
        island->bodies.first = group->bodies.count;
        group->bodies.count += island->bodies.count;
        group->colourings[CONTACT_LINKS].links.count += island->contact_count;
        group->colourings[JOINT_LINKS].links.count += island->joint_count;
        group->weight += weight;
        group->has_forces |= island->has_forces;
        group->has_slender |= island->has_slender;
        if (island_is_column(island) && island->bodies.count > group->tallest)
            group->tallest = island->bodies.count;
    }

    plan->own_task.count = plan->shared.count = 0;
    for (uint32_t i = 0; i < plan->groups.count; i++) {
        uint32_t weight = plan->groups.items[i].weight;
        bool shared = workers > 1 && weight >= LIGHTEST_SHARED && weight * 2 > total / workers;
        slot_list *list = shared ? &plan->shared : &plan->own_task;
        *ARRAY_ADD(dynamics->heap, *list) = i;
    }
}

/* Gives a range its start, and empties it to be filled. */
static void lay_out(index_range *range, uint32_t *next) {
    range->first = *next;
    *next += range->count;
    range->count = 0;
}

static group *group_at_place(const plan *plan, uint32_t place) {
    return &plan->groups.items[plan->nodes.items[place].group];
}

static group *group_of_machine(const dynamics *dynamics, const machine *machine) {
    return group_at_place(&dynamics->plan, place_of(dynamics, machine->body));
}

static void deal_bodies(dynamics *dynamics) {
    plan *plan = &dynamics->plan;
    uint32_t next = 0;
    FOR_EACH (group, plan->groups) {
        group->bodies.first = next;
        next += group->bodies.count;
    }
    ARRAY_RESIZE(dynamics->heap, plan->bodies, next);
    ARRAY_RESIZE(dynamics->heap, plan->body_islands, next);
    FOR_EACH (island, plan->islands) {
        island->bodies =
            (index_range){plan->groups.items[island->group].bodies.first + island->bodies.first, 0};
    }
    for (uint32_t place = 1; place < plan->nodes.count; place++) {
        plan_node *node = &plan->nodes.items[place];
        if (node->island == NONE)
            continue;
        island *island = &plan->islands.items[node->island];
        uint32_t at = island->bodies.first + island->bodies.count++;
        plan->bodies.items[at] = dynamics->awake.items[place - 1];
        plan->body_islands.items[at] = node->island;
        node->group = island->group;
        node->index = at - plan->groups.items[island->group].bodies.first + 1;
    }
}

static void deal_links(dynamics *dynamics, link_type type) {
    plan *plan = &dynamics->plan;
    link_table *table = &plan->tables[type];
    uint32_t next = 0;
    FOR_EACH (group, plan->groups) {
        lay_out(&group->colourings[type].links, &next);
    }
    ARRAY_RESIZE(dynamics->heap, table->grouped, next);
    ARRAY_RESIZE(dynamics->heap, table->spans, next);
    FOR_EACH (link, table->found) {
        group *group = group_at_place(plan, link->b ? link->b : link->a);
        index_range *links = &group->colourings[type].links;
        solver_link *dealt = &table->grouped.items[links->first + links->count++];
        *dealt = *link;
        dealt->a = plan->nodes.items[link->a].index;
        dealt->b = plan->nodes.items[link->b].index;
    }
}

static void deal_machines(dynamics *dynamics) {
    plan *plan = &dynamics->plan;
    FOR_EACH (machine, dynamics->machines) {
        group_of_machine(dynamics, machine)->machines.count++;
    }
    uint32_t next = 0;
    FOR_EACH (group, plan->groups) {
        lay_out(&group->machines, &next);
    }
    ARRAY_RESIZE(dynamics->heap, plan->machines, next);
    for (uint32_t i = 0; i < dynamics->machines.count; i++) {
        index_range *machines = &group_of_machine(dynamics, &dynamics->machines.items[i])->machines;
        plan->machines.items[machines->first + machines->count++] = i;
    }
}

void plan_update(dynamics *dynamics) {
    plan *plan = &dynamics->plan;
    if (!plan->stale)
        return;
    describe_bodies(dynamics);
    link_contacts(dynamics);
    link_joints(dynamics);
    find_islands(dynamics);
    pack_groups(dynamics);
    deal_bodies(dynamics);
    deal_links(dynamics, CONTACT_LINKS);
    deal_links(dynamics, JOINT_LINKS);
    deal_machines(dynamics);
    plan->stale = false;
}
