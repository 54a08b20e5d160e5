/* Forces act on one body at a time, in every substep. forces/kind.h says how to add a kind. */
#ifndef PHYSICS_FORCES_FORCES_H
#define PHYSICS_FORCES_FORCES_H

#include "bodies/bodies.h"
#include "core/precise.h"
#include "solver/solve.h"

/* Works out which forces act on which bodies, and asks the custom ones for their wrenches. */
void forces_begin_step(dynamics *dynamics);
void forces_end_step(dynamics *dynamics);
bool body_feels_forces(const dynamics *dynamics, const body *body);
/* For a group's bodies, counted from 0. */
kernel apply_forces;

/* A body in mid-step. */
typedef struct force_target {
    const dynamics *dynamics;
    const body *body;
    pose pose;
    twist twist;
    symmetric3 inverse_inertia;
    float time; /* of the substep */
} force_target;

/* One of its parts. Levers are from the body's centre, in world axes. */
typedef struct force_site {
    const part *part;
    transform place;
    twist inner;
} force_site;

static inline force_site force_site_of(const force_target *target, uint32_t member) {
    const part *part = member_part(target->dynamics, target->body, member);
    quat rotation = target->pose.rotation;
    return (force_site){part,
                        transform_compose((transform){.rotation = rotation},
                                          body_member_local(target->body, member, part)),
                        twist_rotate(rotation, body_inner_twist(target->body, member))};
}

static inline void force_add_angular_impulse(force_target *target, vec3 angular_impulse) {
    target->twist.spin =
        vec3_add(target->twist.spin, symmetric3_apply(target->inverse_inertia, angular_impulse));
}

static inline void force_add_impulse(force_target *target, vec3 impulse, vec3 lever) {
    target->twist.velocity =
        vec3_add_scaled(target->twist.velocity, vec3_without(impulse, target->body->locks),
                        target->body->inverse_mass);
    force_add_angular_impulse(target, vec3_cross(lever, impulse));
}

/* The speed that a unit impulse along `way`, at `lever`, gives that point. */
static inline float force_mobility(const force_target *target, vec3 lever, vec3 way) {
    vec3 arm = vec3_cross(lever, way);
    return target->body->inverse_mass +
           vec3_dot(arm, symmetric3_apply(target->inverse_inertia, arm));
}

/* Rates, in 1/s, at which a body's velocities die away. */
typedef struct damping {
    float all;
    float bobbing; /* of heave, pitch and roll, on top of that */
} damping;

/* Makes dynamics->waters from the model's forces. */
void waters_list(dynamics *dynamics);
/* How many water levels are more than `offset` above `height`. */
uint32_t waters_above(const dynamics *dynamics, double height, float offset);
/* Also adds to `damping` what the water gives. */
void apply_waters(force_target *target, damping *damping);

/* A force that follows the velocity of one point through a fluid. */
typedef struct damper {
    vec3 lever;
    vec3 flow;    /* the point's velocity through the fluid */
    dmat3 tensor; /* turns that into a force, in world axes */
} damper;

/* One with no tensor yet, at a point of the part, in a fluid that moves at `current`. */
static inline damper damper_at(const force_target *target, const force_site *site, vec3 at,
                               vec3 current) {
    vec3 lever = transform_point(site->place, at);
    vec3 velocity = twist_at(twist_add(target->twist, site->inner), lever);
    return (damper){.lever = lever, .flow = vec3_sub(velocity, current)};
}

/* All that damps one body, solved together for the velocities at the substep's end. */
typedef struct resistance {
    twist rates;  /* 1/s: at which each degree of freedom dies away by itself */
    bool coupled; /* a damper has been added, and the rows count */
    /* A linear system for the change of the freedoms; its right side is the last column. */
    double rows[FREEDOMS][FREEDOMS + 1];
} resistance;

static inline void resistance_start(resistance *resistance, damping damping) {
    float firm = damping.all + damping.bobbing;
    resistance->rates = (twist){{damping.all, firm, damping.all}, {firm, damping.all, firm}};
    resistance->coupled = false;
}

void resistance_add(resistance *resistance, const force_target *target, const damper *damper);
void resistance_apply(resistance *resistance, force_target *target);

#endif
