/* Elementary functions that give the same bits on every machine and with every C library.
 *
 * They use only + - * / and sqrt, which IEEE 754 rounds one way. Compile with -ffp-contract=off
 * and without -ffast-math, as the SDK's CMake target and pkg-config file arrange.
 * The relative error is under 1e-15, except where a function says otherwise. Each reduces its
 * argument to a short interval and sums a Taylor series there. [any thread]
 */
#ifndef CAIRN_EXACT_MATH_H
#define CAIRN_EXACT_MATH_H

#include <math.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

#define CAIRN_PI 3.14159265358979323846

/* Names that start with cairn_exact_ are this header's workings, and no part of the SDK. */

/* The sum of two doubles that do not overlap: about 32 digits (Dekker, 1971). */
typedef struct cairn_exact_pair {
    double high, low;
} cairn_exact_pair;

static inline cairn_exact_pair cairn_exact_sum(double a, double b) {
    const double sum = a + b, b_part = sum - a;
    const cairn_exact_pair pair = {sum, (a - (sum - b_part)) + (b - b_part)};
    return pair;
}

/* The leading 26 bits, so that the product of two such halves is exact. */
static inline double cairn_exact_upper_half(double x) {
    const double spread = x * (0x1p27 + 1);
    return spread - (spread - x);
}

static inline cairn_exact_pair cairn_exact_product(double a, double b) {
    const double a_high = cairn_exact_upper_half(a), a_low = a - a_high;
    const double b_high = cairn_exact_upper_half(b), b_low = b - b_high;
    const double product = a * b;
    const cairn_exact_pair pair = {
        product, ((a_high * b_high - product) + a_high * b_low + a_low * b_high) + a_low * b_low};
    return pair;
}

/* The nearest whole number, for |x| < 2^51. */
static inline double cairn_exact_round(double x) {
    return (x + 0x1.8p52) - 0x1.8p52;
}

/* 2^exponent, for an exponent from -1022 to 1023. */
static inline double cairn_exact_power_of_two(int exponent) {
    const uint64_t bits = (uint64_t)(exponent + 1023) << 52;
    double power;
    memcpy(&power, &bits, sizeof power);
    return power;
}

/* The sum of (-square)^n / (2n + first)!, times first!: cos for first = 0, sin(x) / x for 1. */
static inline double cairn_exact_wave_series(double square, int first) {
    static const double ratios[2][8] = {
        {1. / 2, 1. / 12, 1. / 30, 1. / 56, 1. / 90, 1. / 132, 1. / 182, 1. / 240},
        {1. / 6, 1. / 20, 1. / 42, 1. / 72, 1. / 110, 1. / 156, 1. / 210, 1. / 272}};
    double sum = 1;
    for (int term = 7; term >= 0; term--)
        sum = 1 - square * ratios[first][term] * sum;
    return sum;
}

/* sin(x + quarter_turns * pi / 2). */
static inline double cairn_exact_wave(double x, unsigned quarter_turns) {
    if (!isfinite(x))
        return NAN;
    if (fabs(x) > 0x1p48) /* fmod is exact; doubles this large are 0.06 rad apart */
        x = fmod(x, 2 * CAIRN_PI);
    if (fabs(x) > CAIRN_PI / 4) {
        const double turns = cairn_exact_round(x * (2 / CAIRN_PI));
        const cairn_exact_pair first = cairn_exact_product(turns, 0x1.921fb54442d18p0);
        const cairn_exact_pair second = cairn_exact_product(turns, 0x1.1a62633145c07p-54);
        x = (((x - first.high) - first.low) - second.high) -
            (second.low - turns * 0x1.f1976b7ed8fbcp-110);
        quarter_turns += (unsigned)(int64_t)turns;
    }
    const double value = quarter_turns & 1 ? cairn_exact_wave_series(x * x, 0)
                                           : x * cairn_exact_wave_series(x * x, 1);
    return quarter_turns & 2 ? -value : value;
}

/* Beyond 2^48 rad, these three are repeatable and no longer accurate. */
static inline double cairn_sin(double x) {
    return cairn_exact_wave(x, 0);
}

static inline double cairn_cos(double x) {
    return cairn_exact_wave(x, 1);
}

static inline double cairn_tan(double x) {
    return cairn_sin(x) / cairn_cos(x);
}

/* 1 / 3 + square / 5 + square^2 / 7 ..., the tail that atan and atanh share. |square| < 0.03. */
static inline double cairn_exact_odd_series(double square, int first) {
    static const double reciprocals[] = {1. / 3,  1. / 5,  1. / 7,  1. / 9,  1. / 11, 1. / 13,
                                         1. / 15, 1. / 17, 1. / 19, 1. / 21, 1. / 23, 1. / 25};
    double sum = 0;
    for (int term = 11; term >= first; term--)
        sum = reciprocals[term] + square * sum;
    return sum;
}

/* atan of a slope from 0 to 1, as that of the nearest quarter plus what remains. */
static inline double cairn_exact_arctangent(double slope) {
    static const double quarters[] = {0, 0.24497866312686415417, 0.46364760900080611621,
                                      0.64350110879328438680, CAIRN_PI / 4};
    const double nearest = cairn_exact_round(slope * 4);
    const double rest = (slope - nearest / 4) / (1 + slope * nearest / 4), square = rest * rest;
    return quarters[(int)nearest] + (rest - rest * square * cairn_exact_odd_series(-square, 0));
}

static inline double cairn_atan2(double y, double x) {
    if (isnan(x) || isnan(y))
        return NAN;
    const double rise = fabs(y), run = fabs(x);
    double angle;
    if (rise == run) /* both may be zero, or both infinite */
        angle = rise == 0 ? 0 : CAIRN_PI / 4;
    else if (rise < run)
        angle = cairn_exact_arctangent(rise / run);
    else
        angle = CAIRN_PI / 2 - cairn_exact_arctangent(run / rise);
    return copysign(signbit(x) ? CAIRN_PI - angle : angle, y);
}

static inline double cairn_asin(double x) {
    return cairn_atan2(x, sqrt((1 - x) * (1 + x)));
}

static inline double cairn_acos(double x) {
    return cairn_atan2(sqrt((1 - x) * (1 + x)), x);
}

/* log 2 in two pieces; the first has 32 bits, so its product with an exponent is exact. */
#define CAIRN_EXACT_LOG2_HIGH 0x1.62e42feep-1
#define CAIRN_EXACT_LOG2_LOW 0x1.a39ef35793c76p-33

/* e^(high + low). */
static inline double cairn_exact_exponential(double high, double low) {
    static const double reciprocals[] = {1.,     1. / 2, 1. / 3,  1. / 4,  1. / 5,  1. / 6, 1. / 7,
                                         1. / 8, 1. / 9, 1. / 10, 1. / 11, 1. / 12, 1. / 13};
    if (isnan(high))
        return NAN;
    if (fabs(high) > 750) /* beyond the largest double, or the smallest */
        return high > 0 ? INFINITY : 0;
    const double doublings = cairn_exact_round(high * 1.44269504088896340736);
    const double rest =
        (high - doublings * CAIRN_EXACT_LOG2_HIGH) + (low - doublings * CAIRN_EXACT_LOG2_LOW);
    double sum = 1;
    for (int term = 12; term >= 0; term--)
        sum = 1 + rest * reciprocals[term] * sum;
    const int half = (int)doublings / 2;
    return sum * cairn_exact_power_of_two(half) * cairn_exact_power_of_two((int)doublings - half);
}

static inline double cairn_exp(double x) {
    return cairn_exact_exponential(x, 0);
}

/* log x for a finite x above zero, with the extra digits that pow needs. With x = m 2^exponent
 * and s = (m - 1) / (m + 1), log m = 2 (s + s^3 / 3 + s^5 / 5 ...). */
static inline cairn_exact_pair cairn_exact_logarithm(double x) {
    int exponent;
    double mantissa = frexp(x, &exponent); /* exact */
    if (mantissa < 0.70710678118654752440) {
        mantissa *= 2;
        exponent--;
    }
    const cairn_exact_pair divisor = cairn_exact_sum(mantissa, 1);
    const double s = (mantissa - 1) / divisor.high;
    const cairn_exact_pair back = cairn_exact_product(s, divisor.high);
    const double s_low = ((mantissa - 1) - back.high - back.low - s * divisor.low) / divisor.high;

    const cairn_exact_pair square = cairn_exact_product(s, s);
    const cairn_exact_pair cube = cairn_exact_product(square.high, s);
    const double third = cube.high / 3;
    const cairn_exact_pair thrice = cairn_exact_product(third, 3);
    const double third_low = (cube.high - thrice.high - thrice.low + cube.low + square.low * s) / 3;
    const double tail = cube.high * square.high * cairn_exact_odd_series(square.high, 1);

    const cairn_exact_pair series = cairn_exact_sum(s, third);
    const cairn_exact_pair sum = cairn_exact_sum(exponent * CAIRN_EXACT_LOG2_HIGH, 2 * series.high);
    const double small = series.low + third_low + s_low / (1 - square.high) + tail;
    return cairn_exact_sum(sum.high, sum.low + exponent * CAIRN_EXACT_LOG2_LOW + 2 * small);
}

static inline double cairn_log(double x) {
    if (x > 0)
        return isinf(x) ? x : cairn_exact_logarithm(x).high;
    return x == 0 ? -INFINITY : NAN;
}

/* x^count by repeated squaring in pairs, so that a result that a double can hold is exact. */
static inline double cairn_exact_whole_power(double x, int count) {
    cairn_exact_pair power = {1, 0};
    const unsigned magnitude = (unsigned)(count < 0 ? -count : count);
    for (unsigned bit = 1u << 10; bit; bit >>= 1) {
        const cairn_exact_pair square = cairn_exact_product(power.high, power.high);
        power = cairn_exact_sum(square.high, square.low + 2 * power.high * power.low);
        if (magnitude & bit) {
            const cairn_exact_pair next = cairn_exact_product(power.high, x);
            power = cairn_exact_sum(next.high, next.low + power.low * x);
        }
    }
    return count < 0 ? 1 / power.high : power.high;
}

/* |x|^y for a y that is neither zero nor NaN. */
static inline double cairn_exact_magnitude_power(double x, double y) {
    if (x == 1)
        return 1;
    if (x == 0 || isinf(x) || fabs(y) > 0x1p64)
        return (x > 1) == (y > 0) ? INFINITY : 0;
    if (y == 0.5)
        return sqrt(x);
    if (y == 2)
        return x * x;
    const cairn_exact_pair logarithm = cairn_exact_logarithm(x);
    const cairn_exact_pair product = cairn_exact_product(logarithm.high, y);
    if (fabs(y) < 1024 && y == (int)y && fabs(product.high) < 650) /* pairs cannot overflow */
        return cairn_exact_whole_power(x, (int)y);
    return cairn_exact_exponential(product.high, product.low + logarithm.low * y);
}

/* Zeros, infinities and negative bases behave as in C's pow. */
static inline double cairn_pow(double x, double y) {
    if (y == 0 || x == 1)
        return 1;
    if (isnan(x) || isnan(y))
        return NAN;
    const bool large = fabs(y) >= 0x1p53, whole = large || y == (double)(int64_t)y;
    if (x < 0 && isfinite(x) && !whole)
        return NAN;
    const double power = cairn_exact_magnitude_power(fabs(x), y);
    return signbit(x) && whole && !large && ((int64_t)y & 1) ? -power : power;
}

#endif
