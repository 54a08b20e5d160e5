/* The kit: a static library that makes a whole physics plugin of a solver. It is Cairn's own model,
 * with its world text, chunks, ids, commands, inverses and queries. It joins parts into rigid
 * bodies, moves the kinematic ones, applies damping, steers servos, winds winches, breaks joints
 * and makes events. The solver moves the dynamic bodies.
 *
 *   static bool step(void *world, const cairn_kit_step *step) { ... }
 *   static const cairn_kit_solver solver = {.size = sizeof solver, .step = step,
 *                                           .shapes = CAIRN_KIT_BIT(CAIRN_SHAPE_POINT)};
 *   CAIRN_KIT_PLUGIN("Particles", "1.0", solver);
 *
 * Link it as CMake's Cairn::kit, or pkg-config's cairn-kit.
 *
 * The kit owns every struct that it passes. A body or a joint stays where it is, from the call that
 * adds it to the call that removes it. An edit of anything that is not marked "each step" removes
 * it and adds another. The same world and commands make the same calls, in the same order.
 * Threads: any thread may use a world, one at a time. No exception may leave a solver's function.
 */
#ifndef CAIRN_PHYSICS_KIT_H
#define CAIRN_PHYSICS_KIT_H

#include "physics_queries.h"
#include "plugin.h"

typedef struct cairn_kit_pose {
    double position[3], rotation[4];
} cairn_kit_pose;

typedef struct cairn_kit_body cairn_kit_body;

typedef struct cairn_kit_part {
    uint32_t size;
    cairn_id id;
    cairn_kit_body *body;
    cairn_kit_pose pose; /* in its body's frame */
    cairn_shape_view shape;
} cairn_kit_part;

/* The frame of a dynamic body is at its centre of mass, along its principal axes. A static body has
 * one part, and that part's frame. Vectors are in world axes. */
struct cairn_kit_body {
    uint32_t size;
    uint32_t motion;             /* CAIRN_PART_STATIC, _KINEMATIC or _DYNAMIC */
    const cairn_kit_part *parts; /* by ascending id. Those of a dynamic body are convex. */
    size_t part_count;
    double mass;       /* zero unless it is dynamic */
    double inertia[3]; /* kg·m², about its own axes; zero too if it does not turn, as a point */

    /* Each step, the solver reads these and writes those of a dynamic body. Between steps the kit
     * may change its velocities or wake it, but never moves it. */
    cairn_kit_pose pose;
    double velocity[3], spin[3];
    bool is_asleep;

    /* Each step, these act on a dynamic body throughout. */
    double gravity[3];          /* m/s² */
    double force[3], torque[3]; /* at and about its centre of mass */

    void *user; /* the solver's own */
};

typedef enum cairn_kit_joint_type {
    /* The frames share their origin; or turn about their x; or slide along it. */
    CAIRN_KIT_BALL,
    CAIRN_KIT_HINGE,
    CAIRN_KIT_SLIDER,
    /* The distance between the frames' origins is `length`; or at most that. */
    CAIRN_KIT_ROD,
    CAIRN_KIT_ROPE,
    /* It pulls with stiffness (distance - length) + damping (the distance's rate). A bungee never
     * pushes, and exerts nothing while it is slack. */
    CAIRN_KIT_SPRING,
    CAIRN_KIT_BUNGEE
} cairn_kit_joint_type;

/* It joins two different bodies, of which at least one is dynamic. */
typedef struct cairn_kit_joint {
    uint32_t size;
    cairn_kit_joint_type type;
    cairn_id id;
    cairn_kit_body *a, *b;           /* `a` is NULL for the world */
    cairn_kit_pose frame_a, frame_b; /* in those bodies' frames; they coincide at coordinate 0 */
    double limits[2];                /* of the coordinate; infinite where there is none */
    double cone;                     /* ball: the greatest angle between the frames' x, or π */
    double motor_force; /* N·m or N, at most; zero for no motor, and may be infinite */
    double stiffness, damping;

    /* Each step. */
    double
        coordinate; /* b's travel along x, or its turn about x with whole turns; a ball's twist */
    double motor_speed; /* the coordinate's rate that the motor drives toward */
    double length;

    /* With CAIRN_KIT_LOADS, the solver writes the size of what it exerted on b in the step. */
    double force, torque; /* the torque is about frame_b's origin */

    void *user; /* the solver's own */
} cairn_kit_joint;

/* It lasts for the call that it is passed to. */
typedef struct cairn_kit_step {
    uint32_t size;
    bool allows_sleep;
    double duration;               /* s */
    const cairn_host *host;        /* for memory and threads */
    cairn_kit_body *const *bodies; /* the kinematic and the dynamic, by their first parts' ids */
    size_t body_count;
    cairn_kit_joint *const *joints; /* by ascending id */
    size_t joint_count;
} cairn_kit_step;

/* It lasts for the call that it is passed to. All its numbers are finite. */
typedef struct cairn_kit_ray {
    uint32_t size;
    double origin[3], direction[3]; /* the direction has unit length */
    double reach;                   /* m */
} cairn_kit_ray;

/* What a solver can hold besides shapes and joints, and the keys of world text that need it. */
enum {
    /* Bodies of several parts, or with any mass properties: the constraints `attach` and `fixed`,
     * and a part's `centre_of_mass`, `inertia` and `inertia_rotation`. */
    CAIRN_KIT_COMPOUNDS = 1u << 0,
    CAIRN_KIT_LIMITS = 1u << 1,  /* `limits`, `cone` and `twist` */
    CAIRN_KIT_MOTORS = 1u << 2,  /* `motor`, servos included */
    CAIRN_KIT_LOADS = 1u << 3,   /* `break_force` and `break_torque` */
    CAIRN_KIT_SENSORS = 1u << 4, /* `sensor` */
    CAIRN_KIT_ROLLING = 1u << 5  /* `rolling_resistance` */
};

/* For a set of cairn_shape_type, or of cairn_kit_joint_type. */
#define CAIRN_KIT_BIT(type) (1u << (type))

/* A world or a command that needs more than it holds is refused, and never reaches it. Every
 * function but `step` may be NULL. One that returns false or NULL has run out of memory, after
 * which the kit only closes the world. */
typedef struct cairn_kit_solver {
    uint32_t size;
    uint32_t shapes, joints, features; /* what it holds */
    /* Whether a step depends on nothing but the structs above, which the kit saves. Contacts that
     * are kept for warm starting, or timers for sleep, make that false: see physics_traits.h. */
    bool resumes_exactly;

    /* What it returns is the `world` of the other functions. */
    void *(*open)(const cairn_host *host);
    /* The kit has first removed every joint, and then every body. */
    void (*close)(void *world);

    bool (*add_body)(void *world, cairn_kit_body *body);
    /* The kit has first removed its joints. */
    void (*remove_body)(void *world, cairn_kit_body *body);
    bool (*add_joint)(void *world, cairn_kit_joint *joint);
    void (*remove_joint)(void *world, cairn_kit_joint *joint);

    bool (*step)(void *world, const cairn_kit_step *step);

    /* Finds the nearest part that cairn_kit_sees(), or returns false for none. It fills all of the
     * hit but its point, from zero, and must not alter any later step. Without it, the kit answers
     * rays as it does shape casts and overlaps: by trying every part in turn. */
    bool (*cast_ray)(void *world, const cairn_kit_ray *ray, cairn_hit *nearest);
} cairn_kit_solver;

typedef enum cairn_kit_response {
    CAIRN_KIT_IGNORE, /* by their layers, their group, or a constraint between them */
    CAIRN_KIT_SENSE,  /* they pass through each other, and their overlap is reported */
    CAIRN_KIT_COLLIDE
} cairn_kit_response;

typedef struct cairn_kit_contact_rule {
    uint32_t size;
    cairn_kit_response response;
    double friction, restitution;
    double rolling_resistance; /* m: the torque that resists rolling, over the normal force */
} cairn_kit_contact_rule;

#ifdef __cplusplus
extern "C" {
#endif

/* How two parts of different bodies meet in this step. [any thread] */
cairn_kit_contact_rule cairn_kit_meet(const cairn_kit_step *step, const cairn_kit_part *a,
                                      const cairn_kit_part *b);

/* Reports a point at which two parts touch in this step, or overlap if one is a sensor. `normal`
 * is from a to b, and the impulses (N·s) of a pair add up. From these the kit makes events, and
 * knows what to wake when a part is taken away. Parts that sleep need no report. False if memory
 * ran out. */
bool cairn_kit_touch(const cairn_kit_step *step, const cairn_kit_part *a, const cairn_kit_part *b,
                     const double point[3], const double normal[3], double impulse);

/* Whether the ray's filter lets it hit the part. */
bool cairn_kit_sees(const cairn_kit_ray *ray, const cairn_kit_part *part);

/* For CAIRN_KIT_PLUGIN. */
const void *cairn_kit_find_interface(const char *id);
extern const cairn_kit_solver *const cairn_kit_plugin_solver;

#ifdef __cplusplus
}
#endif

/* Defines the plugin's entry. Use it once, outside any namespace. */
#define CAIRN_KIT_PLUGIN(name, version, solver)                        \
    const cairn_kit_solver *const cairn_kit_plugin_solver = &(solver); \
    const cairn_plugin cairn_plugin_entry = {sizeof(cairn_plugin),     \
                                             CAIRN_ABI_VERSION,        \
                                             "physics",                \
                                             name,                     \
                                             version,                  \
                                             cairn_kit_find_interface}

#endif
