/* Wings, sails and keels: a tensor turns the velocity through a fluid into a force. */
#include "forces/kind.h"

/* Water is still, and is only below the level of a water force. */
enum { FLUID_AIR, FLUID_WATER };

typedef struct aero {
    force_header header;
    vec3 at;
    float tensor[9], tensor_low[9], tensor_high[9]; /* by rows; at a control of 0, -1 and 1 */
    float control;
    bool has_tensor_low, has_tensor_high;
    uint8_t fluid;
} aero;
ASSERT_FITS_FORCE(aero);

#define TENSOR(member) \
    STORED(#member, TENSOR, aero, member), .unit = "N·s/m", EITHER_WAY(STRONGEST_FORCE)

static const property tensor = {
    TENSOR(tensor),
    .help =
        "Turns the point's velocity through the air into a force. By rows, in the part's axes."};

static const property tensor_low = {TENSOR(tensor_low), .presence = offsetof(aero, has_tensor_low),
                                    .help = "The tensor at a control of -1."};

static const property tensor_high = {TENSOR(tensor_high),
                                     .presence = offsetof(aero, has_tensor_high),
                                     .help = "The tensor at a control of 1."};

static const property control = {STORED("control", NUMBER, aero, control), EITHER_WAY(1),
                                 .help = "Blends toward tensor_low or tensor_high."};

static const property fluid = {
    STORED("fluid", CHOICE, aero, fluid), .high = FLUID_WATER,
    .choices = (const char *const[]){"air", "water", NULL},
    .help =
        "With \"water\" it is a keel or a rudder: it feels no wind, and acts only under water."};

static bool is_under_water(const force_target *target, vec3 lever) {
    return waters_above(target->dynamics, target->pose.position.y, lever.y) > 0;
}

static dvec3 blended_row(const aero *self, int row) {
    const float *middle = self->tensor + 3 * row;
    const float *end = middle;
    if (self->control < 0 ? self->has_tensor_low : self->has_tensor_high)
        end = (self->control < 0 ? self->tensor_low : self->tensor_high) + 3 * row;
    return dvec3_lerp(dvec3_load_floats(middle), dvec3_load_floats(end), fabsf(self->control));
}

static bool make_damper(const force_target *target, const force_site *site, const void *force,
                        damper *made) {
    const aero *self = force;
    bool in_water = self->fluid == FLUID_WATER;
    *made = damper_at(target, site, self->at,
                      in_water ? vec3_all(0) : target->dynamics->model->settings.wind);
    if (in_water && !is_under_water(target, made->lever))
        return false;
    dquat frame = quat_widen(site->place.rotation);
    const dvec3 rows[3] = {blended_row(self, 0), blended_row(self, 1), blended_row(self, 2)};
    dvec3 columns[3];
    for (int i = 0; i < 3; i++) {
        dvec3 local = dquat_unrotate(frame, dvec3_axis(i));
        columns[i] =
            dquat_rotate(frame, (dvec3){dvec3_dot(rows[0], local), dvec3_dot(rows[1], local),
                                        dvec3_dot(rows[2], local)});
    }
    made->tensor = (dmat3){columns[0], columns[1], columns[2]};
    return true;
}

const force_kind aero_kind = {FORCE_SCHEMA("aero", FORCE_PART, FORCE_AT(aero), &tensor, &tensor_low,
                                           &tensor_high, &control, &fluid),
                              .make_damper = make_damper};
