/* Drag, wings and sails. Both are solved for the velocity at the substep's end, so that a large
 * surface on a light part is stable. */
#include "forces/forces.h"

/* An implicit solve whose determinant is below this belongs to a tensor that adds energy. */
#define LEAST_DETERMINANT 0.1f

static vec3 velocity_at(const force_target *target, const force_site *site, vec3 lever) {
    return twist_at(twist_add(target->twist, site->inner), lever);
}

static vec3 airflow(const force_target *target, const force_site *site, vec3 lever) {
    return vec3_sub(velocity_at(target, site, lever), target->dynamics->model->settings.wind);
}

static bool is_under_water(const force_target *target, vec3 lever) {
    FOR_EACH (slot, target->dynamics->waters) {
        if (target->pose.position.y + lever.y < target->dynamics->model->forces.items[*slot].level)
            return true;
    }
    return false;
}

/* The change of velocity at `lever` for an impulse there. */
static vec3 recoil(const force_target *target, vec3 lever, vec3 impulse) {
    vec3 turn = symmetric3_apply(target->inverse_inertia, vec3_cross(lever, impulse));
    return vec3_add_scaled(vec3_cross(turn, lever), impulse, target->body->inverse_mass);
}

void apply_drag(force_target *target, const force_site *site, const force *drag) {
    vec3 lever = transform_point(site->place, drag->at), flow = airflow(target, site, lever);
    vec3 way = vec3_direction(flow, (vec3){0, 0, 0});
    float grip = target->time * (drag->linear + drag->quadratic * vec3_length(flow));
    force_strike(target,
                 vec3_scale(flow, -grip / (1 + grip * vec3_dot(way, recoil(target, lever, way)))),
                 lever);
}

/* By rows. */
static mat3 blended_tensor(const force *aero, float scale) {
    const float *end = aero->control < 0 ? aero->tensor_low : aero->tensor_high;
    float m[9];
    for (int i = 0; i < 9; i++)
        m[i] = scale * (aero->tensor[i] + fabsf(aero->control) * (end[i] - aero->tensor[i]));
    return (mat3){{m[0], m[1], m[2]}, {m[3], m[4], m[5]}, {m[6], m[7], m[8]}};
}

void apply_aero(force_target *target, const force_site *site, const force *aero) {
    quat frame = site->place.rotation;
    vec3 lever = transform_point(site->place, aero->at);
    if (aero->fluid == FLUID_WATER && !is_under_water(target, lever))
        return;
    vec3 flow = (aero->fluid == FLUID_WATER ? velocity_at : airflow)(target, site, lever);
    mat3 tensor = blended_tensor(aero, target->time);
    vec3 impulse = mat3_apply_transposed(&tensor, quat_unrotate(frame, flow));

    /* impulse = tensor (flow + recoil(impulse)), by Cramer's rule. */
    vec3 columns[3];
    for (int i = 0; i < 3; i++) {
        vec3 axis = {i == 0, i == 1, i == 2};
        vec3 moved = quat_unrotate(frame, recoil(target, lever, quat_rotate(frame, axis)));
        columns[i] = vec3_sub(axis, mat3_apply_transposed(&tensor, moved));
    }
    mat3 adjugate = {vec3_cross(columns[1], columns[2]), vec3_cross(columns[2], columns[0]),
                     vec3_cross(columns[0], columns[1])};
    float determinant = vec3_dot(columns[0], adjugate.x);
    if (determinant > LEAST_DETERMINANT)
        impulse = vec3_scale(mat3_apply_transposed(&adjugate, impulse), 1 / determinant);
    force_strike(target, quat_rotate(frame, impulse), lever);
}
