/* Solves rows with limits, by block pivoting: guess which are engaged, solve those as equations by
 * an LDL' factorisation, correct the guess, and repeat. A guess from the last substep is nearly
 * always right. */
#include "dynamics/workers.h"
#include "solver/direct.h"

enum { MOST_PIVOTS = 8 };

/* No row is stiffer than this share of its own diagonal, so redundant ones share their load. */
#define LEAST_GIVE 1e-9
/* m/s or rad/s: a slack row engages only when it is violated by more than rounding. */
#define SPEED_ROUNDING 1e-6

static bool is_engaged(const direct_row *row) {
    return row->state <= ROW_AT_FASTEST;
}

static double within_caps(const direct_row *row, double impulse) {
    return impulse < row->least ? row->least : impulse > row->most ? row->most : impulse;
}

/* Each row's speed after every row's change. */
static void find_outcomes(const skyline *matrix) {
    direct_row *rows = matrix->rows;
    for (uint32_t i = 0; i < matrix->count; i++) {
        const double *entries = matrix->entries + rows[i].start;
        double own = rows[i].speed + entries[i] * rows[i].change;
        for (uint32_t j = rows[i].first; j < i; j++) {
            own += entries[j] * rows[j].change;
            rows[j].outcome += entries[j] * rows[i].change;
        }
        rows[i].outcome = own;
    }
}

/* Leaves each diagonal inverted. A row that is not engaged becomes all zeros, and so drops out. */
static void factorise(const skyline *matrix, double linear_give, double angular_give) {
    const direct_row *rows = matrix->rows;
    double *scaled = matrix->work;
    for (uint32_t i = 0; i < matrix->count; i++) {
        const double *entries = matrix->entries + rows[i].start;
        double *factor = matrix->factor + rows[i].start;
        double give = (vec3_is_zero(rows[i].direction) ? angular_give : linear_give) +
                      LEAST_GIVE * entries[i];
        double diagonal = entries[i] + rows[i].give + give;
        for (uint32_t j = rows[i].first; j < i; j++) {
            factor[j] = scaled[j] = 0;
            if (!is_engaged(&rows[i]) || !is_engaged(&rows[j]))
                continue;
            const double *above = matrix->factor + rows[j].start;
            double sum = entries[j];
            for (uint32_t k = rows[i].first > rows[j].first ? rows[i].first : rows[j].first; k < j;
                 k++)
                sum -= scaled[k] * above[k];
            scaled[j] = sum;
            factor[j] = sum * above[j];
            diagonal -= sum * factor[j];
        }
        factor[i] =
            is_engaged(&rows[i]) && entries[i] > 0 ? 1 / (diagonal > give ? diagonal : give) : 0;
    }
}

static void substitute(const skyline *matrix) {
    direct_row *rows = matrix->rows;
    double *x = matrix->work;
    for (uint32_t i = 0; i < matrix->count; i++) {
        const double *factor = matrix->factor + rows[i].start;
        double goal = rows[i].state == ROW_AT_SLOWEST ? rows[i].slowest : rows[i].fastest;
        double sum =
            is_engaged(&rows[i]) ? goal - rows[i].outcome - rows[i].give * rows[i].held : 0;
        for (uint32_t j = rows[i].first; j < i; j++)
            sum -= factor[j] * x[j];
        x[i] = sum;
    }
    for (uint32_t i = 0; i < matrix->count; i++)
        x[i] *= matrix->factor[rows[i].start + i];
    for (uint32_t i = matrix->count; i-- > 0;) {
        const double *factor = matrix->factor + rows[i].start;
        for (uint32_t j = rows[i].first; j < i; j++)
            x[j] -= factor[j] * x[i];
        if (is_engaged(&rows[i]))
            rows[i].change = x[i];
    }
}

/* Returns whether the row's state was wrong. */
static bool correct_guess(direct_row *row) {
    double impulse = row->held + row->change, speed = row->outcome + row->give * impulse;
    row_state was = row->state;
    if (is_engaged(row)) {
        if (row->slowest < row->fastest && (was == ROW_AT_SLOWEST ? impulse < 0 : impulse > 0)) {
            row->state = ROW_SLACK;
            impulse = 0;
        } else if (impulse != within_caps(row, impulse)) {
            row->state = ROW_CAPPED;
            impulse = within_caps(row, impulse);
        }
        row->change = impulse - row->held;
    } else if (speed < row->slowest - SPEED_ROUNDING && impulse < row->most) {
        row->state = ROW_AT_SLOWEST;
    } else if (speed > row->fastest + SPEED_ROUNDING && impulse > row->least) {
        row->state = ROW_AT_FASTEST;
    }
    return row->state != was;
}

void skyline_lay_out(skyline *matrix, worker *worker, size_t entries) {
    matrix->entries = worker_scratch(worker, &worker->matrix_memory,
                                     (2 * entries + matrix->count) * sizeof(double));
    matrix->factor = matrix->entries + entries;
    matrix->work = matrix->factor + entries;
}

bool skyline_solve(const skyline *matrix, double linear_give, double angular_give) {
    direct_row *rows = matrix->rows, *end = rows + matrix->count;
    bool wrong = true;
    for (int pivot = 0; wrong && pivot < MOST_PIVOTS; pivot++) {
        bool imposes = false, may_engage = false;
        for (direct_row *row = rows; row < end; row++) {
            row->change = is_engaged(row) ? 0 : row->change;
            row->outcome = row->speed;
            imposes |= row->change != 0;
            may_engage |= !is_engaged(row) && row->least < row->most;
        }
        if (imposes)
            find_outcomes(matrix);
        factorise(matrix, linear_give, angular_give);
        substitute(matrix);
        if (may_engage)
            find_outcomes(matrix);
        wrong = false;
        for (direct_row *row = rows; row < end; row++)
            wrong |= correct_guess(row);
    }
    return !wrong;
}
