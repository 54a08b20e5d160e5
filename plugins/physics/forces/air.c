/* Drag, wings, sails and keels, as dampers. */
#include "forces/forces.h"

static damper place_damper(const force_target *target, const force_site *site, vec3 at, vec3 wind) {
    vec3 lever = transform_point(site->place, at);
    vec3 velocity = twist_at(twist_add(target->twist, site->inner), lever);
    return (damper){.lever = lever, .flow = vec3_sub(velocity, wind)};
}

/* The square law is taken at the speed v with which this drag alone would end the substep:
 * v (1 + give (linear + quadratic v)) = speed. */
bool make_drag(const force_target *target, const force_site *site, const force *drag,
               damper *made) {
    *made = place_damper(target, site, drag->at, target->dynamics->model->settings.wind);
    vec3 way = vec3_direction(made->flow, vec3_all(0));
    double give = (double)target->time * force_mobility(target, made->lever, way);
    double speed = vec3_length(made->flow);
    double half = (1 + give * drag->linear) / 2;
    double end_speed = speed / (half + sqrt(half * half + give * drag->quadratic * speed));
    double grip = drag->linear + drag->quadratic * end_speed;
    made->tensor = (dmat3){{-grip, 0, 0}, {0, -grip, 0}, {0, 0, -grip}};
    return grip > 0;
}

static bool is_under_water(const force_target *target, vec3 lever) {
    return waters_above(target->dynamics, target->pose.position.y, lever.y) > 0;
}

static dvec3 blended_row(const force *aero, int row) {
    const float *middle = aero->tensor + 3 * row;
    const float *end = (aero->control < 0 ? aero->tensor_low : aero->tensor_high) + 3 * row;
    dvec3 from = {middle[0], middle[1], middle[2]}, to = {end[0], end[1], end[2]};
    return dvec3_add_scaled(from, dvec3_sub(to, from), fabsf(aero->control));
}

bool make_aero(const force_target *target, const force_site *site, const force *aero,
               damper *made) {
    bool in_water = aero->fluid == FLUID_WATER;
    *made = place_damper(target, site, aero->at,
                         in_water ? vec3_all(0) : target->dynamics->model->settings.wind);
    if (in_water && !is_under_water(target, made->lever))
        return false;
    quat turn = site->place.rotation;
    dquat frame = {turn.x, turn.y, turn.z, turn.w};
    const dvec3 rows[3] = {blended_row(aero, 0), blended_row(aero, 1), blended_row(aero, 2)};
    dvec3 columns[3];
    for (int i = 0; i < 3; i++) {
        dvec3 local = dquat_unrotate(frame, (dvec3){i == 0, i == 1, i == 2});
        columns[i] =
            dquat_rotate(frame, (dvec3){dvec3_dot(rows[0], local), dvec3_dot(rows[1], local),
                                        dvec3_dot(rows[2], local)});
    }
    made->tensor = (dmat3){columns[0], columns[1], columns[2]};
    return true;
}
