/* The promises of the plugin ABI, as checks. A physics plugin must hold free particles. It may
 * refuse a world with more, and the checks that need one are then skipped. */
#ifndef HOST_CONFORMANCE_CHECKS_H
#define HOST_CONFORMANCE_CHECKS_H

#include "conformance/subject.h"

typedef enum check_result {
    CHECK_FAILED,
    CHECK_PASSED,
    CHECK_SKIPPED,
    CHECK_NOT_FOR_THIS_KIND
} check_result;

typedef struct conformance_check {
    const char *promise;
    const char *world; /* opened as `first`; NULL for a check of any kind of plugin */
    bool (*run)(subject *test);
    const char *interface; /* an optional one without which it is skipped, or NULL */
} conformance_check;

/* Those for every kind of plugin come first. */
extern const conformance_check conformance_checks[];
extern const size_t conformance_check_count;

/* It loads the library into this process, and leaves it there. */
check_result conformance_run(const conformance_check *check, const char *path, cairn_error *detail);

/* A ball, "bob", on a hinge 1 m to its side. */
extern const char mechanics_pendulum[];
/* Two 1 m cubes, "low" and "high", at heights of 0.6 and 1.7 m over a plane, "ground". */
extern const char mechanics_stack[];

bool mechanics_check_pendulum(subject *test);
bool mechanics_check_standing(subject *test);
bool mechanics_check_sliding(subject *test);
bool mechanics_check_toppling(subject *test);

bool extensions_check_misses(subject *test);
/* On mechanics_stack. */
bool extensions_check_hits(subject *test);
bool extensions_check_debug(subject *test);
bool extensions_check_registry(subject *test);

#endif
