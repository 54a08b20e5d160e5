#include "generator.h"

#include "families.h"
#include "velocities.h"

#define SMALLEST_SIZE 0.03 /* m */
#define LARGEST_SIZE 3.0   /* m */
/* m. Restitution fades out for slow hits by design, and only slow hits matter to smaller parts. */
#define SMALLEST_BOUNCY_SIZE 0.2
#define LARGEST_MASS_RATIO 1e5
#define FASTEST_WHIRL 30.0  /* rad/s, of a whole mechanism: a helicopter's rotor */
#define FASTEST_WHEEL 200.0 /* rad/s: a kart's wheel */
#define FASTEST_RIM 40.0    /* m/s, for both */

/* Neighbouring seeds would give a linear generator related rolls. */
static dice dice_for(uint64_t seed) {
    uint64_t state = (seed + 1) * 0x9e3779b97f4a7c15u;
    return (dice){(state ^ state >> 29) * 0xbf58476d1ce4e5b9u};
}

static void roll_traits(builder *build) {
    static const family families[] = {
        FAMILY_CHAIN,        FAMILY_CHAIN,     FAMILY_TREE,       FAMILY_TREE,
        FAMILY_HUB,          FAMILY_FOUR_BAR,  FAMILY_RING,       FAMILY_PARALLEL_CRANKS,
        FAMILY_PINNED_TRUSS, FAMILY_ROD_TRUSS, FAMILY_GEAR_TRAIN, FAMILY_CART};
    dice *dice = &build->dice;
    mechanism *machine = build->machine;
    machine->family = families[roll_below(dice, COUNT(families))];
    bool is_cart = machine->family == FAMILY_CART;
    machine->setting = is_cart ? SETTING_DROPPED : roll_below(dice, SETTING_RESTING);
    if (machine->setting == SETTING_DROPPED && roll_one_in(dice, 2))
        machine->setting = SETTING_RESTING;
    machine->size = roll_scale(dice, SMALLEST_SIZE, LARGEST_SIZE);
    machine->is_fast = roll_one_in(dice, 4) && (is_cart || machine->setting != SETTING_RESTING);
    build->is_lossless = !mechanism_has_ground(machine) && roll_one_in(dice, 2);
    machine->is_bouncy =
        !build->is_lossless && machine->size >= SMALLEST_BOUNCY_SIZE && roll_one_in(dice, 2);
}

/* Takes each point p to rotation * p * scale + shift. */
static void transform_mechanism(mechanism *machine, dquat rotation, double scale, dvec3 shift) {
    for (mechanism_part *part = machine->parts; part < machine->parts + machine->part_count;
         part++) {
        part_motion *start = &part->start;
        part->half = dvec3_scale(part->half, scale);
        start->position = dvec3_add_scaled(shift, dquat_rotate(rotation, start->position), scale);
        start->rotation = dquat_multiply(rotation, start->rotation);
        start->velocity = dquat_rotate(rotation, start->velocity);
        start->spin = dquat_rotate(rotation, start->spin);
    }
    for (mechanism_joint *joint = machine->joints; joint < machine->joints + machine->joint_count;
         joint++) {
        joint->at_a = dvec3_add_scaled(shift, dquat_rotate(rotation, joint->at_a), scale);
        joint->at_b = dvec3_add_scaled(shift, dquat_rotate(rotation, joint->at_b), scale);
        joint->axis = dquat_rotate(rotation, joint->axis);
        joint->wheel_axis = dquat_rotate(rotation, joint->wheel_axis);
        joint->length *= scale;
        if (joint->type == LINK_SLIDER || joint->type == LINK_SUSPENSION) {
            joint->low *= scale;
            joint->high *= scale;
        }
        if (joint->type == LINK_GEAR && machine->joints[joint->b].type == LINK_SLIDER)
            joint->ratio *= scale;
    }
}

/* People build along the axes, so a third of all mechanisms stay there. A cart stays level. */
static dquat roll_orientation(builder *build) {
    if (roll_one_in(&build->dice, 3))
        return (dquat){.w = 1};
    dvec3 axis = build->machine->family == FAMILY_CART ? Y_AXIS : roll_direction(&build->dice);
    return turn_about(axis, roll_between(&build->dice, -M_PI, M_PI));
}

/* Half of all ratios are under 8, and one in five is over 1000. */
static void roll_masses(builder *build) {
    enum { SCATTERED, HEAVY_END, LIGHT_ROOT, HEAVY_ROOT, PATTERN_COUNT };
    dice *dice = &build->dice;
    mechanism *machine = build->machine;
    double ratio = pow(LARGEST_MASS_RATIO, pow(roll_between(dice, 0, 1), 2.5));
    double lightest = 100 * pow(machine->size, 3) / sqrt(ratio);
    int pattern = roll_below(dice, PATTERN_COUNT);
    for (int i = 0; i < machine->part_count; i++) {
        bool is_heavy = pattern == HEAVY_END ? i == machine->part_count - 1
                                             : (i == 0) == (pattern == HEAVY_ROOT);
        double factor = pattern == SCATTERED ? roll_scale(dice, 1, ratio) : is_heavy ? ratio : 1;
        machine->parts[i].mass = lightest * factor;
    }
}

static void roll_materials(builder *build) {
    dice *dice = &build->dice;
    mechanism *machine = build->machine;
    double friction = roll_one_in(dice, 8) ? 0 : roll_between(dice, 0.1, 1.2);
    double restitution = machine->is_bouncy ? fmin(1, roll_between(dice, 0.2, 1.1)) : 0;
    for (int i = 0; i < machine->part_count; i++) {
        machine->parts[i].friction = friction;
        machine->parts[i].restitution = restitution;
    }
    for (int i = 0; i < machine->joint_count; i++)
        if (machine->joints[i].type == LINK_ROPE)
            machine->joints[i].restitution = restitution;
}

/* The mass that a joint holds: its b, and all that later joints lead to from there. A cart's wheel
 * holds up its share of the rest instead. */
static double load_on(const mechanism *machine, int index) {
    bool is_held[MOST_PARTS] = {0}, is_wheel = machine->family == FAMILY_CART;
    is_wheel = is_wheel && machine->joints[index].type == LINK_SUSPENSION;
    is_held[machine->joints[index].b] = true;
    for (int i = index + 1; i < machine->joint_count; i++) {
        const mechanism_joint *joint = &machine->joints[i];
        if (joint->type != LINK_GEAR && joint->a != THE_WORLD && is_held[joint->a])
            is_held[joint->b] = true;
    }
    double load = 0;
    for (int i = 0; i < machine->part_count; i++)
        load += is_held[i] || is_wheel ? machine->parts[i].mass : 0;
    return is_wheel ? load / (machine->part_count - 1) : load;
}

/* Springs and brakes are sized for their loads, as an engineer would size them. */
static void roll_strengths(builder *build) {
    dice *dice = &build->dice;
    mechanism *machine = build->machine;
    for (int i = 0; i < machine->joint_count; i++) {
        mechanism_joint *joint = &machine->joints[i];
        link_type type = joint->type;
        if (type == LINK_GEAR)
            continue;
        double load = load_on(machine, i), weight = load * GRAVITY;
        if (joint->hold == HOLD_BRAKE)
            joint->brake_force =
                weight * roll_scale(dice, 0.03, 3) * (type == LINK_SLIDER ? 1 : machine->size);
        if (type == LINK_SPRING || type == LINK_BUNGEE || type == LINK_SUSPENSION) {
            double sag = machine->size * roll_scale(dice, 0.03, 0.5);
            joint->stiffness = weight / sag;
            if (!build->is_lossless && !roll_one_in(dice, 4))
                joint->damping = 2 * sqrt(joint->stiffness * load) * roll_scale(dice, 0.05, 1);
        }
    }
}

static double extent_of(const mechanism *machine) {
    double extent = 0;
    for (int i = 0; i < machine->part_count; i++)
        extent = fmax(extent, dvec3_length(machine->parts[i].start.position) +
                                  part_radius(&machine->parts[i]));
    return extent;
}

static void add_velocity(mechanism *machine, dvec3 velocity) {
    for (int i = 0; i < machine->part_count; i++)
        machine->parts[i].start.velocity = dvec3_add(machine->parts[i].start.velocity, velocity);
}

/* A cart's wheels roll without slipping. Part 1 is one of them. */
static void roll_cart_along(builder *build, dquat orientation) {
    mechanism *machine = build->machine;
    double radius = machine->parts[1].half.x, fastest = fmin(FASTEST_WHEEL, FASTEST_RIM / radius);
    double spin = machine->is_fast ? fastest * roll_between(&build->dice, 0.3, 1)
                                   : fmax(0, roll_between(&build->dice, -5, 10));
    for (int i = 0; i < machine->part_count; i++)
        machine->parts[i].start.spin = dvec3_scale(machine->parts[i].start.spin, -spin);
    add_velocity(machine, dquat_rotate(orientation, (dvec3){spin * radius, 0, 0}));
}

/* Wheels spin, the whole whirls about the origin, and each part is stirred. */
static void stir(builder *build, dquat orientation) {
    dice *dice = &build->dice;
    mechanism *machine = build->machine;
    bool is_still = machine->setting == SETTING_RESTING ||
                    (machine->setting != SETTING_FREE && !machine->is_fast && roll_one_in(dice, 2));
    double speed = is_still ? 0 : sqrt(GRAVITY * machine->size) * roll_scale(dice, 0.1, 1);
    double wheel_spin = speed / machine->size, whirl = speed / extent_of(machine);
    if (machine->is_fast) {
        wheel_spin =
            fmin(FASTEST_WHEEL, 2 * FASTEST_RIM / machine->size) * roll_between(dice, 0.3, 1);
        if (machine->family != FAMILY_GEAR_TRAIN)
            whirl =
                fmin(FASTEST_WHIRL, FASTEST_RIM / extent_of(machine)) * roll_between(dice, 0.3, 1);
    }
    dvec3 axis = dquat_rotate(orientation, machine->family == FAMILY_HUB ? Y_AXIS : Z_AXIS);
    dvec3 whirling = dvec3_scale(axis, whirl);
    for (int i = 0; i < machine->part_count; i++) {
        part_motion *start = &machine->parts[i].start;
        start->velocity =
            dvec3_add(dvec3_cross(whirling, start->position), roll_vector(dice, speed));
        start->spin = dvec3_add(dvec3_add_scaled(whirling, start->spin, wheel_spin),
                                roll_vector(dice, speed / machine->size));
    }
    mechanism_project_velocities(machine);
}

/* Drift would count as energy at play, and so hide a gain. */
static void stop_drift(mechanism *machine) {
    dvec3 momentum = {0};
    double mass = 0;
    for (int i = 0; i < machine->part_count; i++) {
        const mechanism_part *part = &machine->parts[i];
        momentum = dvec3_add_scaled(momentum, part->start.velocity, part->mass);
        mass += part->mass;
    }
    add_velocity(machine, dvec3_scale(momentum, -1 / mass));
}

/* What is dropped starts in mid-fall, so that it lands while runs can still be compared. */
static void put_over_ground(builder *build) {
    mechanism *machine = build->machine;
    double lowest = INFINITY, gap = 0;
    for (int i = 0; i < machine->part_count; i++)
        lowest = fmin(lowest,
                      machine->parts[i].start.position.y - part_reach(&machine->parts[i], Y_AXIS));
    if (machine->setting == SETTING_DROPPED) {
        double speed = sqrt(2 * GRAVITY * machine->size * roll_scale(&build->dice, 0.2, 3));
        gap = speed * roll_between(&build->dice, 0.01, 0.08);
        add_velocity(machine, (dvec3){0, -speed, 0});
    }
    transform_mechanism(machine, (dquat){.w = 1}, 1, (dvec3){0, gap - lowest, 0});
}

static bool are_joined(const mechanism *machine, int a, int b) {
    for (int i = 0; i < machine->joint_count; i++) {
        const mechanism_joint *joint = &machine->joints[i];
        if (joint->type != LINK_GEAR &&
            ((joint->a == a && joint->b == b) || (joint->a == b && joint->b == a)))
            return true;
    }
    return false;
}

static bool parts_are_clear(const mechanism *machine) {
    for (int a = 0; a < machine->part_count; a++)
        for (int b = 0; b < a; b++) {
            const mechanism_part *one = &machine->parts[a], *other = &machine->parts[b];
            if (distance_between(one->start.position, other->start.position) <
                    part_radius(one) + part_radius(other) &&
                !are_joined(machine, a, b))
                return false;
        }
    return true;
}

void generate_mechanism(uint64_t seed, mechanism *machine) {
    *machine = (mechanism){0};
    builder build = {.dice = dice_for(seed), .machine = machine};
    roll_traits(&build);
    lay_out_family(&build);
    dquat orientation = roll_orientation(&build);
    transform_mechanism(machine, orientation, machine->size, (dvec3){0});
    roll_masses(&build);
    roll_materials(&build);
    roll_strengths(&build);
    if (machine->family == FAMILY_CART)
        roll_cart_along(&build, orientation);
    else
        stir(&build, orientation);
    if (machine->setting == SETTING_FREE)
        stop_drift(machine);
    if (mechanism_has_ground(machine))
        put_over_ground(&build);
    machine->collides_with_itself = !build.is_lossless && parts_are_clear(machine);
}
