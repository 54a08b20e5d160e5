/* The floating-point mode that all of physics runs in, whatever its caller's is. */
#ifndef PHYSICS_CORE_FLOAT_MODE_H
#define PHYSICS_CORE_FLOAT_MODE_H

#ifdef __SSE2__
#include <xmmintrin.h>

typedef unsigned float_mode;

/* IEEE 754's default, which every processor has: round to nearest, no traps, and denormals neither
 * flushed nor read as zero. See DUST for what keeps a step from being slowed by them. */
enum { PHYSICS_FLOAT_MODE = _MM_MASK_MASK | _MM_ROUND_NEAREST };

/* Returns the mode to go back to. */
static inline float_mode float_mode_enter(void) {
    unsigned outer = _mm_getcsr();
    if ((outer & ~(unsigned)_MM_EXCEPT_MASK) != PHYSICS_FLOAT_MODE)
        _mm_setcsr(PHYSICS_FLOAT_MODE);
    return outer;
}

static inline void float_mode_leave(float_mode outer) {
    if ((outer & ~(unsigned)_MM_EXCEPT_MASK) != PHYSICS_FLOAT_MODE)
        _mm_setcsr(outer);
}

#else
#include <fenv.h>

typedef fenv_t float_mode;

static inline float_mode float_mode_enter(void) {
    fenv_t outer;
    fegetenv(&outer);
    fesetenv(FE_DFL_ENV);
    return outer;
}

static inline void float_mode_leave(float_mode outer) {
    fesetenv(&outer);
}
#endif

#endif
