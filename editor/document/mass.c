#include "document/mass.h"

#include <formats/inertia.h>

/* Not rounded as lengths are: a small part's moments are far below a micrometre's worth. */
static cairn_value exact_vector(arena *memory, dvec3 vector) {
    return value_of_doubles(memory, DVEC3_ARRAY(vector), 3);
}

void mass_follow_stretch(arena *memory, const cairn_value *own, dvec3 factors,
                         cairn_value *values) {
    const cairn_value *centre = value_get(own, "centre_of_mass"),
                      *inertia = value_get(own, "inertia");
    if (centre)
        value_set(memory, values, "centre_of_mass",
                  exact_vector(memory, dvec3_multiply(vector_from_value(centre), factors)));
    if (!inertia)
        return;
    double growth = factors.x * factors.y * factors.z;
    if (value_get(own, "mass"))
        value_set(memory, values, "mass",
                  VALUE_NUMBER(growth * value_number(value_get(own, "mass"))));

    /* It is the spread of the mass along each axis that stretches, and not the moments about them.
     */
    cairn_value turn =
        RECORD_OF(memory, {"rotation", value_or(value_get(own, "inertia_rotation"), VALUE_NULL)});
    dquat axes = pose_from_value(&turn).rotation;
    dvec3 moments = vector_from_value(inertia), f = factors;
    dvec3 spreads = dvec3_sub(dvec3_scale(DVEC3_ONE, dvec3_dot(moments, DVEC3_ONE) / 2), moments);
    dsymmetric3 s = dsymmetric3_scale(dsymmetric3_from_principal(axes, spreads), growth);
    s = (dsymmetric3){s.xx * f.x * f.x, s.yy * f.y * f.y, s.zz * f.z * f.z,
                      s.xy * f.x * f.y, s.xz * f.x * f.z, s.yz * f.y * f.z};
    value_set(memory, values, "inertia",
              exact_vector(memory, inertia_principal_moments(inertia_from_spread(s), &axes)));
    value_set(memory, values, "inertia_rotation", rotation_value(memory, axes));
}

void mass_follow_change(arena *memory, const cairn_value *own, cairn_value *values) {
    const cairn_value *inertia = value_get(own, "inertia");
    double before = value_number(value_get(own, "mass")),
           after = value_number(value_get(values, "mass"));
    if (inertia && before > 0 && after > 0 && !value_get(values, "inertia"))
        value_set(memory, values, "inertia",
                  exact_vector(memory, dvec3_scale(vector_from_value(inertia), after / before)));
}
