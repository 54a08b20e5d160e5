/* Inertia tensors, in doubles. */
#ifndef FORMATS_INERTIA_H
#define FORMATS_INERTIA_H

#include "dvector.h"

/* From the integrals of xx, yy, zz, xy, xz and yz. */
static inline dsymmetric3 inertia_from_spread(dsymmetric3 s) {
    return (dsymmetric3){s.yy + s.zz, s.xx + s.zz, s.xx + s.yy, -s.xy, -s.xz, -s.yz};
}

/* The inverse of dsymmetric3_from_principal. The axes turn as little as they need to. */
dvec3 inertia_principal_moments(dsymmetric3 inertia, dquat *axes);

#endif
