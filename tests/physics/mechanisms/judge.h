/* Runs the mechanism of a seed, and says which of mechanics' promises a physics plugin broke. */
#ifndef TESTS_PHYSICS_MECHANISMS_JUDGE_H
#define TESTS_PHYSICS_MECHANISMS_JUDGE_H

#include "mechanism.h"

#include <stdio.h>

typedef enum check {
    CHECK_RUNS,
    CHECK_ENERGY_GAIN,
    CHECK_ENERGY_REGAIN,
    CHECK_ENERGY_LOSS,
    CHECK_MOMENTUM,
    CHECK_ANGULAR_MOMENTUM,
    CHECK_JOINT_GAP,
    CHECK_JOINT_ANGLE,
    CHECK_FINE_STEPS,
    CHECK_IDLE_PART,
    CHECK_COUNT
} check;

typedef struct check_rule {
    const char *name;
    double tolerance;
    const char *unit;
} check_rule;

extern const check_rule check_rules[CHECK_COUNT];

/* A comparison is skipped where the mechanism is too sensitive for it to say anything. */
typedef enum outcome { NOT_APPLICABLE, SKIPPED, PASSED, FAILED, OUTCOME_COUNT } outcome;

typedef struct verdict {
    uint64_t seed;
    mechanism machine;
    outcome outcomes[CHECK_COUNT];
    double figures[CHECK_COUNT];
    int worst_joints[CHECK_COUNT]; /* for the two checks of joints */
    const char *idle_part;
    cairn_error fault; /* why CHECK_RUNS failed */
} verdict;

/* `rate` is the one on trial: RATE, or a multiple to see what the checks ask of a finer run. */
void judge_seed(const cairn_physics *physics, uint64_t seed, int rate, verdict *result);

bool verdict_failed(const verdict *result);
/* One line: the seed, its mechanism, and each figure that failed. */
void verdict_print(const verdict *result, FILE *file);

#endif
