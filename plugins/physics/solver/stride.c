/* Foresees where a substep will leave the bodies and their joints. */
#define LANES_PRECISE
#include "lanes/rotation.h"
#include "solver/exact.h"

/* As the lanes' `advance` will. */
static placement advanced(const system_body *body, placement from, const freedoms *velocity,
                          double time) {
    dvec3 spin = angular_part(velocity), moments = body->inverse_moments;
    dquat axes = dquat_multiply(dquat_multiply(from.rotation, dquat_conjugate(body->now.rotation)),
                                body->axes);
    dquat turn = is_uneven(moments) && !(body->locks & ANGULAR_AXES)
                     ? tumble(axes, moments, time, &spin)
                     : turn_by(dvec3_scale(spin, time));
    return (placement){dvec3_add_scaled(from.shift, linear_part(velocity), time),
                       dquat_normalize(dquat_multiply(turn, from.rotation))};
}

static placement displaced(placement from, const freedoms *by, double share) {
    dvec3 half = dvec3_scale(angular_part(by), 0.5 * share);
    return (placement){
        dvec3_add_scaled(from.shift, linear_part(by), share),
        dquat_normalize(dquat_multiply((dquat){half.x, half.y, half.z, 1}, from.rotation))};
}

void exact_look_ahead(row_system *system, double displacement) {
    double time = system->solve->substep_time;
    for (uint32_t index = 1; index < system->bodies.count; index++) {
        system_body *body = &system->bodies.items[index];
        placement from =
            displacement != 0 ? displaced(body->now, &body->velocity, displacement) : body->now;
        body->ahead = advanced(body, from, &body->stride, time);
    }
    FOR_EACH (constraint, system->constraints) {
        if (constraint->type == JOINTS)
            joint_measure_ahead(system, constraint);
    }
}
