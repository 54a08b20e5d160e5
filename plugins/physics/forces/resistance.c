/* Backward Euler over all of a body's dampers at once. That is stable for a large surface on a
 * light part and exact at a terminal speed. One at a time, the first of two wings would take more
 * of the load, and a level glider would turn. */
#include "forces/forces.h"

#include <string.h>

/* A system whose determinant is below this belongs to tensors that add energy. */
#define LEAST_DETERMINANT 0.1

enum { RIGHT_SIDE = FREEDOMS };

static void list_freedoms(twist from, float to[FREEDOMS]) {
    memcpy(to, &from.velocity, sizeof from.velocity);
    memcpy(to + 3, &from.spin, sizeof from.spin);
}

static void start_rows(resistance *resistance, const force_target *target) {
    float speeds[FREEDOMS], rates[FREEDOMS];
    list_freedoms(target->twist, speeds);
    list_freedoms(resistance->rates, rates);
    memset(resistance->rows, 0, sizeof resistance->rows);
    for (int i = 0; i < FREEDOMS; i++) {
        double loss = (double)target->time * rates[i];
        resistance->rows[i][i] = 1 + loss;
        resistance->rows[i][RIGHT_SIDE] = -loss * speeds[i];
    }
    resistance->coupled = true;
}

/* Adds to a column the change in the body's six velocities that the damper causes when its point
 * moves at `flow`. */
static void add_response(resistance *resistance, int column, const force_target *target,
                         const damper *damper, dvec3 flow) {
    const dmat3 *tensor = &damper->tensor;
    const symmetric3 *inertia = &target->inverse_inertia;
    dvec3 force = dvec3_add_scaled(
        dvec3_add_scaled(dvec3_scale(tensor->x, flow.x), tensor->y, flow.y), tensor->z, flow.z);
    dvec3 speeding = dvec3_multiply(
        force, vec3_widen(vec3_without(vec3_all(target->body->inverse_mass), target->body->locks)));
    dvec3 turning = dsymmetric3_apply(
        (dsymmetric3){inertia->xx, inertia->yy, inertia->zz, inertia->xy, inertia->xz, inertia->yz},
        dvec3_cross(vec3_widen(damper->lever), force));
    const double rates[FREEDOMS] = {speeding.x, speeding.y, speeding.z,
                                    turning.x,  turning.y,  turning.z};
    for (int i = 0; i < FREEDOMS; i++)
        resistance->rows[i][column] += target->time * rates[i];
}

void resistance_add(resistance *resistance, const force_target *target, const damper *damper) {
    if (!resistance->coupled)
        start_rows(resistance, target);
    add_response(resistance, RIGHT_SIDE, target, damper, vec3_widen(damper->flow));
    for (int i = 0; i < 3; i++) {
        dvec3 backward = {-(i == 0), -(i == 1), -(i == 2)};
        add_response(resistance, i, target, damper, backward);
        if (!vec3_is_zero(damper->lever))
            add_response(resistance, 3 + i, target, damper,
                         dvec3_cross(backward, vec3_widen(damper->lever)));
    }
}

static void swap_rows(double *first, double *second) {
    for (int i = 0; i <= RIGHT_SIDE; i++) {
        double kept = first[i];
        first[i] = second[i];
        second[i] = kept;
    }
}

/* Gaussian elimination with partial pivoting. Returns the determinant; if that is zero it has not
 * finished. */
static double eliminate(double rows[FREEDOMS][FREEDOMS + 1]) {
    double determinant = 1;
    for (int pivot = 0; pivot < FREEDOMS && determinant != 0; pivot++) {
        int best = pivot;
        for (int i = pivot + 1; i < FREEDOMS; i++)
            best = fabs(rows[i][pivot]) > fabs(rows[best][pivot]) ? i : best;
        if (best != pivot)
            swap_rows(rows[pivot], rows[best]);
        determinant *= best == pivot ? rows[pivot][pivot] : -rows[pivot][pivot];
        for (int i = pivot + 1; i < FREEDOMS; i++) {
            if (rows[i][pivot] == 0)
                continue;
            double share = rows[i][pivot] / rows[pivot][pivot];
            for (int k = pivot + 1; k <= RIGHT_SIDE; k++)
                rows[i][k] -= share * rows[pivot][k];
        }
    }
    return determinant;
}

static void substitute(double rows[FREEDOMS][FREEDOMS + 1], double change[FREEDOMS]) {
    for (int i = FREEDOMS; i-- > 0;) {
        change[i] = rows[i][RIGHT_SIDE];
        for (int k = i + 1; k < FREEDOMS; k++)
            change[i] -= rows[i][k] * change[k];
        change[i] /= rows[i][i];
    }
}

static vec3 changed(vec3 before, const double change[3]) {
    return limit_speed(dvec3_narrow(dvec3_add(vec3_widen(before), dvec3_load(change))));
}

static vec3 damped(vec3 before, vec3 rates, float time) {
    vec3 by = vec3_add_scaled(vec3_all(1), rates, time);
    return (vec3){before.x / by.x, before.y / by.y, before.z / by.z};
}

void resistance_apply(resistance *resistance, force_target *target) {
    twist *now = &target->twist;
    if (!resistance->coupled) {
        *now = (twist){damped(now->velocity, resistance->rates.velocity, target->time),
                       damped(now->spin, resistance->rates.spin, target->time)};
        return;
    }
    double change[FREEDOMS]; /* forward Euler's, unless the system can be trusted */
    for (int i = 0; i < FREEDOMS; i++)
        change[i] = resistance->rows[i][RIGHT_SIDE];
    if (eliminate(resistance->rows) > LEAST_DETERMINANT)
        substitute(resistance->rows, change);
    *now = (twist){changed(now->velocity, change), changed(now->spin, change + 3)};
}
