/* A mechanism as numbers that a judge can reason about, and as world text. */
#ifndef TESTS_PHYSICS_MECHANISMS_MECHANISM_H
#define TESTS_PHYSICS_MECHANISMS_MECHANISM_H

#include "test_mechanics.h"

enum { MOST_PARTS = 44, MOST_JOINTS = 128, THE_WORLD = -1 };

typedef enum family {
    FAMILY_CHAIN,
    FAMILY_TREE,
    FAMILY_HUB,
    FAMILY_FOUR_BAR,
    FAMILY_RING,
    FAMILY_PARALLEL_CRANKS,
    FAMILY_PINNED_TRUSS,
    FAMILY_ROD_TRUSS,
    FAMILY_GEAR_TRAIN,
    FAMILY_CART,
    FAMILY_COUNT
} family;

/* A free mechanism is weightless. The last two have the plane y = 0 under them. */
typedef enum setting {
    SETTING_FREE,
    SETTING_HUNG,
    SETTING_DROPPED,
    SETTING_RESTING,
    SETTING_COUNT
} setting;

typedef enum form { FORM_BOX, FORM_CYLINDER, FORM_SPHERE, FORM_COUNT } form;

/* Those from LINK_ROD to LINK_BUNGEE have two ends and a length. */
typedef enum link_type {
    LINK_BALL,
    LINK_HINGE,
    LINK_SLIDER,
    LINK_SUSPENSION,
    LINK_ROD,
    LINK_ROPE,
    LINK_SPRING,
    LINK_BUNGEE,
    LINK_GEAR,
    LINK_COUNT
} link_type;

/* A servo has no limit to its force, so it never leaves its target and does no work. */
typedef enum hold { HOLD_NONE, HOLD_SERVO, HOLD_BRAKE, HOLD_RUNNING_MOTOR } hold;

typedef struct part_motion {
    dvec3 position, velocity, spin;
    dquat rotation;
} part_motion;

typedef struct mechanism_part {
    form form;
    dvec3 half; /* m: half the extents of the box round it. A cylinder lies along y. */
    double mass, friction, restitution;
    bool is_intangible;
    bool is_stranger; /* it collides even with parts that ignore each other */
    part_motion start;
} mechanism_part;

/* Points and axes are in the world, as the mechanism starts. */
typedef struct mechanism_joint {
    link_type type;
    int a, b;         /* parts, or a gear's joints */
    dvec3 at_a, at_b; /* equal, unless it has two ends */
    dvec3 axis, wheel_axis;
    bool is_limited; /* a ball's limits are on its twist */
    double low, high;
    double cone; /* rad; zero for none */
    hold hold;
    double brake_force, length, stiffness, damping, restitution, ratio;
} mechanism_joint;

typedef struct mechanism {
    family family;
    setting setting;
    double size; /* m: the length of a typical part */
    bool is_fast, is_bouncy, collides_with_itself;
    int part_count, joint_count;
    mechanism_part parts[MOST_PARTS];
    mechanism_joint joints[MOST_JOINTS];
} mechanism;

extern const char *const family_names[FAMILY_COUNT];
extern const char *const setting_names[SETTING_COUNT];

static inline bool link_has_ends(link_type type) {
    return type >= LINK_ROD && type <= LINK_BUNGEE;
}

static inline bool mechanism_has_ground(const mechanism *machine) {
    return machine->setting >= SETTING_DROPPED;
}

static inline double mechanism_gravity(const mechanism *machine) {
    return machine->setting == SETTING_FREE ? 0 : GRAVITY;
}

/* At rest and unturned. It lasts as long as the mechanism. */
mechanism_part *mechanism_add_part(mechanism *machine, form shape, dvec3 half, dvec3 position);
mechanism_joint *mechanism_add_joint(mechanism *machine, link_type type, int a, int b, dvec3 at,
                                     dvec3 axis);

double mechanism_heaviest(const mechanism *machine);
double mechanism_lightest(const mechanism *machine);

/* Its principal moments, in its own axes. */
dvec3 part_inertia(const mechanism_part *part);
/* Of the least sphere round it. */
double part_radius(const mechanism_part *part);
/* How far it reaches from its centre along a unit vector, as it starts. */
double part_reach(const mechanism_part *part, dvec3 direction);
dvec3 motion_velocity_at(const part_motion *motion, dvec3 point);

/* Appends world text, in which the parts and the joints have ids in their own order. */
void mechanism_write(const mechanism *machine, int rate, byte_buffer *text);

#endif
