/* A token bucket, which limits a rate and allows a burst. Zero is a full one. */
#ifndef NETWORK_WIRE_BUCKET_H
#define NETWORK_WIRE_BUCKET_H

#include <math.h>
#include <stdbool.h>

typedef struct rate_limit {
    double per_second, burst;
} rate_limit;

typedef struct bucket {
    double used; /* tokens that were missing at `time` */
    double time; /* s */
} bucket;

static inline bool bucket_has(const bucket *tokens, rate_limit limit, double amount, double now) {
    return fmax(0, tokens->used - (now - tokens->time) * limit.per_second) + amount <= limit.burst;
}

/* Takes all of `amount`, or nothing. */
static inline bool bucket_take(bucket *tokens, rate_limit limit, double amount, double now) {
    if (!bucket_has(tokens, limit, amount, now))
        return false;
    *tokens =
        (bucket){fmax(0, tokens->used - (now - tokens->time) * limit.per_second) + amount, now};
    return true;
}

#endif
