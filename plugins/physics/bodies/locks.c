/* Axis locks. A body that cannot move some way has, in effect, an infinite mass that way. */
#include "bodies/bodies.h"

void body_gather_locks(const dynamics *dynamics, body *body) {
    for (uint32_t i = 0; i < body_member_count(body); i++)
        for (uint32_t axis = 0; axis < AXIS_COUNT; axis++)
            body->locks |= member_part(dynamics, body, i)->locks[axis] << axis;
}

dsymmetric3 locked_inertia(dsymmetric3 inertia, axis_set locks) {
    dvec3 free = vec3_widen(vec3_without(vec3_all(1), locks >> FIRST_ANGULAR_AXIS));
    inertia.xy *= free.x * free.y;
    inertia.xz *= free.x * free.z;
    inertia.yz *= free.y * free.z;
    return inertia;
}

/* Each lock answers a torque with whatever leaves no spin about its axis: a Schur complement. */
dsymmetric3 locked_inverse_inertia(dsymmetric3 inverse, axis_set locks) {
    for (uint32_t axis = 0; axis < 3; axis++) {
        dvec3 along = {axis == 0, axis == 1, axis == 2}, w = dsymmetric3_apply(inverse, along);
        double response = dvec3_dot(along, w);
        if (!(locks >> (FIRST_ANGULAR_AXIS + axis) & 1) || !(response > 0))
            continue;
        dvec3 share = dvec3_scale(w, -1 / response);
        inverse =
            dsymmetric3_add(inverse, (dsymmetric3){w.x * share.x, w.y * share.y, w.z * share.z,
                                                   w.x * share.y, w.x * share.z, w.y * share.z});
    }
    /* What rounding has left about the locked axes. */
    dvec3 free = vec3_widen(vec3_without(vec3_all(1), locks >> FIRST_ANGULAR_AXIS));
    inverse = locked_inertia(inverse, locks);
    inverse.xx *= free.x;
    inverse.yy *= free.y;
    inverse.zz *= free.z;
    return inverse;
}

symmetric3 body_locked_inverse_inertia(const body *body, quat rotation) {
    dquat axes = dquat_normalize(quat_widen(quat_multiply(rotation, body->principal)));
    dsymmetric3 m = locked_inverse_inertia(
        dsymmetric3_from_principal(axes, vec3_widen(body->inverse_inertia)), body->locks);
    return (symmetric3){(float)m.xx, (float)m.yy, (float)m.zz,
                        (float)m.xy, (float)m.xz, (float)m.yz};
}
