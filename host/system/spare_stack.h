/* A second stack for a thread, on which a crash is reported even if it has used up the first. */
#ifndef HOST_SYSTEM_SPARE_STACK_H
#define HOST_SYSTEM_SPARE_STACK_H

#include <stdbool.h>

/* Bytes: reading debug information takes far more than SIGSTKSZ. */
enum { SPARE_STACK_SIZE = 256 * 1024 };

/* A sanitizer makes a better report, on a spare stack of its own. */
bool is_sanitized(void);
void run_with_spare_stack(void (*run)(void *context), void *context);

#endif
