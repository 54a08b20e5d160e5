/* dynamics/dynamics.h, for a solver of cairn/physics_kit.h.
 *
 * The model's parts always have their present motion. Bodies are made from them when they are first
 * needed, and are dropped at any edit. A body that has stepped is more precise than its parts, and
 * is therefore saved.
 *
 * Reading must not alter a run, though a solver may depend on the order of what it is told. So a
 * solver that has stepped is told of each command at once; one that has not is told only for a ray,
 * and is opened afresh for the first step.
 */
#ifndef PHYSICS_KIT_KIT_H
#define PHYSICS_KIT_KIT_H

#include "core/events.h"
#include "core/precise.h"
#include "dynamics/dynamics.h"

#include <cairn/physics_kit.h>

#define SOLVER cairn_kit_plugin_solver

typedef struct body {
    cairn_kit_body shown;
    bool is_in_solver, has_stepped;
    double linear_damping, angular_damping, gravity_scale;
    /* As the step began. */
    struct {
        dtransform pose;
        dvec3 velocity, spin;
    } before;
    uint32_t *slots; /* of its parts */
    cairn_kit_part parts[];
} body;

/* A force at a part's centre of mass and a torque, for the coming step. */
typedef struct push {
    cairn_id part;
    dvec3 force, torque;
} push;

typedef struct dynamics {
    cairn_kit_step step; /* first, so that the solver's calls find the rest */
    cairn_world *world;
    model *model;
    heap *heap;

    /* By the model's slots. Each is NULL, or ends early, where there is none. */
    ARRAY(cairn_kit_part *) parts;
    ARRAY(cairn_kit_joint *) joints;
    bool is_assembled;  /* at least once: from then on `loose_parts` is kept */
    roster loose_parts; /* that have lost their bodies, or are new */

    bool has_cache; /* it was opened with one */

    void *solver;
    bool is_solver_open, has_solver_stepped;
    roster new_bodies, new_joints; /* for an open solver; a body by its first part */

    ARRAY(cairn_kit_body *) stepped_bodies;
    ARRAY(cairn_kit_joint *) stepped_joints;
    ARRAY(push) pushes;
    /* The pairs that touch, each as the event that began it, and this step's reports of them. */
    event_list touches, reports;
    event_list events;
    uint64_t refused_steps, failed_steps, failed_step;
    cairn_id failed_part;
} dynamics;

_Static_assert(sizeof(cairn_kit_pose) == sizeof(dtransform), "a pose converts to a dtransform");

static inline dtransform frame_load(const cairn_kit_pose *pose) {
    dtransform frame;
    memcpy(&frame, pose, sizeof frame);
    return frame;
}

static inline cairn_kit_pose frame_show(dtransform frame) {
    cairn_kit_pose pose;
    memcpy(&pose, &frame, sizeof pose);
    return pose;
}

static inline dtransform frame_widen(pose pose) {
    return (dtransform){pose.position, dquat_unit(quat_widen(pose.rotation))};
}

static inline quat dquat_narrow(dquat q) {
    return (quat){(float)q.x, (float)q.y, (float)q.z, (float)q.w};
}

static inline part *part_at(const dynamics *dynamics, uint32_t slot) {
    return &dynamics->model->parts.items[slot];
}

static inline constraint *constraint_at(const dynamics *dynamics, uint32_t slot) {
    return &dynamics->model->constraints.items[slot];
}

/* These three take NONE too, and give NULL where there is none. */

static inline cairn_kit_part *member_of(const dynamics *dynamics, uint32_t part) {
    return part < dynamics->parts.count ? dynamics->parts.items[part] : NULL;
}

static inline body *body_of(const dynamics *dynamics, uint32_t part) {
    return member_of(dynamics, part) ? (body *)member_of(dynamics, part)->body : NULL;
}

static inline cairn_kit_joint *joint_of(const dynamics *dynamics, uint32_t constraint) {
    return constraint < dynamics->joints.count ? dynamics->joints.items[constraint] : NULL;
}

/* Gives an array of pointers a NULL for each of `wanted` slots that it lacks. */
#define COVER_SLOTS(heap, array, wanted) \
    while ((array).count < (wanted))     \
    (*ARRAY_ADD(heap, array) = NULL)

#define FOR_EACH_CONSTRAINT(slot, dynamics, part)                                   \
    for (uint32_t slot = part_at(dynamics, part)->first_constraint; (slot) != NONE; \
         (slot) = next_constraint(constraint_at(dynamics, slot), part))

static inline const part *model_part(const dynamics *dynamics, const cairn_kit_part *member) {
    const body *owner = (const body *)member->body;
    return part_at(dynamics, owner->slots[member - owner->parts]);
}

static inline bool is_dynamic(const body *body) {
    return body && body->shown.motion == CAIRN_PART_DYNAMIC;
}

static inline void wake(body *body) {
    if (body)
        body->shown.is_asleep = false;
}

/* From a body's origin to a part's centre of mass. */
static inline dvec3 lever_of(const dynamics *dynamics, uint32_t part) {
    const cairn_kit_part *member = member_of(dynamics, part);
    dvec3 centre = vec3_widen(part_at(dynamics, part)->centre);
    return dquat_rotate(frame_load(&member->body->pose).rotation,
                        dtransform_point(frame_load(&member->pose), centre));
}

/* Each file below uses only those above it. */

/* holding.c */
/* False for a type of constraint that is no joint to the solver. */
bool joint_type_of(constraint_type type, cairn_kit_joint_type *found);

/* readout.c */
/* The coordinate of a hinge or a slider, or a ball's twist, as its parts stand. An angle is taken
 * in the turn that is nearest to `near`. */
double constraint_coordinate(const dynamics *dynamics, const constraint *constraint, double near);
/* The rate of that, or else of its length. */
double constraint_rate(const dynamics *dynamics, const constraint *constraint);

/* touches.c */
/* Wakes both sides of each touch of the part, or of any part that has lost its body. */
void touches_wake_around(dynamics *dynamics, cairn_id part);
/* Turns the step's reports into events, and sorts those with any others. */
void touches_make_events(dynamics *dynamics);

/* joints.c */
/* Gives the solver a joint for the constraint, if it has none and needs one. */
void joint_add(dynamics *dynamics, uint32_t slot);
/* Takes the constraint's joint from the solver, if it has one, and lists it to be added again. */
void joint_drop(dynamics *dynamics, uint32_t slot);
void joints_remove_all(dynamics *dynamics);
void joints_begin_step(dynamics *dynamics);
void joints_end_step(dynamics *dynamics);

/* mass.c */
/* Gives a body its frame, mass properties and velocities from its parts, and them their poses. */
void body_weigh(const dynamics *dynamics, body *body);
/* The spin that a dynamic body gets from an angular momentum. */
dvec3 body_spin_from(const body *body, dvec3 momentum);
/* Copies a moving body's velocities to its parts, and its pose too if asked. */
void body_write_back(const dynamics *dynamics, const body *body, bool with_pose);

/* bodies.c, which also has dynamics_prepare() and dynamics_release_part() */

/* solver.c */
/* Opens the solver if it is not open, and tells it of all that is new. */
void solver_update(dynamics *dynamics);
void solver_close(dynamics *dynamics);

/* Then edits.c, step.c, cache.c, queries.c and life.c; and entry.c, which is above the model too.
 */

#endif
