/* Which parts, and which pairs, take part in collision. */
#include "model/filter.h"
#include "contacts/contacts.h"
#include "solver/solve.h"

static bool is_anchored_to(const dynamics *dynamics, uint32_t part, uint32_t anchor) {
    const compound *compound = body_at(dynamics, membership_of(dynamics, part).body)->compound;
    for (uint32_t i = 0; compound && i < compound->anchors.count; i++)
        if (compound->anchors.items[i] == anchor)
            return true;
    return false;
}

bool parts_collide(const dynamics *dynamics, uint32_t a, uint32_t b) {
    return parts_may_collide(dynamics->model, a, b) &&
           (part_at(dynamics, a)->first_constraint == NONE || !is_anchored_to(dynamics, b, a));
}

bool pair_is_within_island(const dynamics *dynamics, const pair *pair) {
    const plan_node *nodes = dynamics->plan.nodes.items;
    return !body_is_dynamic(body_at(dynamics, pair->a)) ||
           nodes[place_of(dynamics, pair->a)].island == nodes[place_of(dynamics, pair->b)].island;
}
