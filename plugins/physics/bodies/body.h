/* Bodies: what the solver moves.
 *
 * Attached parts make a rigid segment; hard constraints join segments into a tree; and the whole
 * tree is one body, whose shape and inertia change as its drives prescribe. A static part is always
 * a body by itself, and what is tied to it is anchored.
 */
#ifndef PHYSICS_BODIES_BODY_H
#define PHYSICS_BODIES_BODY_H

#include "broadphase/tree.h"
#include "core/precise.h"
#include "model/model.h"

/* The solver loads and stores eight floats at a time: a member with this mark starts such a row. */
#define ROW _Alignas(32)

/* What stands for "no limit": it survives the solver's arithmetic, which infinity would not. */
#define UNLIMITED 1e20f

enum { FREEDOMS = 6 }; /* a velocity, then a spin */

typedef struct dbox {
    dvec3 low, high;
} dbox;

/* The velocity of the point at a body's centre, and the spin. */
typedef struct twist {
    vec3 velocity, spin;
} twist;

static inline vec3 twist_at(twist motion, vec3 lever) {
    return vec3_add(motion.velocity, vec3_cross(motion.spin, lever));
}

static inline twist twist_add(twist a, twist b) {
    return (twist){vec3_add(a.velocity, b.velocity), vec3_add(a.spin, b.spin)};
}

static inline twist twist_rotate(quat rotation, twist a) {
    return (twist){quat_rotate(rotation, a.velocity), quat_rotate(rotation, a.spin)};
}

/* A compound is described at rest: in its first part's frame, as it was when it was assembled. */
typedef struct member {
    uint32_t part, segment;
    transform rest;
    transform local; /* now, about the body's centre */
} member;

typedef struct segment {
    uint32_t parent;     /* an earlier segment; the first has none */
    uint32_t constraint; /* the motor or piston that moves it */
    bool slides;
    vec3 pivot, axis; /* at rest; the axis is reversed if the parent holds the constraint's b */
    double rest_coordinate, coordinate;
    float rate;      /* of the coordinate */
    int8_t blocked;  /* the sign of the rates that a jam does not allow */
    bool is_stalled; /* for that reason, in this step */
    float retreat; /* of the coordinate, at the end of this step: it has gone too far into a jam */
    float jam_pull, jam_size, jam_excess, jam_reach; /* scratch: see stalls.c */

    transform place; /* from rest to now */
    twist motion;    /* relative to the body, in its axes */
} segment;

/* What colliding costs. See contacts/workload.h. */
typedef struct workload {
    uint64_t part_pairs; /* each takes memory */
    uint64_t effort;     /* their time, where two boxes take 1 */
    uint64_t triangles;  /* of meshes and heightfields */
} workload;

typedef struct compound {
    ARRAY(member) members; /* by ascending id */
    ARRAY(segment) segments;
    tree tree;                    /* of members, about the body's centre */
    slot_list anchors;            /* the static parts that it is tied to */
    bool anchored;                /* to those, or to the world */
    vec3 centre, centre_velocity; /* in the frame of rest */
    vec3 inner_momentum;          /* angular, of the segments' own motion, in the body's axes */
    vec3 paid_momentum;   /* within a step: that, in world axes, as the spin allows for it */
    vec3 paid_in_attempt; /* the same, within a slice that may yet be thrown away */
    float inner_speed;    /* of its fastest point, relative to the body */
    workload workload;    /* the sum of its shapes' */
} compound;

typedef enum body_home {
    HOME_STATIC,
    HOME_ASLEEP,
    HOME_AWAKE,
    HOME_PLANES, /* unbounded, so kept in a list */
    HOME_NONE
} body_home;

typedef enum method {
    METHOD_ITERATE,
    METHOD_ARTICULATE, /* trees of joints are solved directly, in the lanes; the rest is iterated */
    METHOD_EXACT_JOINTS, /* and contacts iterated, where all of it would be beyond the budget */
    METHOD_EXACT
} method;

/* What an island's errors have called for. Zero is the least. See solver/effort.h. */
typedef struct effort {
    uint32_t substeps : 7; /* in a step; a body has zero for the base */
    uint32_t method : 2;
    uint32_t backoff : 3;                   /* it tries less every 4 steps times 2 to this power */
    uint32_t exact_bar : 6, joints_bar : 6; /* the sizes at which those methods proved too dear */
} effort;

/* A bit for each of the six axes. */
typedef uint8_t axis_set;
enum {
    LINEAR_AXES = (1 << FIRST_ANGULAR_AXIS) - 1,
    ANGULAR_AXES = LINEAR_AXES << FIRST_ANGULAR_AXIS
};

enum { WHOLE_SHARE = UINT16_MAX };

typedef struct body {
    _Alignas(64) dvec3 position; /* of its centre of mass */
    float sweep_radius;          /* as a shape's; zero if static */
    float turn_reach;            /* how far spin and drives can move its surface in one step */
    ROW vec3 velocity;
    float inverse_mass;
    vec3 spin;
    float inner_radius; /* of its thinnest part; INFINITY for terrain */

    ROW quat rotation;
    quat principal; /* the axes of inertia, in the body's frame */
    ROW vec3 inverse_inertia;
    float linear_damping, angular_damping;
    float outer_radius;
    float rest_time; /* s for which it has been nearly still */
    effort effort;

    dbox bounds; /* loose: they last some steps */
    uint64_t layers, layers_met;

    cairn_id id; /* its first part's; zero for a free slot */
    compound *compound;
    box3 local_bounds;
    uint32_t part;        /* its first */
    uint32_t first_pair;  /* see next_pair() */
    uint32_t move;        /* its entry among the broad phase's moves, or NONE */
    uint32_t first_force; /* its first entry among the applied forces, or NONE */
    /* For how long its speed has been steady, and at what: as shares, out of WHOLE_SHARE, of the
     * time and the speed that sleep asks for. */
    uint16_t steady_time, steady_speed;
    uint8_t motion_type : 2;
    axis_set locks : AXIS_COUNT; /* all its parts', if it is dynamic */
    uint8_t home : 3;
    bool is_unchecked : 1;       /* it has a new velocity, which its bounds have yet to allow for */
    uint8_t depenetration_steps; /* that are left, for an overlap that it was built with */
    bool has_moved : 1;          /* so its parts' own `motion` is stale */
    bool has_sensor : 1, has_conveyor : 1;
    bool scales_gravity : 1;
    bool forced : 1, driving : 1; /* a force, or a drive, keeps it from sleeping */
    bool is_knocked_on : 1;       /* within a step: see contacts/propagation.c */
    bool listed : 1;              /* scratch: is in a list that is being made */
} body;

_Static_assert(sizeof(body) == 4 * CACHE_LINE, "a body is read a line at a time");

/* Where a part is held. */
typedef struct membership {
    uint32_t body, member;
} membership;

/* What is kept from step to step has to be a number that a file can hold, and a zero no sign. */
static inline float usable(double value) {
    return fabs(value) < 1e30 && fabs(value) > DUST ? (float)value : 0;
}

static inline vec3 usable_vector(vec3 a) {
    return (vec3){usable(a.x), usable(a.y), usable(a.z)};
}

static inline void body_displace(body *body, vec3 shift, quat turn) {
    dvec3 moved = dvec3_offset(body->position, shift);
    quat turned = quat_normalize(quat_multiply(turn, body->rotation));
    body->position = (dvec3){within_world(moved.x), within_world(moved.y), within_world(moved.z)};
    body->rotation = (quat){without_dust(turned.x), without_dust(turned.y), without_dust(turned.z),
                            without_dust(turned.w)};
    body->has_moved = true;
}

static inline pose body_pose(const body *body) {
    return (pose){body->position, body->rotation};
}

static inline twist body_twist(const body *body) {
    return (twist){body->velocity, body->spin};
}

static inline bool body_is_dynamic(const body *body) {
    return body->motion_type == MOTION_DYNAMIC;
}

/* Past this ratio of its moments, a body that swings within a step leaves its first inertia and
 * levers too far behind: spin about its long axis would be taken for tumbling, and gain energy. */
#define SLENDER_RATIO 10.0f

static inline bool body_is_slender(const body *body) {
    vec3 inverse = body->inverse_inertia;
    return maximum(inverse.x, maximum(inverse.y, inverse.z)) >
           SLENDER_RATIO * minimum(inverse.x, minimum(inverse.y, inverse.z));
}

static inline bool body_is_uneven(const body *body) {
    vec3 inverse = body->inverse_inertia;
    return inverse.x != inverse.y || inverse.x != inverse.z;
}

static inline bool body_has_drives(const body *body) {
    return body->compound && body->compound->segments.count > 1;
}

static inline uint32_t body_member_count(const body *body) {
    return body->compound ? body->compound->members.count : 1;
}

static inline uint32_t body_part(const body *body, uint32_t member) {
    return body->compound ? body->compound->members.items[member].part : body->part;
}

/* A member's frame, about the body's centre. */
static inline transform body_member_local(const body *body, uint32_t member, const part *part) {
    return body->compound ? body->compound->members.items[member].local
                          : (transform){vec3_negate(part->centre), NO_ROTATION};
}

/* Of a one-part body's part. */
static inline dvec3 body_origin(const body *body, const part *part) {
    if (vec3_is_zero(part->centre))
        return body->position;
    return dvec3_offset(body->position, quat_rotate(body->rotation, vec3_negate(part->centre)));
}

static inline pose body_member_pose(const body *body, uint32_t member, const part *part) {
    if (body->compound)
        return pose_compose(body_pose(body), body->compound->members.items[member].local);
    return (pose){body_origin(body, part), body->rotation};
}

/* How the drives move a member, in the body's axes. */
static inline twist body_inner_twist(const body *body, uint32_t member) {
    if (!body_has_drives(body))
        return (twist){{0, 0, 0}, {0, 0, 0}};
    return body->compound->segments.items[body->compound->members.items[member].segment].motion;
}

/* All of a member's motion, in world axes. */
static inline twist body_member_twist(const body *body, uint32_t member) {
    if (!body_has_drives(body))
        return body_twist(body);
    return twist_add(body_twist(body),
                     twist_rotate(body->rotation, body_inner_twist(body, member)));
}

/* Without its parts along the axes whose bits are the lowest three. */
static inline vec3 vec3_without(vec3 a, uint32_t axes) {
    return (vec3){axes & 1 ? 0 : a.x, axes & 2 ? 0 : a.y, axes & 4 ? 0 : a.z};
}

static inline twist twist_without(twist a, axis_set locks) {
    return (twist){vec3_without(a.velocity, locks),
                   vec3_without(a.spin, locks >> FIRST_ANGULAR_AXIS)};
}

static inline void body_obey_locks(body *body) {
    twist free = twist_without(body_twist(body), body->locks);
    body->velocity = free.velocity;
    body->spin = free.spin;
}

/* These three are in locks.c, and in world axes. The first has no products with a locked axis, so
 * that nothing about a free one turns it. The others are the inverse of what is left about the free
 * axes, and zero about the locked. */
dsymmetric3 locked_inertia(dsymmetric3 inertia, axis_set locks);
dsymmetric3 locked_inverse_inertia(dsymmetric3 inverse, axis_set locks);
symmetric3 body_locked_inverse_inertia(const body *body, quat rotation);

/* In world axes, for a body turned to `rotation`. */
static inline symmetric3 body_inverse_inertia(const body *body, quat rotation) {
    if (body->locks & ANGULAR_AXES)
        return body_locked_inverse_inertia(body, rotation);
    return symmetric3_from_principal(quat_multiply(rotation, body->principal),
                                     body->inverse_inertia);
}

#endif
