#include "formats/inertia.h"

enum { JACOBI_SWEEPS = 12 };

static double between(dsymmetric3 tensor, dvec3 u, dvec3 v) {
    return dvec3_dot(u, dsymmetric3_apply(tensor, v));
}

/* Jacobi's method: each turn about one axis clears the product between the other two. */
dvec3 inertia_principal_moments(dsymmetric3 inertia, dquat *axes) {
    const double negligible = 1e-12 * (inertia.xx + inertia.yy + inertia.zz);
    *axes = DQUAT_IDENTITY;
    for (int turn = 0; turn < 3 * JACOBI_SWEEPS; turn++) {
        dvec3 u = dquat_rotate(*axes, dvec3_axis((turn + 1) % 3));
        dvec3 v = dquat_rotate(*axes, dvec3_axis((turn + 2) % 3));
        double product = between(inertia, u, v),
               difference = between(inertia, u, u) - between(inertia, v, v);
        double angle =
            cairn_atan2(difference < 0 ? -2 * product : 2 * product, fabs(difference)) / 2;
        if (fabs(product) > negligible)
            *axes =
                dquat_normalize(dquat_multiply(*axes, dquat_about(dvec3_axis(turn % 3), angle)));
    }
    dmat3 frame = dquat_matrix(*axes);
    return DVEC3(between(inertia, frame.x, frame.x), between(inertia, frame.y, frame.y),
                 between(inertia, frame.z, frame.z));
}
