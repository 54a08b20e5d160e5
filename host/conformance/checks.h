/* The promises of the plugin ABI, as checks. A physics plugin must hold free particles, and any
 * world whose types and keys it describes. The checks of a world that it need not hold, and
 * refuses, are skipped. */
#ifndef HOST_CONFORMANCE_CHECKS_H
#define HOST_CONFORMANCE_CHECKS_H

#include "conformance/subject.h"

typedef enum check_result {
    CHECK_FAILED,
    CHECK_PASSED,
    CHECK_SKIPPED,
    CHECK_NOT_FOR_THIS_KIND
} check_result;

/* Where mechanics has the part "it" after some steps. NAN stands for any number. */
typedef struct outcome {
    int steps;
    double position[3], velocity[3];
} outcome;

typedef struct conformance_check {
    const char *promise;
    const char *world; /* opened as `first`; NULL for a check of any kind of plugin */
    bool (*run)(subject *test);
    const char *interface;   /* an optional one without which it is skipped, or NULL */
    bool needs_exact_resume; /* it is skipped for a plugin that declares otherwise */
    outcome expected;        /* for a check with no `run` */
} conformance_check;

/* NULL past the last. Those for every kind of plugin come first. */
const conformance_check *conformance_check_at(size_t index);

/* It loads the library into this process, and leaves it there. */
check_result conformance_run(const conformance_check *check, const char *path, cairn_error *detail);

/* Each list ends with a check that has no promise. */
extern const conformance_check world_checks[], mechanics_checks[], extension_checks[];

/* Three points, "one", "two" and a third. */
extern const char particles[];
/* Two 1 m cubes, "low" and "high", at heights of 0.6 and 1.7 m over a plane, "ground". */
extern const char mechanics_stack[];

bool mechanics_check_outcome(subject *test, const outcome *expected);

#endif
