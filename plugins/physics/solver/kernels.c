/* Picks the kernels for a SIMD width. */
#include "solver/solve.h"

#define DECLARE_KERNELS(width, lanes)                                                     \
    extern const body_kernels body_kernels_##width;                                       \
    extern const link_kernels contact_kernels_##width, joint_kernels_##width;             \
    static const kernels width = {lanes, &body_kernels_##width, &contact_kernels_##width, \
                                  &joint_kernels_##width}

DECLARE_KERNELS(scalar, 1);
DECLARE_KERNELS(avx2, 8);
DECLARE_KERNELS(avx512, 16);

const kernels *kernels_for(cairn_simd simd) {
    bool has_avx2 = __builtin_cpu_supports("avx2");
    bool has_avx512 = __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512dq");
    switch (simd) {
    case CAIRN_SIMD_AUTO:
        return has_avx512 ? &avx512 : has_avx2 ? &avx2 : &scalar;
    case CAIRN_SIMD_SCALAR:
        return &scalar;
    case CAIRN_SIMD_AVX2:
        return has_avx2 ? &avx2 : NULL;
    case CAIRN_SIMD_AVX512:
        return has_avx512 ? &avx512 : NULL;
    }
    return NULL;
}
