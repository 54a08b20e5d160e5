/* Placements that may scale, mirror and shear, as a model's nodes do. */
#ifndef IMPORTER_AFFINE_H
#define IMPORTER_AFFINE_H

#include <formats/dvector.h>

/* Takes p to `basis` p + `origin`. */
typedef struct affine {
    dmat3 basis;
    dvec3 origin;
} affine;

#define AFFINE_IDENTITY ((affine){.basis = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}})

static inline dvec3 basis_apply(dmat3 basis, dvec3 vector) {
    return dvec3_add_scaled(dvec3_add_scaled(dvec3_scale(basis.x, vector.x), basis.y, vector.y),
                            basis.z, vector.z);
}

static inline double basis_determinant(dmat3 basis) {
    return dvec3_dot(basis.x, dvec3_cross(basis.y, basis.z));
}

static inline dvec3 affine_apply(affine by, dvec3 point) {
    return dvec3_add(by.origin, basis_apply(by.basis, point));
}

/* `inner`, then `outer`. */
static inline affine affine_compose(affine outer, affine inner) {
    dmat3 a = outer.basis, b = inner.basis;
    return (affine){{basis_apply(a, b.x), basis_apply(a, b.y), basis_apply(a, b.z)},
                    affine_apply(outer, inner.origin)};
}

#endif
