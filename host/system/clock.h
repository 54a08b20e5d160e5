/* Time. */
#ifndef HOST_SYSTEM_CLOCK_H
#define HOST_SYSTEM_CLOCK_H

#include <stdint.h>

#define CLOCK_STAMP_CAPACITY 32

/* Monotonic. */
uint64_t clock_nanoseconds(void);
double clock_seconds(void);

/* The moment in UTC, to the microsecond, as a file name that sorts by age. */
void clock_stamp(char stamp[CLOCK_STAMP_CAPACITY]);

#endif
