/* Solves H x = b, where H is symmetric and positive definite, with a 6 by 6 block for each body and
 * one for each two bodies that a constraint joins.
 *
 * Bodies are eliminated in order of least degree, so a tree, however it branches, fills in nothing
 * and costs linear time. A loop costs one more block for each of its bodies.
 */
#ifndef PHYSICS_SOLVER_SPARSE_H
#define PHYSICS_SOLVER_SPARSE_H

#include "bodies/body.h"

/* A body's velocity and then its spin, or anything of that shape. */
typedef struct freedoms {
    double of[FREEDOMS];
} freedoms;

/* Its rows are those of whichever of its two bodies is eliminated first. */
typedef struct block {
    freedoms rows[FREEDOMS];
} block;

typedef struct edge {
    uint32_t a, b;
} edge;

typedef ARRAY(edge) edge_list;

typedef struct neighbour {
    uint32_t body, block;
} neighbour;

typedef struct ordering_node {
    uint32_t first, degree; /* of its chain of neighbours; those that are not yet eliminated */
} ordering_node;

typedef struct chain_constraint {
    neighbour neighbour;
    uint32_t next;
} chain_constraint;

typedef struct block_entry {
    edge key;
    uint32_t block;
} block_entry;

/* Bodies count from 1. Block i is body i's own, and the rest follow. */
typedef struct sparse {
    /* What was last ordered. Machines of one design, and one machine's slices, share the result. */
    edge_list edges;
    uint32_t body_count, budget;
    bool is_ordered;

    slot_list order, turns;   /* the bodies as they are eliminated, and each one's index there */
    slot_list edge_blocks;    /* by edge */
    slot_list column_ends;    /* by turn, in `columns` */
    ARRAY(neighbour) columns; /* what each body still touched when its turn came */
    slot_list updates;        /* the block that each two of a column's neighbours share */
    ARRAY(block) blocks;

    /* Scratch for ordering. */
    ARRAY(ordering_node) nodes;
    ARRAY(chain_constraint) chains;
    ARRAY(block_entry) table;
    slot_list queues; /* by degree: a chain of the bodies that once had it */
} sparse;

/* ordering.c: false if one factorisation would take more than `budget` products of blocks. */
bool sparse_order(sparse *matrix, heap *heap, uint32_t body_count, const edge_list *edges,
                  uint32_t budget);

/* cholesky.c */

/* Replaces the blocks with their Cholesky factor. */
void sparse_factor(sparse *matrix);
/* `vector` has an item for each body, and goes in as b and comes out as x. */
void sparse_solve(const sparse *matrix, freedoms *vector);

/* What one factorisation takes, in products of blocks. */
static inline uint32_t sparse_work(const sparse *matrix) {
    return matrix->body_count + matrix->columns.count + matrix->updates.count;
}

static inline void freedoms_add_scaled(freedoms *restrict to, const freedoms *restrict from,
                                       double by) {
    _Pragma("GCC unroll 6") for (int i = 0; i < FREEDOMS; i++) to->of[i] += by * from->of[i];
}

static inline double freedoms_dot(const freedoms *a, const freedoms *b) {
    const double *x = a->of, *y = b->of;
    return (x[0] * y[0] + x[2] * y[2] + x[4] * y[4]) + (x[1] * y[1] + x[3] * y[3] + x[5] * y[5]);
}

/* Adds `by` times the outer product of `column` and `row`. */
static inline void block_add_outer(block *restrict to, const freedoms *column, const freedoms *row,
                                   double by) {
    const freedoms own = *row;
    _Pragma("GCC unroll 6") for (int i = 0; i < FREEDOMS; i++)
        freedoms_add_scaled(&to->rows[i], &own, by * column->of[i]);
}

/* The same for a body's own block, of which only the upper triangle is read. */
static inline void block_add_square(block *restrict to, const freedoms *row, double by) {
    const freedoms own = *row;
    _Pragma("GCC unroll 6") for (int i = 0; i < FREEDOMS; i++) {
        double scale = by * own.of[i];
        _Pragma("GCC unroll 6") for (int j = i & ~1; j < FREEDOMS; j++) to->rows[i].of[j] +=
            scale * own.of[j];
    }
}

#endif
