/* Runs code that bad input may crash, hang or flood with memory, in a copy of the process. The host
 * provides this table. It contains accidents, and is no defence against an attack. [any thread] */
#ifndef CAIRN_ISOLATION_H
#define CAIRN_ISOLATION_H

#include "base.h"

#define CAIRN_ISOLATION "cairn.isolation/1"

typedef struct cairn_allowance {
    double seconds; /* of processor time */
    uint64_t bytes; /* beyond what the process holds already */
} cairn_allowance;

typedef struct cairn_isolated_call {
    uint32_t size;
    /* Runs in the copy, where no other thread does: so it may read files and allocate, but not
     * log or take a lock. Only what it writes to `reply` comes back. What it prints is dropped. */
    void (*run)(void *context, const cairn_sink *reply);
    /* Asked many times a second, on the calling thread. False ends the call. May be NULL. */
    bool (*is_wanted)(void *context);
    void *context;
    cairn_allowance allowance;
} cairn_isolated_call;

typedef struct cairn_isolation {
    uint32_t size;
    /* False unless `run` returned. The message is then "cancelled", or says what the call did, as
     * in "crashed (Segmentation fault)". Past its bytes, an allocation fails. */
    bool (*call)(const cairn_isolated_call *call, const cairn_sink *reply, cairn_error *error);
    /* Within `run`, adds to the allowance, as when a file proves large. Elsewhere, does nothing. */
    void (*allow)(cairn_allowance more);
} cairn_isolation;

#endif
