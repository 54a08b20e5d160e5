/* A steady force that turns with its part. */
#include "forces/kind.h"

typedef struct thruster {
    force_header header;
    vec3 at, force;
    float throttle;
} thruster;
ASSERT_FITS_FORCE(thruster);

static const property thrust = {STORED("force", VECTOR, thruster, force), .unit = "N",
                                EITHER_WAY(STRONGEST_FORCE), .help = "In the part's own axes."};

static const property throttle = {STORED("throttle", NUMBER, thruster, throttle), EITHER_WAY(1000),
                                  .standard = {1}, .help = "Scales the force."};

static void apply(force_target *target, const force_site *site, const void *force) {
    const thruster *self = force;
    vec3 impulse = vec3_scale(self->force, self->throttle * target->time);
    force_add_impulse(target, quat_rotate(site->place.rotation, impulse),
                      transform_point(site->place, self->at));
}

static bool propels(const void *force) {
    const thruster *self = force;
    return self->throttle != 0 && !vec3_is_zero(self->force);
}

const force_kind thrust_kind = {
    FORCE_SCHEMA("thrust", FORCE_PART, &thrust, FORCE_AT(thruster), &throttle), .apply = apply,
    .propels = propels};
