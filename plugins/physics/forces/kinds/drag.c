/* Air resistance that is the same in every direction, at the part's origin. */
#include "forces/kind.h"

typedef struct drag {
    force_header header;
    float linear, quadratic;
} drag;
ASSERT_FITS_FORCE(drag);

static const property linear = {STORED("linear", NUMBER, drag, linear), .unit = "N·s/m",
                                .high = STRONGEST_FORCE,
                                .help = "Times the speed through the air."};

static const property quadratic = {STORED("quadratic", NUMBER, drag, quadratic), .unit = "N·s²/m²",
                                   .high = STRONGEST_FORCE,
                                   .help = "Times the square of the speed through the air."};

/* The square law is taken at the speed v with which this drag alone would end the substep:
 * v (1 + mobility (linear + quadratic v)) = speed, where mobility is the substep over the mass. */
static bool make_damper(const force_target *target, const force_site *site, const void *force,
                        damper *made) {
    const drag *self = force;
    *made = damper_at(target, site, vec3_all(0), target->dynamics->model->settings.wind);
    vec3 way = vec3_direction(made->flow, vec3_all(0));
    double mobility = (double)target->time * force_mobility(target, made->lever, way);
    double speed = vec3_length(made->flow);
    double half = (1 + mobility * self->linear) / 2;
    double end_speed = speed / (half + sqrt(half * half + mobility * self->quadratic * speed));
    double coefficient = self->linear + self->quadratic * end_speed;
    made->tensor = (dmat3){{-coefficient, 0, 0}, {0, -coefficient, 0}, {0, 0, -coefficient}};
    return coefficient > 0;
}

const force_kind drag_kind = {FORCE_SCHEMA("drag", FORCE_PART, &linear, &quadratic),
                              .make_damper = make_damper};
