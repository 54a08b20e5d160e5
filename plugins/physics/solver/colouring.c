/* Sorts a group's constraints into colours, within which no two share a movable body, so that any
 * of them can be solved at once, in lanes or on threads. */
#include "solver/solve.h"

#include <string.h>

/* Constraints with something immovable take the last colours: they are solved last, so nothing is
 * left pushed into the ground, and their batches skip half of the work. */
static uint16_t pick_colour(uint64_t *masks, const solver_constraint *constraint) {
    uint64_t free = ~(masks[constraint->a] | masks[constraint->b]);
    if (!free)
        return COLOURS;
    int colour = constraint->a && constraint->b ? __builtin_ctzll(free)
                                                : COLOURS - 1 - __builtin_clzll(free);
    masks[constraint->a] |= (uint64_t)1 << colour;
    masks[constraint->b] |= (uint64_t)1 << colour;
    masks[0] = 0;
    return (uint16_t)colour;
}

/* Within a colour, order is free, so like constraints are put together. The overflow is solved in
 * order, which a contact's kind, being only a hint, must not change. */
static uint32_t bucket_of(const solver_constraint *constraint, uint32_t kinds) {
    return constraint->colour * kinds + (constraint->colour < COLOURS ? constraint->kind : 0);
}

static void cut_spans(const kernels *kernels, constraint_class type, uint32_t count,
                      colouring *colouring) {
    const solver_constraint *constraints = colouring->sorted;
    for (uint32_t first = 0, end; first < count; first = end) {
        const solver_constraint *constraint = &constraints[first];
        const struct kernels *width = constraint->colour == COLOURS ? &scalar_kernels : kernels;
        const constraint_kernels *own = width->constraints[type];
        end = first + width->lanes < count ? first + width->lanes : count;
        while (constraints[end - 1].colour != constraint->colour ||
               (!own->mixes_kinds && constraints[end - 1].kind != constraint->kind))
            end--;
        colouring->spans[colouring->span_count++] =
            (constraint_span){first, end - first, colouring->lines};
        colouring->lines += (uint32_t)lines_for(own->batch_size(constraints[end - 1].kind));
        if (constraint->colour < COLOURS &&
            (end == count || constraints[end].colour != constraint->colour))
            colouring->starts[++colouring->colour_count] = colouring->span_count;
    }
}

/* Returns how many constraints have a colour: all but those of articulations. */
static uint32_t colour(worker *worker, group *group, constraint_class type) {
    colouring *colouring = &group->colourings[type];
    uint32_t body_count = group->bodies.count, count = 0;
    uint32_t kinds = group->kernels->constraints[type]->kind_count;
    bool articulates = type == JOINTS && group->style.articulates;
    ARRAY_RESERVE(&worker->heap, worker->colour_masks, (size_t)body_count + 1);
    memset(worker->colour_masks.items, 0, ((size_t)body_count + 1) * sizeof(uint64_t));

    /* A counting sort, which clears and sums the buckets of only the colours that are used. */
    _Static_assert((int)CONTACT_KIND_COUNT <= (int)JOINT_KIND_COUNT, "joints have the most");
    uint32_t starts[(COLOURS + 1) * JOINT_KIND_COUNT];
    bool is_used[COLOURS + 1] = {false};
    FOR_EACH_OF (constraint, colouring->constraints, colouring->constraint_count) {
        if (articulates && !joint_traits_of(constraint->kind).is_soft)
            continue;
        uint16_t picked = constraint->colour = pick_colour(worker->colour_masks.items, constraint);
        if (!is_used[picked])
            memset(starts + (size_t)picked * kinds, 0, kinds * sizeof *starts);
        is_used[picked] = true;
        starts[bucket_of(constraint, kinds)]++;
    }
    for (uint32_t each = 0; each <= COLOURS; each++) {
        for (uint32_t bucket = each * kinds; is_used[each] && bucket < (each + 1) * kinds;
             bucket++) {
            count += starts[bucket];
            starts[bucket] = count - starts[bucket];
        }
    }
    FOR_EACH_OF (constraint, colouring->constraints, colouring->constraint_count) {
        if (constraint->colour <= COLOURS)
            colouring->sorted[starts[bucket_of(constraint, kinds)]++] = *constraint;
    }
    return count;
}

/* About how many constraints a batch could hold. A chain has only two joints in each round. */
static uint32_t order_and_measure(worker *worker, group *group) {
    uint32_t breadth = (group->bodies.count + 1) / 2;
    uint32_t joints = group->colourings[JOINTS].constraint_count;
    if (!group->style.articulates || !joints)
        return breadth;
    uint32_t in_round = (joints + group->colourings[CONTACTS].constraint_count) /
                        (articulations_order(worker, group) + 1);
    return in_round < breadth ? in_round : breadth;
}

void group_colour(const dynamics *dynamics, worker *worker, group *group) {
    if (group->coloured)
        return;
    group->kernels = kernels_for_breadth(dynamics, order_and_measure(worker, group));
    for (constraint_class type = 0; type < CONSTRAINT_CLASSES; type++) {
        colouring *colouring = &group->colourings[type];
        if (!colouring->constraint_count)
            continue;
        uint32_t count = colour(worker, group, type);
        cut_spans(group->kernels, type, count, colouring);
        colouring->first_articulated = colouring->span_count;
        if (count < colouring->constraint_count)
            articulations_cut_spans(worker, group, count);
    }
    group->coloured = true;
}
