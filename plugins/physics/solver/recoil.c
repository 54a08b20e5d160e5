/* Gives a free machine back the angular momentum that steadying took.
 *
 * The dampers of tension.c act against the world. Every other impulse in a free machine has its
 * opposite, so whatever the solve has changed is theirs. It is returned as a rotation of the whole,
 * which opens no joint.
 */
#include "solver/exact.h"

/* Of the moments' sum: what keeps a row of particles from having none about its line. */
#define LEAST_MOMENT 1e-9

static bool is_free(const row_system *system) {
    FOR_EACH (constraint, system->constraints) {
        if (!constraint->source.a || !constraint->source.b ||
            (constraint->type == JOINTS && joint_traits_of(constraint->source.kind).is_anchored))
            return false;
    }
    for (uint32_t index = 1; index < system->bodies.count; index++)
        if (system->bodies.items[index].locks)
            return false;
    return true;
}

/* From the first body's place as the slice began. */
static dvec3 place_of_body(const row_system *system, uint32_t index) {
    return dvec3_add(dvec3_sub(system_source_body(system, index)->position,
                               system_source_body(system, 1)->position),
                     system->bodies.items[index].now.shift);
}

static dsymmetric3 own_inertia(const system_body *body) {
    dvec3 inverse = body->inverse_moments;
    return inverse.x > 0 ? dsymmetric3_from_principal(
                               body->axes, (dvec3){1 / inverse.x, 1 / inverse.y, 1 / inverse.z})
                         : (dsymmetric3){0};
}

static dvec3 spin_for(dsymmetric3 inertia, dvec3 momentum) {
    double least = LEAST_MOMENT * (inertia.xx + inertia.yy + inertia.zz);
    dvec3 x = {inertia.xx + least, inertia.xy, inertia.xz},
          y = {inertia.xy, inertia.yy + least, inertia.yz},
          z = {inertia.xz, inertia.yz, inertia.zz + least};
    dvec3 yz = dvec3_cross(y, z),
          scaled = {dvec3_dot(yz, momentum), dvec3_dot(dvec3_cross(z, x), momentum),
                    dvec3_dot(dvec3_cross(x, y), momentum)};
    double determinant = dvec3_dot(x, yz);
    return dvec3_scale(scaled, determinant > 0 ? 1 / determinant : 0);
}

bool recoil_apply(row_system *system) {
    if (!is_free(system))
        return false;
    dvec3 centre = {0, 0, 0}, lost = {0, 0, 0};
    double mass = 0;
    for (uint32_t index = 1; index < system->bodies.count; index++) {
        mass += system->bodies.items[index].mass;
        centre = dvec3_add_scaled(centre, place_of_body(system, index),
                                  system->bodies.items[index].mass);
    }
    centre = dvec3_scale(centre, 1 / mass);

    dsymmetric3 inertia = {0};
    for (uint32_t index = 1; index < system->bodies.count; index++) {
        const system_body *body = &system->bodies.items[index];
        const velocity_row *before = &system->solve->velocities[system_solve_index(system, index)];
        dvec3 lever = dvec3_sub(place_of_body(system, index), centre);
        dvec3 slowing = dvec3_sub(vec3_widen(before->velocity), linear_part(&body->velocity));
        dvec3 unwinding = dvec3_sub(vec3_widen(before->spin), angular_part(&body->velocity));
        dsymmetric3 own = own_inertia(body);
        lost = dvec3_add(dvec3_add_scaled(lost, dvec3_cross(lever, slowing), body->mass),
                         dsymmetric3_apply(own, unwinding));
        own = dsymmetric3_add(own, dsymmetric3_scale(dsymmetric3_of_point(lever), body->mass));
        inertia = dsymmetric3_add(inertia, own);
    }

    dvec3 spin = spin_for(inertia, lost);
    for (uint32_t index = 1; index < system->bodies.count; index++) {
        system_body *body = &system->bodies.items[index];
        freedoms turning =
            freedoms_of(dvec3_cross(spin, dvec3_sub(place_of_body(system, index), centre)),
                        dvec3_scale(spin, body->inverse_moments.x > 0));
        freedoms_add_scaled(&body->velocity, &turning, 1);
    }
    return true;
}
