/* cmocka, and what the tests of the formats and of the host add to it. */
#ifndef TESTS_FORMATS_EXPECT_H
#define TESTS_FORMATS_EXPECT_H

#include "formats/text.h"

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

/* A test that needs no fixture. */
#define TEST(name) static void name(void **state __attribute__((unused)))

#define BYTES(literal) ((cairn_bytes){literal, sizeof(literal) - 1})

#define assert_contains(text, part)                          \
    do {                                                     \
        const char *searched = (text);                       \
        if (!strstr(searched, part))                         \
            fail_msg("\"%s\" lacks \"%s\"", searched, part); \
    } while (0)

/* For a call that fills in a cairn_error called `error`. */
#define assert_done(call)                             \
    do {                                              \
        if (!(call))                                  \
            fail_msg("%s: %s", #call, error.message); \
    } while (0)

#define assert_refused(call, cause)            \
    do {                                       \
        assert_false(call);                    \
        assert_contains(error.message, cause); \
    } while (0)

static inline bool same_bytes(cairn_bytes a, cairn_bytes b) {
    return a.size == b.size && (!a.size || !memcmp(a.data, b.data, a.size));
}

/* SplitMix64. */
static inline uint64_t next_random(uint64_t *seed) {
    uint64_t bits = *seed += 0x9E3779B97F4A7C15u;
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9u;
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EBu;
    return bits ^ bits >> 31;
}

#endif
