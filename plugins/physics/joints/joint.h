/* Joints and soft links, in the form that the solver reads. */
#ifndef PHYSICS_JOINTS_JOINT_H
#define PHYSICS_JOINTS_JOINT_H

#include "bodies/body.h"

enum {
    JOINT_ROWS = 8,
    FIRST_PIN_ROW = 5 /* a pinned joint's last three rows hold its anchors together */
};

typedef enum joint_kind {
    JOINT_BALL,
    JOINT_LIMITED_BALL,
    JOINT_HINGE,
    JOINT_SLIDER,
    JOINT_SUSPENSION,
    JOINT_STEERED_SUSPENSION,
    JOINT_ROD,
    JOINT_ROPE,
    JOINT_SPRING,
    JOINT_POINT_SPRING, /* of no length, and so with no direction of its own */
    JOINT_BUNGEE,
    JOINT_MAGNET,
    JOINT_GEAR, /* has up to four bodies, so only the direct solver takes it */
    JOINT_KIND_COUNT,
    JOINT_NONE = JOINT_KIND_COUNT /* rigid, broken, or with nothing to move */
} joint_kind;

static inline bool joint_is_soft(joint_kind kind) {
    return kind >= JOINT_SPRING && kind <= JOINT_MAGNET;
}

/* Whether it pulls along the line between its anchors, and has a length there. */
static inline bool joint_is_line(joint_kind kind) {
    return kind == JOINT_ROD || kind == JOINT_ROPE || kind == JOINT_SPRING || kind == JOINT_BUNGEE;
}

static inline bool joint_is_pinned(joint_kind kind) {
    return kind <= JOINT_HINGE;
}

static inline bool joint_has_frames(joint_kind kind) {
    return kind >= JOINT_LIMITED_BALL && kind <= JOINT_STEERED_SUSPENSION;
}

/* Whether it follows an angle through whole turns. */
static inline bool joint_counts_turns(joint_kind kind) {
    return kind == JOINT_LIMITED_BALL || kind == JOINT_HINGE;
}

/* Radians a substep, squared. Iteration would shake a chain of stiffer springs apart, so it treats
 * them as it does joints. */
#define STIFFEST_SPRING 1.0f

/* What stands for "no limit": it survives the solver's arithmetic, which infinity would not. */
#define UNLIMITED 1e20f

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
        real unused;                                                                         \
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
    float carried;                /* N: the mean over the last step */
    float break_force;
    float tally;                 /* a machine's joint's impulse, over the substeps so far */
    float parting, first_length; /* m/s and m: a tended rope's, as the step began */
    uint8_t kind;
    bool prescribed; /* an end rides on a kinematic body or a drive */
    bool restless;   /* a motor or a winch keeps it from sleeping */
    bool collides;
    bool tended;   /* a rope that bounces or is winched */
    bool direct;   /* belongs to a machine */
    bool strained; /* would, if that were not too much work */
    ROW JOINT_SETTINGS(float) settings;
    dvec3 ground; /* the anchor of a static end */
} joint;

/* Joints that the direct solver takes together. */
typedef struct machine {
    uint32_t first, count; /* among the machines' joints, in the order of elimination */
    uint32_t body;         /* any of its dynamic ones */
    float mass;            /* of all of them */
} machine;

typedef struct machine_joint {
    uint32_t slot;
    uint32_t first_neighbour; /* the first of its machine's joints that shares a body with it */
} machine_joint;

#endif
