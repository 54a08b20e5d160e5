/* `cairn verify-plugin`. Each check has a process of its own, so one crash hides no other fault. */
#include "commands/commands.h"
#include "commands/output.h"
#include "conformance/checks.h"
#include "formats/error.h"
#include "services/log.h"
#include "system/crash.h"
#include "system/files.h"
#include "system/memory.h"
#include "system/process.h"

#include <stdio.h>
#include <stdlib.h>

/* s for one check: ample for a build with sanitizers. */
#define CHECK_TIME 20.0

/* Shared with the child. */
typedef struct examination {
    const char *path;
    const conformance_check *check;
    bool is_over;
    check_result result;
    cairn_error detail;
} examination;

static int examine(void *context) {
    examination *exam = context;
    exam->result = conformance_run(exam->check, exam->path, &exam->detail);
    exam->is_over = true;
    return EXIT_SUCCESS;
}

static void examine_apart(examination *exam) {
    child_process child;
    if (!process_fork(&child, examine, exam, &exam->detail))
        return;
    bool has_ended = process_wait(&child, CHECK_TIME);
    process_kill(&child);
    if (exam->is_over && (exam->result == CHECK_FAILED || !(child.status || child.signal)))
        return;
    exam->result = CHECK_FAILED;
    if (!has_ended)
        error_set(&exam->detail, "it hung: no answer in %.0f s", CHECK_TIME);
    else if (child.signal || child.status == CRASH_STATUS)
        error_set(&exam->detail, "it crashed");
    else
        error_set(&exam->detail, "it ended the process, with status %d", child.status);
}

static size_t count_failures(examination *exam, const char *path) {
    static const char *const words[] = {
        [CHECK_FAILED] = "FAIL", [CHECK_PASSED] = "pass", [CHECK_SKIPPED] = "skip"};
    size_t failures = 0;
    for (size_t i = 0; conformance_check_at(i); i++) {
        *exam = (examination){.path = path, .check = conformance_check_at(i)};
        examine_apart(exam);
        if (exam->result == CHECK_NOT_FOR_THIS_KIND)
            break;
        bool has_passed = exam->result == CHECK_PASSED;
        cairn_error detail = log_make_line(exam->detail.message);
        printf("%s  %s%s%s\n", words[exam->result], exam->check->promise, has_passed ? "" : ": ",
               has_passed ? "" : detail.message);
        failures += exam->result == CHECK_FAILED;
        if (failures && i == 0)
            break; /* nothing can be learnt from a library that does not load */
    }
    return failures;
}

exit_status command_verify(const request *asked, cairn_error *error) {
    const char *path = asked->operands[0];
    if (!file_is_regular(path, error))
        return STATUS_FAILED;
    examination *exam = memory_share(sizeof *exam);
    if (!exam) {
        error_out_of_memory(error);
        return STATUS_FAILED;
    }
    size_t failures = count_failures(exam, path);
    memory_unshare(exam, sizeof *exam);
    if (failures)
        error_set(error, "%s: it fails %zu of the checks", path, failures);
    return output_flush(error) && !failures ? STATUS_DONE : STATUS_FAILED;
}
