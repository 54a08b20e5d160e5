/* Which parts the model lets collide. */
#ifndef PHYSICS_MODEL_FILTER_H
#define PHYSICS_MODEL_FILTER_H

#include "model/model.h"

/* Whether the constraint lets its other part pass through this one. */
static inline bool exempts(const constraint *constraint, uint32_t part) {
    return (constraint->a == part || constraint->b == part) && !constraint->collide &&
           !constraint->broken;
}

/* By their layers, their groups and the constraints between them. Two sensors never do. */
static inline bool parts_may_collide(const model *model, uint32_t a, uint32_t b) {
    const part *first = &model->parts.items[a], *second = &model->parts.items[b];
    if (!(model->layer_meets[first->layer] >> second->layer & 1) ||
        (first->group && first->group == second->group) || (first->sensor && second->sensor))
        return false;
    /* A constraint between the two is in both lists, so the shorter one settles it. */
    for (uint32_t of_a = first->first_constraint, of_b = second->first_constraint;
         of_a != NONE && of_b != NONE;) {
        const constraint *on_a = &model->constraints.items[of_a],
                         *on_b = &model->constraints.items[of_b];
        if (exempts(on_a, b) || exempts(on_b, a))
            return false;
        of_a = next_constraint(on_a, a);
        of_b = next_constraint(on_b, b);
    }
    return true;
}

#endif
