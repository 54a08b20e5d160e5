/* Waiting in a loop for another thread. */
#ifndef FORMATS_SPIN_H
#define FORMATS_SPIN_H

/* Lets the core's other thread run, where the processor has a way to. */
static inline void spin_pause(void) {
#if defined(__x86_64__)
    __builtin_ia32_pause();
#elif defined(__aarch64__)
    __asm__ volatile("yield");
#endif
}

#endif
