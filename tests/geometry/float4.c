/* Both forms of core/float4.h give the bits that plain floats do. It is built once for each. */
#include "core/float4.h"

#include <float.h>
#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

/* Not constant, so that the compiler cannot work the answers out for itself. */
static volatile float samples[] = {0.0f,    -0.0f,    1.5f,      -3, FLT_TRUE_MIN,
                                   FLT_MAX, INFINITY, -INFINITY, NAN};

enum { SAMPLE_COUNT = sizeof samples / sizeof *samples };

static float4 samples_from(size_t first) {
    return (float4){samples[first % SAMPLE_COUNT], samples[(first + 1) % SAMPLE_COUNT],
                    samples[(first + 2) % SAMPLE_COUNT], samples[(first + 3) % SAMPLE_COUNT]};
}

static void assert_same_bits(float value, float wanted) {
    if (!isnan(value) || !isnan(wanted))
        assert_memory_equal(&value, &wanted, sizeof value);
}

static void each_lane_is_a_plain_float(void **state) {
    (void)state;
    for (size_t pair = 0; pair < (size_t)SAMPLE_COUNT * SAMPLE_COUNT; pair++) {
        float4 a = samples_from(pair), b = samples_from(pair / SAMPLE_COUNT);
        for (int lane = 0; lane < 4; lane++) {
            assert_same_bits(float4_min(a, b)[lane], minimum(a[lane], b[lane]));
            assert_same_bits(float4_max(a, b)[lane], maximum(a[lane], b[lane]));
            assert_same_bits(float4_sqrt(a)[lane], sqrtf(a[lane]));
            assert_same_bits(float4_advance(a, b)[lane], lane < 3 ? a[lane + 1] : b[0]);
            assert_int_equal(mask4_bits(a < b) >> lane & 1, a[lane] < b[lane]);
        }
    }
}

static void a_difference_is_taken_before_it_is_narrowed(void **state) {
    (void)state;
    float4 between =
        float4_between(&(dvec3){1e12, 2, -1e12}, &(dvec3){1e12 + 0.25, -1, 0.5 - 1e12});
    assert_memory_equal(&between, &((float4){0.25f, -3, 0.5f, 0}), sizeof between);
    assert_int_equal(float4_largest_lane(between), 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_lane_is_a_plain_float),
        cmocka_unit_test(a_difference_is_taken_before_it_is_narrowed)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
