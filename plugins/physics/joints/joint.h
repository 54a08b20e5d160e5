/* Joints and soft links, in the form that the solver reads. */
#ifndef PHYSICS_JOINTS_JOINT_H
#define PHYSICS_JOINTS_JOINT_H

#include "bodies/body.h"
#include "joints/kinds.h"

enum {
    MOST_JOINT_BODIES = 4,
    JOINT_ROWS = 8,                   /* in a lane, and remembered from step to step */
    MOST_EXACT_ROWS = 3 * AXIS_COUNT, /* a limit, a spring and a motor on each axis */
    FIRST_PIN_ROW = 5 /* a pinned joint's last three rows hold its anchors together */
};

/* m/s or rad/s: the most at which a joint that has been pulled apart is put right. */
#define FASTEST_CORRECTION 20.0f

/* Radians a substep, squared. Iteration would shake a chain of stiffer springs apart, so it treats
 * them as it does joints. */
#define STIFFEST_SPRING 1.0f

/* Sixteen numbers, declared once for floats and once for lanes. */
#define JOINT_SETTINGS(real)                                                                 \
    struct {                                                                                 \
        real low, high;                /* limits; a rod's or rope's length is `high` */      \
        real motor_speed, motor_force; /* a winch's speed is `motor_speed` */                \
        real motor_position;           /* UNLIMITED unless it is a servo */                  \
        real stiffness, damping;       /* a magnet's strength is `stiffness` */              \
        real cone;                                                                           \
        real travel_x, travel_y; /* a suspension's axis, in frames whose x is the wheel's */ \
        real steer_low, steer_high, steer_speed, steer_force, steer_position;                \
        real restitution;                                                                    \
    }

/* In its body's frame, or the world's if the body is static. */
typedef struct joint_end {
    ROW vec3 anchor; /* from the body's centre; zero if static */
    uint32_t body;   /* NONE if static */
    quat frame;
} joint_end;

/* Kept in the same slot as its constraint. */
typedef struct joint {
    joint_end a, b;
    ROW float forces[JOINT_ROWS]; /* N or N·m, in the last substep */
    ROW vec3 force;
    vec3 torque; /* on b, about its anchor: the means over the last step */
    uint8_t kind;
    bool prescribed;     /* an end rides on a kinematic body or a drive */
    bool prevents_sleep; /* a motor or a winch keeps it from sleeping */
    bool collides;
    bool is_captive; /* only drives move its ends, so all that it can do is jam them */
    bool is_watched; /* after each step: it is winched, or can break */
    ROW JOINT_SETTINGS(float) settings;
    dvec3 ground; /* the anchor of a static end */
} joint;

static inline bool joint_is_solved(const joint *joint) {
    return joint->kind != JOINT_NONE && !joint->is_captive;
}

/* The lanes know only two bodies, which the solver moves or which stand still. */
static inline bool joint_needs_exact_solver(const joint *joint) {
    joint_traits traits = joint_traits_of(joint->kind);
    return joint->prescribed || traits.couples || traits.measure_exactly;
}

#endif
