#include "random_worlds.h"

#include "solids.h"

#include <cairn/physics_registry.h>

/* m: parts stand in a grid this far apart, so that those with near numbers are near each other. */
#define SPACING 1.1

enum { ROW = 4 };

typedef struct author {
    dice *dice;
    byte_buffer *json;
} author;

static void add_number(author author, const char *key, double low, double high) {
    test_append(author.json, ", '%s': %.3f", key, roll_between(author.dice, low, high));
}

static void add_point(author author, const char *key, dvec3 point) {
    test_append(author.json, ", '%s': [%.3f, %.3f, %.3f]", key, point.x, point.y, point.z);
}

static void add_vector(author author, const char *key, double reach) {
    add_point(author, key, roll_vector(author.dice, reach));
}

static void add_sometimes(author author, int one_in, const char *member) {
    if (roll_one_in(author.dice, one_in))
        test_append(author.json, ", %s", member);
}

#define ONE_OF(author, ...) \
    ((const char *const[]){ \
        __VA_ARGS__})[roll_below((author).dice, COUNT(((const char *const[]){__VA_ARGS__})))]

static dvec3 place_of(author author, int part) {
    int column = part % ROW, row = part / ROW % ROW, level = part / (ROW * ROW);
    dvec3 cell = {column - 1.5, level + 0.8, row - 1.5};
    return dvec3_add(dvec3_scale(cell, SPACING), roll_vector(author.dice, 0.2));
}

static void add_shape(author author) {
    solid kind = (solid)roll_below(author.dice, SOLID_COUNT + 1);
    double size = roll_between(author.dice, 0.3, 0.9);
    test_append(author.json, "%s", kind == SOLID_COUNT ? POINT : SOLID(kind, size));
}

static void write_part(author author, int part) {
    test_append(author.json, "{'op': 'add', 'part': {'name': 'part %d', ", part);
    add_shape(author);
    add_point(author, "position", place_of(author, part));
    dvec3 axis = roll_vector(author.dice, 1);
    test_append(author.json, ", 'rotation': [%.3f, %.3f, %.3f, 0.5]", axis.x, axis.y, axis.z);
    add_vector(author, "velocity", roll_one_in(author.dice, 12) ? 80 : 1);
    add_number(author, "mass", 1, roll_one_in(author.dice, 8) ? 1000 : 20);
    add_sometimes(author, 3, "'linear_damping': 1, 'angular_damping': 2");
    add_sometimes(author, 5, "'restitution': 0.6");
    add_sometimes(author, 3, "'rolling_resistance': 0.05");
    add_sometimes(author, 5,
                  ONE_OF(author, "'gravity_scale': 2", "'centre_of_mass': [0.1, -0.1, 0]",
                         "'locks': {'linear_z': true, 'angular_x': true, 'angular_y': true}",
                         "'locks': {'angular_y': true}"));
    add_sometimes(author, 2,
                  ONE_OF(author, "'sensor': true", "'group': 1", "'layer': 'debris'",
                         "'motion': 'static'", "'surface_velocity': [1, 0, 0]", "'friction': 0",
                         "'friction': 1", "'spin': [1, 9, 2]"));
    test_append(author.json, "}}");
}

typedef struct constraint_form {
    const char *type;
    const char *variants[3];
} constraint_form;

static const constraint_form constraint_forms[] = {
    {"attach", {NULL}},
    {"hinge",
     {"'limits': [-1, 4]", "'motor': {'speed': 2, 'max_force': 30}", "'break_force': 900"}},
    {"slider", {"'limits': [-1, 1]", "'motor': {'position': 0.3, 'max_force': 500}"}},
    {"fixed", {NULL}},
    {"motor", {"'speed': 1", "'amplitude': 1, 'period': 2", "'function': 'sway'"}},
    {"piston", {"'curve': [[0, 0], [0.5, 0.3]]", "'amplitude': 0.2", "'function': 'missing'"}},
    {"ball", {"'cone': 0.7, 'twist': [-0.4, 0.4]", "'break_force': 400", "'collide': true"}},
    {"suspension",
     {"'damping': 50, 'limits': [-0.2, 0.2]", "'motor': {'speed': 5, 'max_force': 20}",
      "'steering': {'angle': 0.3, 'max_force': 99}"}},
    {"rod", {"'break_force': 2000", "'length': 1"}},
    {"rope", {"'restitution': 0.5", "'winch': 0.2", "'length': 2"}},
    {"spring", {"'stiffness': 200, 'damping': 5", "'stiffness': 1e7"}},
    {"bungee", {"'stiffness': 300", "'damping': 10"}},
    {"magnet", {"'strength': 5", "'strength': -5"}},
    {"no_collide", {NULL}},
    {"general",
     {"'angular_y': {'motor': {'speed': 3, 'max_force': 20}}, 'break_torque': 300",
      "'linear_x': {'spring': {'damping': 9}}, 'angular_x': {}, 'angular_z': {'limits': [-1, 1]}"}},
    {"pulley", {"'over_a': [-1, 9, 0], 'over_b': [1, 9, 0], 'length': null", "'winch': 0.3"}},
    {"gear", {"'ratio': -2", "'ratio': 0.5"}}};

enum { FORMS = COUNT(constraint_forms), HINGE_FORM = 1, SLIDER_FORM = 2, GEAR_FORM = FORMS - 1 };

/* A name always has the same type, so that a gear can name hinges and a "set" can fit. */
static const char *variant_of(author author, int constraint) {
    return constraint_forms[constraint % FORMS].variants[roll_below(author.dice, 3)];
}

static void write_constraint(author author, int constraint) {
    int form = constraint % FORMS, b = roll_below(author.dice, RANDOM_PARTS);
    test_append(author.json, "{'op': 'add', 'constraint': {'name': 'constraint %d', 'type': '%s'",
                constraint, constraint_forms[form].type);
    if (form == GEAR_FORM) {
        test_append(author.json, ", 'a': 'constraint %d', 'b': 'constraint %d'", HINGE_FORM,
                    constraint < FORMS ? SLIDER_FORM : FORMS + HINGE_FORM);
    } else {
        test_append(author.json, ", 'b': 'part %d'", b);
        if (!roll_one_in(author.dice, 6))
            test_append(author.json, ", 'a': 'part %d'",
                        b ^ (roll_one_in(author.dice, 2) ? 1 : ROW));
    }
    const char *variant = variant_of(author, constraint);
    test_append(author.json, "%s%s}}", variant ? ", " : "", variant ? variant : "");
}

static const char *const force_forms[][2] = {
    {"'type': 'drag', 'linear': 2, 'quadratic': 1", "'linear': 50"},
    {"'type': 'aero', 'at': [0.1, 0, 0], 'tensor': [-1, 2, 0, 2, -9, 0, 0, 0, -1], "
     "'tensor_high': [-5, 0, 0, 0, -5, 0, 0, 0, -5]",
     "'control': 0.5"},
    {"'type': 'thrust', 'force': [0, 9, 3], 'at': [0.1, 0, 0]", "'throttle': 0"},
    {"'type': 'custom', 'function': 'homing', 'parameters': [3]", "'parameters': [8]"},
    {"'type': 'water', 'level': 0.3, 'density': 30, 'drag': 1", "'level': 0.6"}};

enum { FORCE_FORMS = COUNT(force_forms), WATER_FORM = FORCE_FORMS - 1 };

static void write_force(author author, int force) {
    test_append(author.json, "{'op': 'add', 'force': {'name': 'force %d', %s", force,
                force_forms[force % FORCE_FORMS][0]);
    if (force % FORCE_FORMS != WATER_FORM)
        test_append(author.json, ", 'part': 'part %d'", roll_below(author.dice, RANDOM_PARTS));
    test_append(author.json, "}}");
}

static void write_part_change(author author, int part) {
    test_append(author.json, "{'op': 'set', 'part': 'part %d', 'values': {", part);
    if (roll_one_in(author.dice, 6))
        add_shape(author);
    else
        test_append(author.json, "%s",
                    ONE_OF(author, "'mass': 50", "'friction': 0.2", "'layer': 'debris'",
                           "'layer': 'free'", "'layer': 'noncolliding'", "'motion': 'static'",
                           "'motion': 'dynamic'", "'motion': 'kinematic', 'spin': [0, 1, 0]",
                           "'sensor': true", "'sensor': false", "'group': 1", "'restitution': 0.9",
                           "'velocity': [0, 3, 0]", "'locks': {'angular_x': true}",
                           "'gravity_scale': 0",
                           "'motion': 'kinematic', 'target_rotation': [0, 1, 0, 2]",
                           "'surface_velocity': [0, 0, 1]"));
    if (roll_one_in(author.dice, 4))
        add_point(author, "position", place_of(author, part));
    test_append(author.json, "}}");
}

static void write_blow(author author, int part) {
    bool is_push = roll_one_in(author.dice, 2);
    test_append(author.json, "{'op': '%s', 'part': 'part %d'", is_push ? "push" : "impulse", part);
    add_vector(author, is_push ? "force" : "impulse", 30);
    test_append(author.json, "}");
}

static void write_world_change(author author) {
    test_append(author.json, "{'op': %s}",
                ONE_OF(author, "'wake'", "'set', 'settings': {'wind': [3, 0, 1]}",
                       "'set', 'settings': {'gravity': [0.5, -9, 0]}",
                       "'set', 'settings': {'rate': 50}", "'set', 'settings': {'sleep': true}",
                       "'set', 'layer': 'debris', 'collides': ['terrain', 'debris']",
                       "'set', 'part': 'paddle', 'values': {'spin': [0, 0, 0]}",
                       "'set', 'part': 'floor', 'values': {'friction': 0.9}"));
}

static void write_removal(author author, const char *kind, int number) {
    test_append(author.json, "{'op': 'remove', '%s': '%s %d'}", kind, kind, number);
}

void random_command(dice *dice, byte_buffer *command) {
    author author = {dice, command};
    int part = roll_below(dice, RANDOM_PARTS), constraint = roll_below(dice, RANDOM_CONSTRAINTS);
    int force = roll_below(dice, RANDOM_FORCES), choice = roll_below(dice, 20);
    const char *variant = variant_of(author, constraint);
    buffer_clear(command);
    if (choice < 3)
        write_part(author, part);
    else if (choice < 7)
        write_constraint(author, constraint);
    else if (choice < 8)
        write_force(author, force);
    else if (choice < 11)
        write_part_change(author, part);
    else if (choice < 13)
        test_append(command, "{'op': 'set', 'constraint': 'constraint %d', 'values': {%s}}",
                    constraint, variant ? variant : "");
    else if (choice < 14)
        test_append(command, "{'op': 'set', 'force': 'force %d', 'values': {%s}}", force,
                    force_forms[force % FORCE_FORMS][1]);
    else if (choice < 15)
        write_removal(author, "part", part);
    else if (choice < 16)
        write_removal(author, "constraint", constraint);
    else if (choice < 17)
        write_removal(author, "force", force);
    else if (choice < 19)
        write_blow(author, part);
    else
        write_world_change(author);
}

static double sway(void *context, double time) {
    (void)context;
    return time / (1 + time);
}

static cairn_wrench homing(void *context, double time, const cairn_part_state *part,
                           const double *parameters, size_t parameter_count) {
    (void)context, (void)time, (void)parameter_count;
    return (cairn_wrench){.force = {(float)(-parameters[0] * part->position[0])}};
}

void random_world_register(test_world *world) {
    const cairn_physics_registry *registry = test_interface(CAIRN_PHYSICS_REGISTRY);
    assert_true(registry->add_motion(world->world, "sway", sway, NULL, &world->error));
    assert_true(registry->add_force(world->world, "homing", homing, NULL, &world->error));
}

static void lay_out_yard(dice *dice, test_world *world) {
    test_add_part(world, NULL, "'shape': {'type': 'plane'}" TERRAIN AT(0, -0.2, 0));
    add_floor(world, (floor_kind)roll_below(dice, FLOOR_COUNT), 4, 1.5);
    test_add_part(world, NULL,
                  "'shape': {'type': 'heightfield', 'columns': 3, 'rows': 3, 'spacing': [2, 2], "
                  "'heights': [0, 0, 0, 0, 1, 0.2, 0, 0.3, 0]}" TERRAIN AT(0.5, -0.1, 0.5));
    test_add_part(world, "paddle",
                  BOX(2, 0.4, 0.2) ", 'motion': 'kinematic'" AT(-2, 0.3, -2) SPINNING(0, 1, 0));
    /* Islands of their own, which sleep until something strays into them. */
    for (int i = 0; i < 6; i++)
        test_add_part(world, NULL, CUBE(0.6) AT(%d, %g, -4), i % 3 * 2 - 2, i < 3 ? 0.1 : 0.7);
}

static void write_and_apply(test_world *world, dice *dice, void (*write)(author, int), int count) {
    byte_buffer command = {0};
    for (int i = 0; i < count; i++) {
        buffer_clear(&command);
        write((author){dice, &command}, i);
        test_try_apply(world, buffer_bytes(&command));
    }
    buffer_release(&command);
}

test_world *random_world(dice *dice, test_options options) {
    test_world *world = test_open_with(options, "{'cairn': 1, 'layers': {'debris': ['terrain']}}");
    random_world_register(world);
    lay_out_yard(dice, world);
    write_and_apply(world, dice, write_part, RANDOM_PARTS);
    write_and_apply(world, dice, write_constraint, RANDOM_CONSTRAINTS);
    /* Without water in half of them, bodies that feel no force take their own, shorter way. */
    write_and_apply(world, dice, write_force, roll_one_in(dice, 2) ? WATER_FORM : RANDOM_FORCES);
    return world;
}
