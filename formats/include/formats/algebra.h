/* Branch-free vector algebra, written once and included for each element type: by vector.h for
 * floats, by dvector.h for doubles, and by the solver for SIMD lanes. The includer defines the
 * types vec3, quat, mat3 and symmetric3 under the names that ALGEBRA() makes, their element
 * ALGEBRA_REAL, and ALGEBRA_SQRT. */
#ifdef ALGEBRA

#define REAL ALGEBRA_REAL
#define VEC3 ALGEBRA(vec3)
#define QUAT ALGEBRA(quat)
#define MAT3 ALGEBRA(mat3)
#define SYMMETRIC3 ALGEBRA(symmetric3)
#define FUNCTION static inline __attribute__((always_inline))

FUNCTION VEC3 ALGEBRA(vec3_add)(VEC3 a, VEC3 b) {
    return (VEC3){a.x + b.x, a.y + b.y, a.z + b.z};
}

FUNCTION VEC3 ALGEBRA(vec3_sub)(VEC3 a, VEC3 b) {
    return (VEC3){a.x - b.x, a.y - b.y, a.z - b.z};
}

FUNCTION VEC3 ALGEBRA(vec3_negate)(VEC3 a) {
    return (VEC3){-a.x, -a.y, -a.z};
}

FUNCTION VEC3 ALGEBRA(vec3_scale)(VEC3 a, REAL by) {
    return (VEC3){a.x * by, a.y * by, a.z * by};
}

FUNCTION VEC3 ALGEBRA(vec3_multiply)(VEC3 a, VEC3 b) {
    return (VEC3){a.x * b.x, a.y * b.y, a.z * b.z};
}

FUNCTION VEC3 ALGEBRA(vec3_add_scaled)(VEC3 a, VEC3 b, REAL by) {
    return (VEC3){a.x + b.x * by, a.y + b.y * by, a.z + b.z * by};
}

FUNCTION VEC3 ALGEBRA(vec3_sub_scaled)(VEC3 a, VEC3 b, REAL by) {
    return (VEC3){a.x - b.x * by, a.y - b.y * by, a.z - b.z * by};
}

FUNCTION REAL ALGEBRA(vec3_dot)(VEC3 a, VEC3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

FUNCTION VEC3 ALGEBRA(vec3_cross)(VEC3 a, VEC3 b) {
    return (VEC3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

FUNCTION REAL ALGEBRA(vec3_length)(VEC3 a) {
    return ALGEBRA_SQRT(ALGEBRA(vec3_dot)(a, a));
}

FUNCTION VEC3 ALGEBRA(quat_vector)(QUAT q) {
    return (VEC3){q.x, q.y, q.z};
}

FUNCTION QUAT ALGEBRA(quat_conjugate)(QUAT q) {
    return (QUAT){-q.x, -q.y, -q.z, q.w};
}

/* `b`, then `a`. */
FUNCTION QUAT ALGEBRA(quat_multiply)(QUAT a, QUAT b) {
    return (QUAT){(a.w * b.x + a.x * b.w) + (a.y * b.z - a.z * b.y),
                  (a.w * b.y + a.y * b.w) + (a.z * b.x - a.x * b.z),
                  (a.w * b.z + a.z * b.w) + (a.x * b.y - a.y * b.x),
                  (a.w * b.w - a.x * b.x) - (a.y * b.y + a.z * b.z)};
}

FUNCTION QUAT ALGEBRA(quat_normalize)(QUAT q) {
    REAL by = 1.0f / ALGEBRA_SQRT((q.x * q.x + q.y * q.y) + (q.z * q.z + q.w * q.w));
    return (QUAT){q.x * by, q.y * by, q.z * by, q.w * by};
}

FUNCTION VEC3 ALGEBRA(quat_rotate)(QUAT q, VEC3 v) {
    VEC3 axis = ALGEBRA(quat_vector)(q);
    VEC3 once = ALGEBRA(vec3_cross)(axis, v);
    VEC3 twice = ALGEBRA(vec3_add)(once, once);
    return ALGEBRA(vec3_add)(ALGEBRA(vec3_add_scaled)(v, twice, q.w),
                             ALGEBRA(vec3_cross)(axis, twice));
}

FUNCTION VEC3 ALGEBRA(quat_unrotate)(QUAT q, VEC3 v) {
    return ALGEBRA(quat_rotate)(ALGEBRA(quat_conjugate)(q), v);
}

FUNCTION MAT3 ALGEBRA(quat_matrix)(QUAT q) {
    REAL x2 = q.x + q.x, y2 = q.y + q.y, z2 = q.z + q.z;
    REAL xx = q.x * x2, yy = q.y * y2, zz = q.z * z2;
    REAL xy = q.x * y2, xz = q.x * z2, yz = q.y * z2;
    REAL wx = q.w * x2, wy = q.w * y2, wz = q.w * z2;
    return (MAT3){{1.0f - (yy + zz), xy + wz, xz - wy},
                  {xy - wz, 1.0f - (xx + zz), yz + wx},
                  {xz + wy, yz - wx, 1.0f - (xx + yy)}};
}

FUNCTION SYMMETRIC3 ALGEBRA(symmetric3_add)(SYMMETRIC3 a, SYMMETRIC3 b) {
    return (SYMMETRIC3){a.xx + b.xx, a.yy + b.yy, a.zz + b.zz,
                        a.xy + b.xy, a.xz + b.xz, a.yz + b.yz};
}

FUNCTION SYMMETRIC3 ALGEBRA(symmetric3_scale)(SYMMETRIC3 a, REAL by) {
    return (SYMMETRIC3){a.xx * by, a.yy * by, a.zz * by, a.xy * by, a.xz * by, a.yz * by};
}

/* The inertia of a unit mass at `r`. */
FUNCTION SYMMETRIC3 ALGEBRA(symmetric3_of_point)(VEC3 r) {
    return (SYMMETRIC3){r.y * r.y + r.z * r.z,
                        r.x * r.x + r.z * r.z,
                        r.x * r.x + r.y * r.y,
                        -r.x * r.y,
                        -r.x * r.z,
                        -r.y * r.z};
}

FUNCTION VEC3 ALGEBRA(symmetric3_apply)(SYMMETRIC3 m, VEC3 v) {
    return (VEC3){m.xx * v.x + m.xy * v.y + m.xz * v.z, m.xy * v.x + m.yy * v.y + m.yz * v.z,
                  m.xz * v.x + m.yz * v.y + m.zz * v.z};
}

/* The tensor whose principal values are `values`, along the axes of `frame`. */
FUNCTION SYMMETRIC3 ALGEBRA(symmetric3_from_principal)(QUAT frame, VEC3 values) {
    MAT3 r = ALGEBRA(quat_matrix)(frame);
    VEC3 x = ALGEBRA(vec3_scale)(r.x, values.x);
    VEC3 y = ALGEBRA(vec3_scale)(r.y, values.y);
    VEC3 z = ALGEBRA(vec3_scale)(r.z, values.z);
    return (SYMMETRIC3){
        x.x * r.x.x + y.x * r.y.x + z.x * r.z.x, x.y * r.x.y + y.y * r.y.y + z.y * r.z.y,
        x.z * r.x.z + y.z * r.y.z + z.z * r.z.z, x.x * r.x.y + y.x * r.y.y + z.x * r.z.y,
        x.x * r.x.z + y.x * r.y.z + z.x * r.z.z, x.y * r.x.z + y.y * r.y.z + z.y * r.z.z};
}

#undef REAL
#undef VEC3
#undef QUAT
#undef MAT3
#undef SYMMETRIC3
#undef FUNCTION
#undef ALGEBRA
#undef ALGEBRA_REAL
#undef ALGEBRA_SQRT

#endif
