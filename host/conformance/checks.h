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

#endif
