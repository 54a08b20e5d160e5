/* Projected Gauss-Seidel: each rule in turn is met as if the others stood still. */
#include "solver/system.h"

enum { SWEEPS = 16 };

static double relax_row(const row_system *system, const system_constraint *constraint,
                        system_row *row) {
    if (!(row->response > 0))
        return 0;
    double unpushed = row_speed(system, constraint, row) - row->response * row->impulse;
    double impulse = dclamp(rule_impulse(row, unpushed, 1 / (row->response + row->compliance)),
                            row->least, row->most);
    double change = impulse - row->impulse;
    if (change != 0)
        row_push(system, constraint, row, change);
    row->impulse = impulse;
    return fabs(change) * row->response;
}

static double relax_friction(const row_system *system, const system_constraint *constraint,
                             system_row *rows) {
    if (!(rows->response > 0))
        return 0;
    double wanted[MOST_FRICTION_ROWS], square = 0, worst = 0, mass = 1 / rows->response;
    for (uint32_t i = 0; i < rows->width; i++) {
        wanted[i] = rows[i].impulse - mass * row_speed(system, constraint, &rows[i]);
        square += wanted[i] * wanted[i];
    }
    double share = square > rows->most * rows->most ? rows->most / sqrt(square) : 1;
    for (uint32_t i = 0; i < rows->width; i++) {
        double change = share * wanted[i] - rows[i].impulse;
        if (change != 0)
            row_push(system, constraint, &rows[i], change);
        rows[i].impulse += change;
        worst = dmaximum(worst, fabs(change));
    }
    return worst * rows->response;
}

double constraint_relax(row_system *system, system_constraint *constraint) {
    double worst = 0;
    system->work++;
    FOR_EACH_RULE(row, constraint) {
        if (row->width && row == constraint->rows + constraint->point_count)
            constraint_bound_friction(constraint, 1);
        worst = dmaximum(worst, (row->width ? relax_friction : relax_row)(system, constraint, row));
    }
    return worst;
}

double system_relax(row_system *system, bool is_warm) {
    double worst = 0;
    for (uint32_t index = 1; index < system->bodies.count; index++)
        system->bodies.items[index].velocity = system->bodies.items[index].free;
    FOR_EACH (constraint, system->constraints) {
        FOR_EACH_ROW(row, constraint) {
            row->impulse = is_warm ? row->impulse : 0;
            row_push(system, constraint, row, row->impulse);
        }
    }
    for (int sweep = 0; sweep < SWEEPS; sweep++) {
        worst = 0;
        FOR_EACH (constraint, system->constraints) {
            worst = dmaximum(worst, constraint_relax(system, constraint));
        }
    }
    return worst;
}
