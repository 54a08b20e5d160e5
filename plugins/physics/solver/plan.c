/* Packs the islands into groups. */
#include "solver/solve.h"

#include <string.h>

/* Weights are in links. A full group's batches fit in a core's second-level cache; a small one
 * would leave lanes empty; and an island too heavy for one thread's share is worked on by all. */
enum { FULL_GROUP = 900, SMALL_GROUP = 250, GROUPS_PER_WORKER = 3, LIGHTEST_SHARED = 1500 };

static uint32_t weight_of(const island *island) {
    enum { DIRECT_WEIGHT = 20 };
    return island->contact_count + island->joint_count + DIRECT_WEIGHT * island->direct_count +
           (island->bodies.count + 1) / 2;
}

/* Whether a hit has to pass through more than iteration can carry it through. */
static bool is_squeezed(const island *island) {
    bool is_pile = island->bodies.count > 2 && island_links(island) == island->contact_count;
    bool is_hard = island->squeeze > (island->bounces ? 0 : MILD_SQUEEZE) ||
                   (island->slammed && is_pile) || (island->shoved && island->contact_count > 1);
    return island->struck && is_hard && island->contact_count <= MOST_SQUEEZED_CONTACTS &&
           island->bodies.count <= MOST_SQUEEZED_CONTACTS + 1;
}

/* One pass shares a hit unevenly among the points that take it, and sets a level landing rocking.
 * That shows on a lone body or two, where it is also cheap to iterate until the hit is shared. */
static uint32_t rounds_of(const island *island) {
    enum { MOST_BODIES = 3, MOST_CONTACTS = 16, ROUNDS = 12 };
    bool is_small = island->bodies.count <= MOST_BODIES && island->contact_count <= MOST_CONTACTS;
    bool is_shared = island->struck_flat || (island->struck && island->contact_count > 1);
    if (is_squeezed(island))
        return island->squeeze > MILD_SQUEEZE || island->shoved ? ROUNDS : 1;
    return is_shared && is_small ? ROUNDS : 1;
}

static rebound_mode rebound_of(const island *island) {
    uint32_t links = island_links(island);
    bool is_held = links > 1 && (island->bodies.count > 1 || links > island->contact_count);
    if (!island->bounces || !is_held || links > MOST_BRACED)
        return REBOUND_LONE;
    if (!island_is_limited(island))
        return REBOUND_BRACED; /* a guess can be far too much, and waves can feed on each other */
    return island->has_relay ? REBOUND_RELAYED : REBOUND_GUESSED;
}

/* The open group for each kind of island: those that share a group have to be solved alike. */
typedef uint32_t open_groups[2][2][REBOUND_RELAYED][3][MOST_SUBSTEPS + 1];

static bool needs_own_group(const island *island) {
    return is_squeezed(island) || rebound_of(island) == REBOUND_RELAYED;
}

static uint32_t *open_group(open_groups open, const island *island) {
    return &open[island->easing > 0][rounds_of(island) > 1][rebound_of(island)]
                [island_has_extras(island) + island_tumbles(island)][island->substeps];
}

static uint32_t add_group(dynamics *dynamics, const island *island) {
    *ARRAY_ADD(dynamics->heap, dynamics->plan.groups) =
        (group){.kernels = is_squeezed(island) ? &scalar_kernels : dynamics->kernels,
                .substeps = island->substeps,
                .rounds = rounds_of(island),
                .rebound = rebound_of(island),
                .has_extras = island_has_extras(island),
                .tumbles = island_tumbles(island),
                .is_easing = island->easing > 0,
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

    open_groups open;
    memset(open, 0xff, sizeof open);
    plan->groups.count = 0;
    FOR_EACH (island, plan->islands) {
        island_choose_substeps(dynamics, island);
        uint32_t weight = weight_of(island), own = NONE;
        uint32_t *index = needs_own_group(island) ? &own : open_group(open, island);
        if (*index == NONE || plan->groups.items[*index].weight >= full || weight >= full)
            *index = add_group(dynamics, island);
        group *group = &plan->groups.items[island->group = *index];
        island->bodies.first = group->bodies.count;
        group->bodies.count += island->bodies.count;
        group->colourings[CONTACT_LINKS].links.count += island->contact_count;
        group->colourings[JOINT_LINKS].links.count += island->joint_count;
        group->weight += weight;
        group->has_forces |= island->has_forces;
        group->has_limited |= island_is_limited(island);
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
    islands_find(dynamics);
    pack_groups(dynamics);
    deal_bodies(dynamics);
    deal_links(dynamics, CONTACT_LINKS);
    deal_links(dynamics, JOINT_LINKS);
    deal_machines(dynamics);
    plan->stale = false;
}
