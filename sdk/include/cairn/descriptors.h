/* Shapes, parts, constraints, forces and settings as structs. Each member is the key of the same
 * name in world text, whose manual page gives its meaning, unit, range and default.
 *
 * A member that is zero is left out: a new object takes the default, and an old one keeps what it
 * has. To mean zero or false, say so in `given`. To go back to the default, say so in `reset`.
 *
 *   cairn_part_desc ice = {.shape = {CAIRN_SHAPE_BOX, .size = {2, 1, 2}}, .given.friction = true};
 *   cairn_constraint_desc brake = {.motor = {.speed = throttle, .given.speed = true}};
 *
 * Pointers are borrowed for the call. What is `reserved` must be zero; later versions grow into it.
 */
#ifndef CAIRN_DESCRIPTORS_H
#define CAIRN_DESCRIPTORS_H

#include "physics.h"

/* A size, a radius or a length that is zero is 1, 0.5 or 1 m. Indices count from zero. */
typedef struct cairn_shape_desc {
    cairn_shape_type type;
    float size[3];        /* box, wedge */
    float radius, length; /* sphere, capsule, cylinder */
    const char *name;     /* of one of the world's named shapes, in place of all the rest */

    const float *points, *vertices;    /* hull; mesh: three floats each */
    const uint32_t *faces, *triangles; /* hull, where they are optional; mesh: three indices each */
    uint32_t point_count, vertex_count, face_count, triangle_count;

    uint32_t columns, rows; /* heightfield */
    float spacing[2];
    const float *heights;
    uint32_t height_count;

    uint64_t reserved[4];
} cairn_shape_desc;

typedef enum cairn_motion {
    CAIRN_MOTION_DEFAULT, /* static on the terrain layer, and dynamic on any other */
    CAIRN_MOTION_DYNAMIC,
    CAIRN_MOTION_KINEMATIC,
    CAIRN_MOTION_STATIC
} cairn_motion;

typedef enum cairn_combine {
    CAIRN_COMBINE_DEFAULT,
    CAIRN_COMBINE_GEOMETRIC_MEAN,
    CAIRN_COMBINE_PRODUCT,
    CAIRN_COMBINE_GREATEST,
    CAIRN_COMBINE_LEAST,
    CAIRN_COMBINE_MEAN
} cairn_combine;

/* All six are given together. */
typedef struct cairn_locks_desc {
    bool linear_x, linear_y, linear_z, angular_x, angular_y, angular_z;
} cairn_locks_desc;

typedef struct cairn_part_keys {
    bool id, name, user_data, shape, layer, motion, position, rotation, velocity, spin,
        target_position, target_rotation, density, mass, centre_of_mass, inertia, inertia_rotation,
        friction, restitution, friction_combine, restitution_combine, rolling_resistance,
        linear_damping, angular_damping, gravity_scale, locks, surface_velocity, sensor, hooked,
        group, reserved[18];
} cairn_part_keys;

typedef struct cairn_part_desc {
    cairn_shape_desc shape; /* zero is a point */
    cairn_id id;
    const char *name;
    uint64_t user_data; /* below 2^53 */
    const char *layer;
    cairn_motion motion;

    double position[3];
    float rotation[4];
    float velocity[3], spin[3];
    double target_position[3];
    float target_rotation[4];

    float density, mass;
    float centre_of_mass[3], inertia[3], inertia_rotation[4];
    float friction, restitution;
    cairn_combine friction_combine, restitution_combine;
    float rolling_resistance, linear_damping, angular_damping, gravity_scale;
    cairn_locks_desc locks;
    float surface_velocity[3];
    bool sensor, hooked;
    uint32_t group;

    cairn_part_keys given, reset;
    uint64_t reserved[8];
} cairn_part_desc;

typedef enum cairn_constraint_type {
    CAIRN_CONSTRAINT_DEFAULT, /* a new constraint is an attachment, and an old one keeps its type */
    CAIRN_CONSTRAINT_ATTACH,
    CAIRN_CONSTRAINT_FIXED,
    CAIRN_CONSTRAINT_MOTOR,
    CAIRN_CONSTRAINT_PISTON,
    CAIRN_CONSTRAINT_BALL,
    CAIRN_CONSTRAINT_HINGE,
    CAIRN_CONSTRAINT_SLIDER,
    CAIRN_CONSTRAINT_SUSPENSION,
    CAIRN_CONSTRAINT_ROD,
    CAIRN_CONSTRAINT_ROPE,
    CAIRN_CONSTRAINT_GEAR,
    CAIRN_CONSTRAINT_SPRING,
    CAIRN_CONSTRAINT_BUNGEE,
    CAIRN_CONSTRAINT_MAGNET,
    CAIRN_CONSTRAINT_NO_COLLIDE,
    CAIRN_CONSTRAINT_GENERAL,
    CAIRN_CONSTRAINT_PULLEY
} cairn_constraint_type;

/* Each of the next five is given if any of its members is. In limits, in a `max_force` and in
 * whatever else has no limit by default, INFINITY is no limit. */

typedef struct cairn_frame_desc {
    double position[3];
    float rotation[4];
    struct {
        bool position, rotation;
    } given, reset;
} cairn_frame_desc;

typedef struct cairn_motor_desc {
    float speed, max_force;
    double position; /* makes it a servo */
    struct {
        bool speed, max_force, position;
    } given, reset;
} cairn_motor_desc;

typedef struct cairn_steering_desc {
    double angle, limits[2];
    float speed, max_force;
    struct {
        bool angle, limits, speed, max_force;
    } given, reset;
} cairn_steering_desc;

typedef struct cairn_spring_desc {
    float stiffness, damping, position, speed, max_force;
    struct {
        bool stiffness, damping, position, speed, max_force;
    } given, reset;
} cairn_spring_desc;

/* An axis of a general joint, which is locked unless it is given. */
typedef struct cairn_axis_desc {
    float limits[2];
    cairn_spring_desc spring;
    cairn_motor_desc motor;
    struct {
        bool limits, spring, motor;
    } given, reset;
} cairn_axis_desc;

typedef struct cairn_constraint_keys {
    bool id, name, user_data, type, a, b, at, at_a, at_b, axis, wheel_axis, orientation, frame_a,
        frame_b, frame_wheel_axis, coordinate, collide, broken, break_force, break_torque, limits,
        cone, twist, motor, steering, length, restitution, winch, stiffness, damping, strength,
        ratio, phase, over_a, over_b, speed, amplitude, period, curve, repeat, function, born,
        offset, linear_x, linear_y, linear_z, angular_x, angular_y, angular_z, reserved[15];
} cairn_constraint_keys;

/* A member that the type does not have is an error. */
typedef struct cairn_constraint_desc {
    cairn_constraint_type type;
    cairn_id a, b; /* a is zero for the world */
    cairn_id id;
    const char *name;
    uint64_t user_data;

    /* Where it is, in the world. The origin is zero too, so it has to be `given`. */
    double at[3], at_a[3], at_b[3];
    float axis[3], wheel_axis[3], orientation[4];
    /* Or else in its parts' own frames, which is how it is read back. */
    cairn_frame_desc frame_a, frame_b;
    float frame_wheel_axis[3];
    double coordinate;

    bool collide, broken;
    float break_force, break_torque;
    double limits[2], twist[2];
    float cone;
    cairn_motor_desc motor;
    cairn_steering_desc steering;
    float length, restitution, winch, stiffness, damping, strength;
    double ratio, phase;
    double over_a[3], over_b[3];

    /* The drive of a motor or a piston. */
    double speed, amplitude, period, born, offset;
    const double *curve; /* a time and a coordinate for each keyframe */
    uint32_t keyframe_count;
    bool repeat;
    const char *function;

    cairn_axis_desc linear_x, linear_y, linear_z, angular_x, angular_y, angular_z;

    cairn_constraint_keys given, reset;
    uint64_t reserved[8];
} cairn_constraint_desc;

typedef enum cairn_force_type {
    CAIRN_FORCE_DEFAULT, /* a new force is a thrust, and an old one keeps its type */
    CAIRN_FORCE_THRUST,
    CAIRN_FORCE_DRAG,
    CAIRN_FORCE_AERO,
    CAIRN_FORCE_WATER,
    CAIRN_FORCE_CUSTOM
} cairn_force_type;

typedef enum cairn_fluid { CAIRN_FLUID_AIR, CAIRN_FLUID_WATER } cairn_fluid;

typedef struct cairn_force_keys {
    bool id, name, user_data, type, part, at, force, throttle, linear, quadratic, tensor,
        tensor_low, tensor_high, control, fluid, level, density, drag, function, parameters,
        reserved[12];
} cairn_force_keys;

typedef struct cairn_force_desc {
    cairn_force_type type;
    cairn_id part;
    cairn_id id;
    const char *name;
    uint64_t user_data;

    float at[3];                                             /* thrust, aero */
    float force[3], throttle;                                /* thrust */
    float linear, quadratic;                                 /* drag */
    float tensor[9], tensor_low[9], tensor_high[9], control; /* aero */
    cairn_fluid fluid;
    double level; /* water */
    float density, drag;
    const char *function; /* custom */
    const double *parameters;
    uint32_t parameter_count;

    cairn_force_keys given, reset;
    uint64_t reserved[8];
} cairn_force_desc;

typedef struct cairn_settings_desc {
    float gravity[3];
    double rate;
    bool sleep;
    float wind[3];
    struct {
        bool gravity, rate, sleep, wind, reserved[12];
    } given, reset;
    uint64_t reserved[8];
} cairn_settings_desc;

#endif
