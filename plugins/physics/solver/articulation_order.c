/* Puts the joints of trees in the order in which they are eliminated: from the leaves inward.
 *
 * Each joint is eliminated into its parent, the end that is nearer the tree's middle. Joints of one
 * round share no body, so they can fill a batch. The world is a leaf, however many trees it holds.
 */
#include "solver/solve.h"

#include "dynamics/workers.h"

#include <string.h>

typedef struct tree_node {
    uint32_t degree; /* of the joints that are left */
    uint32_t joints; /* the exclusive or of their indices: so a leaf has its last one's */
    uint32_t ready;  /* the first round in which the body is free */
} tree_node;

typedef struct peeling {
    solver_constraint *constraints;
    tree_node *nodes; /* by body */
    uint32_t *rounds; /* by constraint; NONE for one that is in no tree */
    uint32_t *leaves; /* a queue of bodies */
    uint32_t round_count;
} peeling;

static void eliminate(peeling *peeling, uint32_t index, uint32_t child) {
    solver_constraint *joint = &peeling->constraints[index];
    tree_node *parent = &peeling->nodes[joint->a ^ joint->b ^ child];
    uint32_t ready = peeling->nodes[child].ready;
    uint32_t round = peeling->rounds[index] = ready > parent->ready ? ready : parent->ready;
    parent->ready = round + 1;
    peeling->round_count = round < peeling->round_count ? peeling->round_count : round + 1;
    joint->colour = child == joint->a ? PARENT_IS_B : PARENT_IS_A;
}

static void link_joints(peeling *peeling, uint32_t count) {
    for (uint32_t index = 0; index < count; index++) {
        const solver_constraint *joint = &peeling->constraints[index];
        peeling->rounds[index] = NONE;
        if (joint_traits_of(joint->kind).is_soft)
            continue;
        if (!joint->a || !joint->b) {
            eliminate(peeling, index, 0);
            continue;
        }
        for (int end = 0; end < 2; end++) {
            tree_node *node = &peeling->nodes[end ? joint->b : joint->a];
            node->degree++;
            node->joints ^= index;
        }
    }
}

/* First come, first served: so the root is a tree's middle, and a chain is taken from both ends. */
static void peel_leaves(peeling *peeling, uint32_t body_count) {
    uint32_t queued = 0;
    for (uint32_t body = 1; body <= body_count; body++)
        if (peeling->nodes[body].degree == 1)
            peeling->leaves[queued++] = body;
    for (uint32_t next = 0; next < queued; next++) {
        uint32_t child = peeling->leaves[next], index = peeling->nodes[child].joints;
        if (!peeling->nodes[child].degree)
            continue; /* the root */
        uint32_t parent = peeling->constraints[index].a ^ peeling->constraints[index].b ^ child;
        eliminate(peeling, index, child);
        peeling->nodes[parent].joints ^= index;
        if (--peeling->nodes[parent].degree == 1)
            peeling->leaves[queued++] = parent;
    }
}

static uint32_t bucket_of(const peeling *peeling, uint32_t index) {
    return peeling->rounds[index] * JOINT_KIND_COUNT + peeling->constraints[index].kind;
}

uint32_t articulations_order(worker *worker, group *group) {
    colouring *colouring = &group->colourings[JOINTS];
    size_t count = colouring->constraint_count, bodies = (size_t)group->bodies.count + 1;
    tree_node *nodes = worker_scratch(worker, &worker->ordering_memory,
                                      bodies * sizeof *nodes + (count + bodies) * sizeof(uint32_t));
    memset(nodes, 0, bodies * sizeof *nodes);
    peeling peeling = {colouring->constraints, nodes, (uint32_t *)(nodes + bodies), NULL, 0};
    peeling.leaves = peeling.rounds + count;
    link_joints(&peeling, (uint32_t)count);
    peel_leaves(&peeling, group->bodies.count);

    /* A counting sort, by round and then by kind, after room for the soft joints. */
    slot_list *ends = &worker->round_ends;
    ARRAY_RESIZE(&worker->heap, *ends, (size_t)peeling.round_count * JOINT_KIND_COUNT + 1);
    memset(ends->items, 0, ends->count * sizeof *ends->items);
    for (uint32_t index = 0; index < count; index++) {
        assert(peeling.rounds[index] != NONE ||
               joint_traits_of(peeling.constraints[index].kind).is_soft); /* no loop */
        ends->items[peeling.rounds[index] == NONE ? 0 : bucket_of(&peeling, index) + 1]++;
    }
    for (uint32_t bucket = 1; bucket < ends->count; bucket++)
        ends->items[bucket] += ends->items[bucket - 1];
    for (uint32_t index = 0; index < count; index++)
        if (peeling.rounds[index] != NONE)
            colouring->sorted[ends->items[bucket_of(&peeling, index)]++] =
                colouring->constraints[index];
    return peeling.round_count;
}

void articulations_cut_spans(const worker *worker, group *group, uint32_t first) {
    const kernels *kernels = group->kernels;
    colouring *colouring = &group->colourings[JOINTS];
    FOR_EACH (end, worker->round_ends) {
        for (uint32_t count; first < *end; first += count) {
            count = *end - first < kernels->lanes ? *end - first : kernels->lanes;
            colouring->spans[colouring->span_count++] =
                (constraint_span){first, count, colouring->lines};
            colouring->lines += (uint32_t)lines_for(
                kernels->articulations->batch_size(colouring->sorted[first].kind));
        }
    }
}
