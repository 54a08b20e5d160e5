/* Picks the kernels for a SIMD width. */
#include "solver/solve.h"

#define DEFINE_KERNELS(linkage, width, lanes)                                 \
    extern const body_kernels body_kernels_##width;                           \
    extern const link_kernels contact_kernels_##width, joint_kernels_##width; \
    linkage kernels width##_kernels = {                                       \
        lanes, &body_kernels_##width, {&contact_kernels_##width, &joint_kernels_##width}}

DEFINE_KERNELS(const, scalar, 1);
DEFINE_KERNELS(static const, avx2, 8);
DEFINE_KERNELS(static const, avx512, 16);

const kernels *kernels_for(cairn_simd simd) {
    bool has_avx2 = __builtin_cpu_supports("avx2");
    bool has_avx512 = __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512dq");
    switch (simd) {
    case CAIRN_SIMD_AUTO:
        return has_avx512 ? &avx512_kernels : has_avx2 ? &avx2_kernels : &scalar_kernels;
    case CAIRN_SIMD_SCALAR:
        return &scalar_kernels;
    case CAIRN_SIMD_AVX2:
        return has_avx2 ? &avx2_kernels : NULL;
    case CAIRN_SIMD_AVX512:
        return has_avx512 ? &avx512_kernels : NULL;
    }
    return NULL;
}
