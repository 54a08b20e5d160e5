/* exact_math.h against the C library's long double functions, and its bits against a pinned hash.
 */
#include <cairn/exact_math.h>

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdlib.h>

#include <cmocka.h>

static const double PROMISED_ERROR = 1e-15; /* relative */

static uint64_t bits_of(double value) {
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

/* Returns `hash` with the value folded in, as FNV does. */
static uint64_t check(uint64_t hash, const char *name, double value, long double wanted) {
    if (!(fabsl(value - wanted) <= PROMISED_ERROR * fabsl(wanted)))
        fail_msg("%s gives %.17g, not %.17Lg", name, value, wanted);
    return (hash ^ bits_of(value) ^ hash >> 32) * 0x100000001b3;
}

static void accurate_and_the_same_everywhere(void **state) {
    (void)state;
    unsigned short seed[3] = {1, 2, 3};
    uint64_t hash = 0;
    for (int i = 1; i <= 20000; i++) {
        const double u = 2 * erand48(seed) - 1, v = 2 * erand48(seed) - 1;
        const double wide = ldexp(u, (int)(v * 45)), near_zero = i * (CAIRN_PI / 2);
        const double base = 1 + 0.6 * u, huge_power = 700 * v / cairn_log(base);
        hash = check(hash, "sin", cairn_sin(wide), sinl(wide));
        hash = check(hash, "cos", cairn_cos(wide), cosl(wide));
        hash = check(hash, "tan", cairn_tan(near_zero), tanl(near_zero));
        hash = check(hash, "atan2", cairn_atan2(wide, v), atan2l(wide, v));
        hash = check(hash, "asin", cairn_asin(u), asinl(u));
        hash = check(hash, "acos", cairn_acos(u), acosl(u));
        hash = check(hash, "exp", cairn_exp(700 * v), expl(700 * v));
        hash = check(hash, "log", cairn_log(fabs(wide)), logl(fabs(wide)));
        hash = check(hash, "pow", cairn_pow(base, huge_power), powl(base, huge_power));
        hash = check(hash, "pow", cairn_pow(9 * u, i % 61 - 30), powl(9 * u, i % 61 - 30));
    }
    assert_int_equal(hash, 0x2055bbeb7606a554);
}

/* Zeros, infinities and NaN must be just the C library's; anything else close to it. */
static void check_edge(const char *name, double value, double wanted) {
    if (isnormal(wanted))
        check(0, name, value, wanted);
    else if (isnan(wanted) ? !isnan(value) : bits_of(value) != bits_of(wanted))
        fail_msg("%s gives %g, not %g", name, value, wanted);
}

static void edges_are_as_in_c(void **state) {
    (void)state;
    static const double edges[] = {0,  -0.0, 1,     -1,     0.5,    -0.5,     2,         -2, 3,
                                   -3, 800,  1e300, -1e300, 5e-324, INFINITY, -INFINITY, NAN};
    for (size_t i = 0; i < sizeof edges / sizeof *edges; i++) {
        const double x = edges[i];
        check_edge("sin", cairn_sin(fabs(x) == 1e300 ? 0 : x), sin(fabs(x) == 1e300 ? 0 : x));
        check_edge("asin", cairn_asin(x), asin(x));
        check_edge("acos", cairn_acos(x), acos(x));
        check_edge("exp", cairn_exp(x), exp(x));
        check_edge("log", cairn_log(x), log(x));
        for (size_t j = 0; j < sizeof edges / sizeof *edges; j++) {
            check_edge("atan2", cairn_atan2(x, edges[j]), atan2(x, edges[j]));
            check_edge("pow", cairn_pow(x, edges[j]), pow(x, edges[j]));
        }
    }
    assert_true(fabs(cairn_cos(1e300)) <= 1);
}

static void whole_powers_are_exact(void **state) {
    (void)state;
    double power = 1;
    for (int exponent = 0; exponent <= 22; exponent++) {
        assert_true(cairn_pow(10, exponent) == power);
        power *= 10;
    }
    for (int exponent = -1074; exponent <= 1023; exponent++)
        assert_true(cairn_pow(2, exponent) == ldexp(1, exponent));
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(accurate_and_the_same_everywhere),
                                       cmocka_unit_test(edges_are_as_in_c),
                                       cmocka_unit_test(whole_powers_are_exact)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
