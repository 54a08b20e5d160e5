/* The world as its builder sees it: parts, constraints and forces, with their properties.
 *
 * Objects live in slots, which are reused and mean nothing outside one cairn_world; a slot whose id
 * is zero is free. Nothing that reaches a result may depend on slots or on the order of any list
 * here: only on ids.
 */
#ifndef PHYSICS_MODEL_MODEL_H
#define PHYSICS_MODEL_MODEL_H

#include "model/catalogue.h"
#include "model/combine.h"
#include "model/layers.h"
#include "model/shape_library.h"

enum { MOST_FORCE_PARAMETERS = 16, MOST_KEYFRAMES = 1000 * 1000 };

#define FARTHEST_POSITION 1e12  /* m, along each axis */
#define FASTEST_SPEED 1e9f      /* m/s or rad/s, along each axis */
#define LONGEST_LINK 1e13f      /* m: more than any two positions are apart */
#define LARGEST_COORDINATE 1e30 /* m or rad */

/* Also makes a number of whatever is not one. */
static inline vec3 limit_speed(vec3 velocity) {
    return vec3_min(vec3_max(velocity, vec3_all(-FASTEST_SPEED)), vec3_all(FASTEST_SPEED));
}

/* What is not a number stays so, for health_check() to find. */
static inline double within_world(double coordinate) {
    coordinate = coordinate < -FARTHEST_POSITION ? -FARTHEST_POSITION : coordinate;
    return coordinate > FARTHEST_POSITION ? FARTHEST_POSITION : coordinate;
}

/* Along x, y and z, and then about them. */
enum { AXIS_COUNT = 6, FIRST_ANGULAR_AXIS = 3 };

typedef enum motion_type { MOTION_DYNAMIC, MOTION_KINEMATIC, MOTION_STATIC } motion_type;

typedef struct part_motion {
    pose pose;     /* of the part's origin */
    vec3 velocity; /* of its centre of mass */
    vec3 spin;
} part_motion;

typedef struct part {
    cairn_id id;
    const char *name; /* or NULL */
    uint64_t user_data;
    shape *shape;
    vec3 centre; /* of mass, in its own frame: as given, or its shape's */
    bool has_centre, has_inertia;
    uint8_t friction_combine, restitution_combine; /* each a combine_rule */
    /* Stale once the part's body has moved: dynamics_part_motion() is always right. */
    part_motion motion;
    float mass; /* as given, or from the density; positive for a dynamic part */
    float friction, restitution;
    float rolling_resistance; /* m: the torque that resists rolling, over the normal force */
    float linear_damping, angular_damping;
    vec3 surface_velocity;
    uint32_t group; /* parts of one group, other than zero, ignore each other */
    uint8_t layer;
    uint8_t motion_type;
    bool sensor, hooked;
    uint32_t first_constraint; /* see next_constraint() */
    uint32_t first_force;      /* and on by force.of_part */

    vec3 inertia;          /* kg·m²: principal moments about `centre`; see part_inertia() */
    quat inertia_rotation; /* turns the part's axes to theirs */
    pose target;           /* of a kinematic part's origin: see bodies/targets.c */
    bool has_target_position, has_target_rotation;
    float gravity_scale;
    bool has_locks;
    bool locks[AXIS_COUNT]; /* the world's axes that it cannot move along, or turn about */
    float density;
    bool has_mass, has_motion_type; /* given, rather than derived */
    uint32_t named_shape;           /* a slot of the shape library's names, or NONE */
    list_link of_named_shape;
    uint32_t mark; /* for a search, which leaves it NONE */
} part;

/* About its centre of mass, in its own axes, for 1 kg. */
static inline symmetric3 part_inertia(const part *part) {
    if (!part->has_inertia)
        return part->shape->inertia;
    return symmetric3_from_principal(part->inertia_rotation,
                                     vec3_scale(part->inertia, 1 / part->mass));
}

static inline float parts_friction(const part *a, const part *b) {
    return combine(a->friction, a->friction_combine, b->friction, b->friction_combine,
                   COMBINE_GEOMETRIC_MEAN);
}

static inline float parts_restitution(const part *a, const part *b) {
    return combine(a->restitution, a->restitution_combine, b->restitution, b->restitution_combine,
                   COMBINE_GREATEST);
}

/* A particle does not, unless it is given an inertia. */
static inline bool part_turns(const part *part) {
    return part->has_inertia || part->shape->outer_radius > 0;
}

typedef enum constraint_type {
    CONSTRAINT_ATTACH,
    CONSTRAINT_FIXED,
    CONSTRAINT_MOTOR,
    CONSTRAINT_PISTON,
    CONSTRAINT_BALL,
    CONSTRAINT_HINGE,
    CONSTRAINT_SLIDER,
    CONSTRAINT_SUSPENSION,
    CONSTRAINT_ROD,
    CONSTRAINT_ROPE,
    CONSTRAINT_GEAR,
    CONSTRAINT_SPRING,
    CONSTRAINT_BUNGEE,
    CONSTRAINT_MAGNET,
    CONSTRAINT_NO_COLLIDE,
    CONSTRAINT_GENERAL,
    CONSTRAINT_PULLEY,
    CONSTRAINT_TYPE_COUNT
} constraint_type;

/* Whether constraints of this type make their parts one body. */
static inline bool constraint_is_rigid(constraint_type type) {
    return type <= CONSTRAINT_PISTON;
}

/* Infinite where there is no limit. */
typedef struct range {
    double low, high;
} range;

/* All zero where there is none. */
typedef struct motor {
    float speed;     /* a servo's top speed, where zero is no limit */
    float max_force; /* zero turns it off; may be INFINITY */
    bool is_servo;
    double position;
} motor;

/* One axis of a general joint, in metres or in radians. All zero where it is locked. */
typedef struct joint_axis {
    bool is_free, has_spring, has_motor, is_servo;
    float limits[2];
    /* It exerts stiffness (position - coordinate) + damping (speed - the coordinate's rate). */
    struct {
        float stiffness, damping, position, speed, max_force;
    } spring;
    struct {
        float speed, max_force, position;
    } motor;
} joint_axis;

typedef struct keyframe {
    double time, value;
} keyframe;

/* A hard constraint's coordinate at age t:
 * offset + speed t + amplitude sin(2 pi t / period) + curve(t) + function(t). */
typedef struct drive {
    double born; /* the world's time at age zero */
    double offset, speed, amplitude, period;
    ARRAY(keyframe) curve; /* by rising time; straight between keyframes, level outside them */
    bool repeat;           /* the curve starts over after its last keyframe */
    const char *function;  /* or NULL */
} drive;

typedef struct constraint {
    cairn_id id;
    const char *name; /* or NULL */
    uint64_t user_data;
    constraint_type type;
    /* Slots of parts, where `a` is NONE for the world. A gear's are slots of hinges or sliders. */
    uint32_t a, b;
    list_link of_a, of_b; /* see next_constraint(); a gear is in no part's list */
    uint32_t first_gear;  /* hinge, slider: walked as a part's constraints are */
    bool collide, broken, has_motor;
    /* In each part's own frame, or the world's. Their x is the axis, and they coincide at
     * coordinate zero. A hard constraint reads only frame_a: its parts' poses say the rest. */
    pose frame_a, frame_b;
    /* As of the last step. It holds a hinge's whole turns, and a hard constraint's place. */
    double coordinate;
    float break_force, break_torque; /* INFINITY for never */

    range limits; /* hinge, slider, suspension; a ball's twist */
    motor motor;  /* hinge, slider, suspension */
    float cone;   /* ball: the greatest angle between the two x axes; PI or more for none */
    float length, restitution, winch;
    float stiffness, damping, strength;
    vec3 wheel_axis; /* suspension: unit, in the frames' axes */
    bool steers;     /* then wheel_axis is not along x */
    motor steering;  /* always a servo */
    range steering_limits;
    double ratio, phase; /* gear: b's coordinate = ratio * a's + phase */
    drive drive;
    /* No type has both, and nothing reads either without asking the type. */
    union {
        joint_axis axes[AXIS_COUNT]; /* general */
        /* pulley: fixed in the world. From a to over_a, plus ratio times from b to over_b, is at
         * most its length. */
        struct {
            dvec3 over_a, over_b;
        };
    };
} constraint;

typedef struct force {
    cairn_id id;
    const char *name; /* or NULL */
    uint64_t user_data;
    uint32_t type; /* its place in the table in forces/kinds.c */
    uint32_t part; /* a slot; NONE for water, which acts on every part */
    list_link of_part;
    const char *function; /* of a custom force; NULL for any other */
    /* A custom force's parameters. Every other kind keeps its own members in their place. */
    double parameters[MOST_FORCE_PARAMETERS];
    uint32_t parameter_count;
} force;

typedef struct settings {
    vec3 gravity, wind;
    double rate;
    bool sleep;
    /* The step at which the rate last changed, and the time then. */
    uint64_t epoch_step;
    double epoch_time;
} settings;

static inline double settings_time(const settings *settings, uint64_t step) {
    return settings->epoch_time + (double)(step - settings->epoch_step) / settings->rate;
}

typedef struct model {
    settings settings;
    uint64_t step;
    ARRAY(part) parts;
    ARRAY(constraint) constraints;
    ARRAY(force) forces;
    uint64_t layer_meets[MOST_LAYERS]; /* symmetric: bit j of entry i says that i and j collide */

    cairn_id next_id;
    catalogue catalogues[CAIRN_FORCE + 1]; /* by cairn_kind */
    roster moving_parts;                   /* those whose motion_type is not static */
    uint32_t moving_part_count;
    layer_table layers;
    shape_library shapes;
    string_pool strings;
    part standard_part; /* with every default, which a copy gives sooner than the schema does */
} model;

static inline double model_time_at(const model *model, uint64_t step) {
    return settings_time(&model->settings, step);
}

/* Walks the constraints of one part, from its first_constraint until NONE. */
static inline uint32_t next_constraint(const constraint *constraint, uint32_t part) {
    return constraint->a == part ? constraint->of_a.next : constraint->of_b.next;
}

/* Whether a rigid constraint joins the part to anything. */
static inline bool part_is_tied(const model *model, uint32_t part) {
    for (uint32_t slot = model->parts.items[part].first_constraint; slot != NONE;
         slot = next_constraint(&model->constraints.items[slot], part))
        if (constraint_is_rigid(model->constraints.items[slot].type))
            return true;
    return false;
}

#endif
