#include "idle_parts.h"

#include "families.h"

/* An idle part has this share of the mass of the part that carries it. */
#define IDLE_MASS_SHARE 1e-3
/* A carrier has at least this share of the heaviest part's mass, which keeps the idle part within
 * 100,000 to 1 of all. */
#define CARRIER_MASS_SHARE 1e-2
/* m. Farther than any mechanism reaches while it is watched. */
#define DISTANT 1000.0

static int roll_carrier(dice *dice, const mechanism *machine) {
    double least = CARRIER_MASS_SHARE * mechanism_heaviest(machine);
    int index = roll_below(dice, machine->part_count);
    while (machine->parts[index].mass < least)
        index = (index + 1) % machine->part_count;
    return index;
}

static double idle_radius(const mechanism_part *carrier) {
    return 0.5 * fmin(carrier->half.x, fmin(carrier->half.y, carrier->half.z));
}

static mechanism_part *add_pebble(mechanism *machine, const mechanism_part *carrier, dvec3 at) {
    double radius = idle_radius(carrier);
    mechanism_part *pebble =
        mechanism_add_part(machine, FORM_SPHERE, (dvec3){radius, radius, radius}, at);
    pebble->mass = IDLE_MASS_SHARE * carrier->mass;
    pebble->friction = 0.6;
    pebble->is_stranger = true;
    return pebble;
}

static void carry_along(mechanism_part *idle, const mechanism_part *carrier) {
    idle->start.velocity = motion_velocity_at(&carrier->start, idle->start.position);
    idle->start.spin = carrier->start.spin;
}

/* The normal of the face, cap or side that looks most nearly up. */
static dvec3 upper_normal(const mechanism_part *part) {
    dvec3 up = dquat_rotate(dquat_conjugate(part->start.rotation), Y_AXIS);
    if (part->form == FORM_BOX)
        *(fabs(up.x) < fabs(up.z) ? &up.x : &up.z) = 0;
    if (part->form != FORM_SPHERE)
        up = fabs(up.y) > hypot(up.x, up.z) ? (dvec3){0, up.y, 0} : (dvec3){up.x, 0, up.z};
    return dquat_rotate(part->start.rotation, dvec3_unit(up));
}

static double distance_to_bounds(const mechanism_part *part, dvec3 point) {
    dvec3 own =
        dquat_rotate(dquat_conjugate(part->start.rotation), dvec3_sub(point, part->start.position));
    return dvec3_length((dvec3){fmax(0, fabs(own.x) - part->half.x),
                                fmax(0, fabs(own.y) - part->half.y),
                                fmax(0, fabs(own.z) - part->half.z)});
}

/* Gives false if another part is in the way. */
static bool lay_pebble_on(mechanism *machine, const mechanism_part *carrier) {
    dvec3 normal = upper_normal(carrier);
    double radius = idle_radius(carrier);
    dvec3 at =
        dvec3_add_scaled(carrier->start.position, normal, part_reach(carrier, normal) + radius);
    for (int i = 0; i < machine->part_count; i++)
        if (&machine->parts[i] != carrier && distance_to_bounds(&machine->parts[i], at) < radius)
            return false;
    carry_along(add_pebble(machine, carrier, at), carrier);
    return true;
}

/* It lies just past the part that reaches farthest along x. */
static void lay_pebble_on_ground(mechanism *machine, const mechanism_part *like) {
    double radius = idle_radius(like);
    dvec3 at = {-INFINITY, radius, 0};
    for (int i = 0; i < machine->part_count; i++) {
        const mechanism_part *part = &machine->parts[i];
        double x = part->start.position.x + part_reach(part, X_AXIS) + 2 * radius;
        if (x > at.x)
            at = (dvec3){x, radius, part->start.position.z};
    }
    add_pebble(machine, like, at);
}

static void joint_tag_to(dice *dice, mechanism *machine, int index) {
    const mechanism_part *carrier = &machine->parts[index];
    dvec3 out = roll_direction(dice), axis = roll_direction(dice);
    dvec3 at = dvec3_add_scaled(carrier->start.position, out, idle_radius(carrier));
    mechanism_part *tag =
        add_pebble(machine, carrier, dvec3_add_scaled(at, out, idle_radius(carrier)));
    tag->is_intangible = true;
    carry_along(tag, carrier);
    link_type type = roll_one_in(dice, 2) ? LINK_BALL : LINK_HINGE;
    mechanism_add_joint(machine, type, index, machine->part_count - 1, at, axis);
}

static void add_distant_motor(mechanism *machine, const mechanism_part *like) {
    dvec3 at = {DISTANT, DISTANT, 0};
    add_pebble(machine, like, at);
    mechanism_add_joint(machine, LINK_HINGE, THE_WORLD, machine->part_count - 1, at, Z_AXIS)->hold =
        HOLD_RUNNING_MOTOR;
}

const char *add_idle_part(uint64_t seed, mechanism *machine) {
    dice dice = {~seed * 0x9e3779b97f4a7c15u};
    int index = roll_carrier(&dice, machine), choice = roll_below(&dice, 8);
    const mechanism_part *carrier = &machine->parts[index];
    if (choice == 0) {
        add_distant_motor(machine, carrier);
        return "a distant motor";
    }
    if (choice == 1 && mechanism_has_ground(machine)) {
        lay_pebble_on_ground(machine, carrier);
        return "a pebble on the ground";
    }
    if (choice <= 4 && machine->setting != SETTING_FREE && lay_pebble_on(machine, carrier))
        return "a pebble on a part";
    joint_tag_to(&dice, machine, index);
    return "a light jointed part";
}
