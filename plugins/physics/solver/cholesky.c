/* H = Uᵀ U, a block at a time, in the order that ordering.c chose. A body's own block keeps U's
 * upper triangle, with the reciprocals of its diagonal. */
#include "solver/sparse.h"

#include <assert.h>

#define UNROLLED _Pragma("GCC unroll 6")

/* Of its diagonal entry: a pivot below this is what rounding has left of it. */
#define LEAST_PIVOT 1e-14

static void factor_own(block *own) {
    freedoms *rows = own->rows;
    UNROLLED for (int i = 0; i < FREEDOMS; i++) {
        double least = LEAST_PIVOT * fabs(rows[i].of[i]);
        UNROLLED for (int k = 0; k < i; k++) {
            UNROLLED for (int j = i; j < FREEDOMS; j++) rows[i].of[j] -=
                rows[k].of[i] * rows[k].of[j];
        }
        double scale = 1 / sqrt(rows[i].of[i] > least ? rows[i].of[i] : least);
        UNROLLED for (int j = i + 1; j < FREEDOMS; j++) rows[i].of[j] *= scale;
        rows[i].of[i] = scale;
    }
}

static void divide_by_own(block *restrict shared, const block *restrict own) {
    UNROLLED for (int i = 0; i < FREEDOMS; i++) {
        freedoms row = shared->rows[i];
        UNROLLED for (int k = 0; k < i; k++)
            freedoms_add_scaled(&row, &shared->rows[k], -own->rows[k].of[i]);
        UNROLLED for (int j = 0; j < FREEDOMS; j++) shared->rows[i].of[j] =
            row.of[j] * own->rows[i].of[i];
    }
}

/* to -= leftᵀ right */
static void subtract_product(block *restrict to, const block *left, const block *right) {
    UNROLLED for (int i = 0; i < FREEDOMS; i++) {
        freedoms row = to->rows[i];
        UNROLLED for (int k = 0; k < FREEDOMS; k++)
            freedoms_add_scaled(&row, &right->rows[k], -left->rows[k].of[i]);
        to->rows[i] = row;
    }
}

/* The same for a body's own block, of which only the upper triangle is read. */
static void subtract_square(block *restrict to, const block *restrict both) {
    UNROLLED for (int i = 0; i < FREEDOMS; i++) {
        freedoms row = to->rows[i];
        UNROLLED for (int k = 0; k < FREEDOMS; k++) {
            UNROLLED for (int j = i & ~1; j < FREEDOMS; j++) row.of[j] -=
                both->rows[k].of[i] * both->rows[k].of[j];
        }
        to->rows[i] = row;
    }
}

void sparse_factor(sparse *matrix) {
    assert(matrix->is_ordered);
    block *blocks = matrix->blocks.items;
    const neighbour *columns = matrix->columns.items;
    const uint32_t *turns = matrix->turns.items;
    for (uint32_t turn = 0, first = 0, update = 0; turn < matrix->body_count; turn++) {
        block *own = &blocks[matrix->order.items[turn]];
        uint32_t end = matrix->column_ends.items[turn];
        factor_own(own);
        for (uint32_t i = first; i < end; i++) {
            assert(turns[columns[i].body] > turn);
            block *shared = &blocks[columns[i].block];
            divide_by_own(shared, own);
            subtract_square(&blocks[columns[i].body], shared);
            for (uint32_t j = first; j < i; j++) {
                const block *other = &blocks[columns[j].block];
                bool is_earlier = turns[columns[i].body] < turns[columns[j].body];
                subtract_product(&blocks[matrix->updates.items[update++]],
                                 is_earlier ? shared : other, is_earlier ? other : shared);
            }
        }
        first = end;
    }
}

static void substitute_forward(const sparse *matrix, freedoms *vector) {
    for (uint32_t turn = 0, at = 0; turn < matrix->body_count; turn++) {
        uint32_t body = matrix->order.items[turn];
        const block *own = &matrix->blocks.items[body];
        freedoms x = vector[body];
        UNROLLED for (int i = 0; i < FREEDOMS; i++) {
            UNROLLED for (int k = 0; k < i; k++) x.of[i] -= own->rows[k].of[i] * x.of[k];
            x.of[i] *= own->rows[i].of[i];
        }
        vector[body] = x;
        for (; at < matrix->column_ends.items[turn]; at++) {
            neighbour other = matrix->columns.items[at];
            UNROLLED for (int i = 0; i < FREEDOMS; i++) freedoms_add_scaled(
                &vector[other.body], &matrix->blocks.items[other.block].rows[i], -x.of[i]);
        }
    }
}

static void substitute_back(const sparse *matrix, freedoms *vector) {
    for (uint32_t turn = matrix->body_count; turn-- > 0;) {
        uint32_t body = matrix->order.items[turn];
        const block *own = &matrix->blocks.items[body];
        freedoms x = vector[body];
        for (uint32_t at = turn ? matrix->column_ends.items[turn - 1] : 0;
             at < matrix->column_ends.items[turn]; at++) {
            neighbour other = matrix->columns.items[at];
            UNROLLED for (int i = 0; i < FREEDOMS; i++) x.of[i] -=
                freedoms_dot(&matrix->blocks.items[other.block].rows[i], &vector[other.body]);
        }
        UNROLLED for (int i = FREEDOMS - 1; i >= 0; i--) {
            UNROLLED for (int k = i + 1; k < FREEDOMS; k++) x.of[i] -= own->rows[i].of[k] * x.of[k];
            x.of[i] *= own->rows[i].of[i];
        }
        vector[body] = x;
    }
}

void sparse_solve(const sparse *matrix, freedoms *vector) {
    substitute_forward(matrix, vector);
    substitute_back(matrix, vector);
}
