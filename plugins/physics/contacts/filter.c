/* Which parts, and which pairs, take part in collision. */
#include "contacts/contacts.h"
#include "solver/solve.h"

static bool is_anchored_to(const dynamics *dynamics, uint32_t part, uint32_t anchor) {
    const compound *compound = body_at(dynamics, membership_of(dynamics, part).body)->compound;
    for (uint32_t i = 0; compound && i < compound->anchors.count; i++)
        if (compound->anchors.items[i] == anchor)
            return true;
    return false;
}

/* Whether the constraint lets its other part pass through this one. */
static bool exempts(const constraint *constraint, uint32_t part) {
    return (constraint->a == part || constraint->b == part) && !constraint->collide &&
           !constraint->broken;
}

bool parts_collide(const dynamics *dynamics, uint32_t a, uint32_t b) {
    const part *first = part_at(dynamics, a), *second = part_at(dynamics, b);
    if (!(dynamics->model->layer_meets[first->layer] >> second->layer & 1) ||
        (first->group && first->group == second->group) || (first->sensor && second->sensor))
        return false;
    if (first->first_constraint == NONE)
        return true;
    /* A constraint between the two is in both lists, so the shorter one settles it. */
    for (uint32_t of_a = first->first_constraint, of_b = second->first_constraint;
         of_a != NONE && of_b != NONE;) {
        const constraint *on_a = constraint_at(dynamics, of_a),
                         *on_b = constraint_at(dynamics, of_b);
        if (exempts(on_a, b) || exempts(on_b, a))
            return false;
        of_a = next_constraint(on_a, a);
        of_b = next_constraint(on_b, b);
    }
    return !is_anchored_to(dynamics, b, a);
}

bool pair_is_within_island(const dynamics *dynamics, const pair *pair) {
    const plan_node *nodes = dynamics->plan.nodes.items;
    return !body_is_dynamic(body_at(dynamics, pair->a)) ||
           nodes[place_of(dynamics, pair->a)].island == nodes[place_of(dynamics, pair->b)].island;
}
