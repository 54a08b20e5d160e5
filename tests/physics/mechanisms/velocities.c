/* The rows of the joints' Jacobian are made orthonormal by Gram-Schmidt, which drops the redundant
 * ones, and each is then taken out of the velocities. Masses play no part, so their ratios cannot
 * spoil it. A spin counts times the mechanism's size. */
#include "velocities.h"

#include <stdlib.h>

/* A row is redundant if less than this share of its length is left: far above rounding, and far
 * below any lever that the generator builds. */
#define REDUNDANT_SHARE 1e-8

/* For each part a velocity, then a spin. */
typedef struct row {
    dvec3 terms[2 * MOST_PARTS];
} row;

typedef struct basis {
    const mechanism *machine;
    int count;
    row rows[6 * MOST_PARTS];
} basis;

dvec3 direction_across(dvec3 unit) {
    return dvec3_unit(dvec3_cross(unit, fabs(unit.x) < 0.6 ? X_AXIS : Y_AXIS));
}

static double row_dot(const basis *rows, const row *a, const row *b) {
    double sum = 0;
    for (int i = 0; i < 2 * rows->machine->part_count; i++)
        sum += dvec3_dot(a->terms[i], b->terms[i]);
    return sum;
}

/* The second pass takes out what the rounding of the first left. */
static void take_out_basis(const basis *rows, row *from) {
    for (int pass = 0; pass < 2; pass++)
        for (const row *unit = rows->rows; unit < rows->rows + rows->count; unit++) {
            double along = row_dot(rows, unit, from);
            for (int i = 0; i < 2 * rows->machine->part_count; i++)
                from->terms[i] = dvec3_add_scaled(from->terms[i], unit->terms[i], -along);
        }
}

static void add_row(basis *rows, row added) {
    double whole = sqrt(row_dot(rows, &added, &added));
    take_out_basis(rows, &added);
    double left = sqrt(row_dot(rows, &added, &added));
    if (left <= REDUNDANT_SHARE * whole)
        return;
    for (int i = 0; i < 2 * rows->machine->part_count; i++)
        rows->rows[rows->count].terms[i] = dvec3_scale(added.terms[i], 1 / left);
    rows->count++;
}

static void add_wrench(const mechanism *machine, row *to, int part, dvec3 at, dvec3 force,
                       dvec3 torque) {
    if (part == THE_WORLD)
        return;
    dvec3 lever = dvec3_sub(at, machine->parts[part].start.position);
    dvec3 *terms = &to->terms[2 * part];
    terms[0] = dvec3_add(terms[0], force);
    terms[1] =
        dvec3_add_scaled(terms[1], dvec3_add(torque, dvec3_cross(lever, force)), 1 / machine->size);
}

/* Adds the speed of b relative to a: along `direction`, or about it. */
static void add_relative(const mechanism *machine, row *to, const mechanism_joint *joint,
                         dvec3 direction, bool turns) {
    dvec3 none = {0}, force = turns ? none : direction, torque = turns ? direction : none;
    add_wrench(machine, to, joint->b, joint->at_b, force, torque);
    add_wrench(machine, to, joint->a, joint->at_a, dvec3_scale(force, -1), dvec3_scale(torque, -1));
}

static void forbid(basis *rows, const mechanism_joint *joint, dvec3 direction, bool turns) {
    row added = {0};
    add_relative(rows->machine, &added, joint, direction, turns);
    add_row(rows, added);
}

static void forbid_across(basis *rows, const mechanism_joint *joint, dvec3 axis, bool turns) {
    dvec3 across = direction_across(axis);
    forbid(rows, joint, across, turns);
    forbid(rows, joint, dvec3_cross(axis, across), turns);
}

static void add_gear(basis *rows, const mechanism_joint *gear) {
    const mechanism_joint *a = &rows->machine->joints[gear->a];
    const mechanism_joint *b = &rows->machine->joints[gear->b];
    row added = {0};
    add_relative(rows->machine, &added, b, b->axis, b->type == LINK_HINGE);
    add_relative(rows->machine, &added, a, dvec3_scale(a->axis, -gear->ratio),
                 a->type == LINK_HINGE);
    add_row(rows, added);
}

static void add_joint(basis *rows, const mechanism_joint *joint) {
    link_type type = joint->type;
    if (type == LINK_GEAR) {
        add_gear(rows, joint);
    } else if (type == LINK_ROD || type == LINK_ROPE) {
        dvec3 span = dvec3_sub(joint->at_b, joint->at_a);
        if (joint->length <= dvec3_length(span) * (1 + REDUNDANT_SHARE))
            forbid(rows, joint, dvec3_unit(span), false);
    } else if (!link_has_ends(type)) {
        bool on_stop = joint->is_limited && (joint->low == 0 || joint->high == 0);
        bool is_held = joint->hold == HOLD_SERVO || on_stop;
        forbid_across(rows, joint, joint->axis, false);
        if (type == LINK_BALL || type == LINK_HINGE || is_held)
            forbid(rows, joint, joint->axis, false);
        if (type != LINK_BALL)
            forbid_across(rows, joint, type == LINK_SUSPENSION ? joint->wheel_axis : joint->axis,
                          true);
        if (type == LINK_SLIDER || (type == LINK_HINGE && is_held))
            forbid(rows, joint, joint->axis, true);
    }
}

void mechanism_project_velocities(mechanism *machine) {
    basis *rows = calloc(1, sizeof *rows);
    if (!rows)
        abort();
    rows->machine = machine;
    for (int i = 0; i < machine->joint_count; i++)
        add_joint(rows, &machine->joints[i]);

    row speeds = {0};
    for (int i = 0; i < machine->part_count; i++) {
        speeds.terms[2 * i] = machine->parts[i].start.velocity;
        speeds.terms[2 * i + 1] = dvec3_scale(machine->parts[i].start.spin, machine->size);
    }
    take_out_basis(rows, &speeds);
    for (int i = 0; i < machine->part_count; i++) {
        machine->parts[i].start.velocity = speeds.terms[2 * i];
        machine->parts[i].start.spin = dvec3_scale(speeds.terms[2 * i + 1], 1 / machine->size);
    }
    free(rows);
}
