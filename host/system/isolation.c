/* Unlike process_fork, this copies a process that has other threads. The C library keeps its heap
 * and its streams usable in the copy, and the call promises to need no more. */
#include "system/isolation.h"

#include "formats/array.h"
#include "formats/error.h"
#include "system/crash.h"
#include "system/descriptor.h"
#include "system/process.h"

#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <unistd.h>

/* s between looks at whether the call is still wanted. */
#define PATIENCE 0.02
/* A lock that another thread held as the copy was made stays locked there, and a library may have
 * locks that the call knows nothing of. So a copy that is asleep at this many looks in a row is
 * made again. The last copy may sleep on, since its files may only be slow. */
enum { DEADLOCKED_LOOKS = 100, MOST_COPIES = 3 };

/* Of this process, if it is a copy; otherwise zero. */
static cairn_allowance allowed;

/* The kernel's measure of what RLIMIT_DATA counts, and the stack. */
static uint64_t data_bytes(void) {
    enum { DATA_FIELD = 5 };
    char line[256] = "", *rest = line;
    int file = open("/proc/self/statm", O_RDONLY | O_CLOEXEC);
    uint64_t pages = 0;
    if (read(file, line, sizeof line - 1) > 0)
        for (int field = 0; field <= DATA_FIELD; field++)
            pages = strtoull(rest, &rest, 10);
    descriptor_close(file);
    return pages * (uint64_t)sysconf(_SC_PAGESIZE);
}

static void set_soft_limit(int resource, rlim_t most) {
    struct rlimit limit;
    getrlimit(resource, &limit);
    limit.rlim_cur = most < limit.rlim_max ? most : limit.rlim_max;
    setrlimit(resource, &limit);
}

static void raise_limits(cairn_allowance more) {
    allowed.seconds += more.seconds;
    allowed.bytes += more.bytes;
    set_soft_limit(RLIMIT_CPU, (rlim_t)ceil(allowed.seconds));
    set_soft_limit(RLIMIT_DATA, allowed.bytes);
}

void isolation_allow(cairn_allowance more) {
    if (allowed.bytes)
        raise_limits(more);
}

static bool write_reply(void *channel, const void *data, size_t size) {
    return descriptor_write(*(const int *)channel, (cairn_bytes){data, size});
}

/* A crash here is expected, so it gets no report and no core file. */
static _Noreturn void run_in_copy(const cairn_isolated_call *call, int channel) {
    static const int endings[] = {SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGABRT, SIGTRAP, SIGXCPU};
    FOR_EACH_OF (ending, endings, COUNT_OF(endings))
        signal(*ending, SIG_DFL);
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    allowed.bytes = data_bytes();
    prctl(PR_SET_DUMPABLE, 0);
    int nowhere = open("/dev/null", O_WRONLY);
    dup2(nowhere, STDOUT_FILENO);
    dup2(nowhere, STDERR_FILENO);
    raise_limits(call->allowance);
    call->run(call->context, &(cairn_sink){&channel, write_reply});
    _exit(EXIT_SUCCESS);
}

/* `is_deadlocked` is NULL for a copy that is to be left asleep. */
static bool await(const cairn_isolated_call *call, child_process *child, bool *is_deadlocked,
                  cairn_error *error) {
    for (int sleeps = 0; !process_wait(child, PATIENCE);) {
        if (call->is_wanted && !call->is_wanted(call->context)) {
            process_kill(child);
            return error_set(error, "cancelled");
        }
        sleeps = is_deadlocked && process_is_asleep(child->id) ? sleeps + 1 : 0;
        if (is_deadlocked && sleeps == DEADLOCKED_LOOKS) {
            process_kill(child);
            *is_deadlocked = true;
            return false;
        }
    }
    if (child->signal == SIGXCPU)
        return error_set(error, "ran past its limit of processor time");
    if (child->signal)
        return error_set(error, "crashed (%s)", crash_signal_name(child->signal));
    return !child->status || error_set(error, "gave up with status %d", child->status);
}

static bool call_in_copy(const cairn_isolated_call *call, const cairn_sink *reply,
                         bool *is_deadlocked, cairn_error *error) {
    int channel = memfd_create("cairn", MFD_CLOEXEC);
    signal(SIGCHLD, SIG_DFL); /* were it ignored, the child's status would be thrown away */
    child_process child = {.id = channel < 0 ? -1 : fork()};
    if (child.id == 0)
        run_in_copy(call, channel);
    bool done = (child.id > 0 || error_set(error, "could not start: %s", strerror(errno))) &&
                await(call, &child, is_deadlocked, error) &&
                ((!lseek(channel, 0, SEEK_SET) && descriptor_read(channel, UINT64_MAX, reply)) ||
                 error_out_of_memory(error));
    descriptor_close(channel);
    return done;
}

bool isolation_call(const cairn_isolated_call *call, const cairn_sink *reply, cairn_error *error) {
    for (int copy = 1; copy < MOST_COPIES; copy++) {
        bool is_deadlocked = false, done = call_in_copy(call, reply, &is_deadlocked, error);
        if (!is_deadlocked)
            return done;
    }
    return call_in_copy(call, reply, NULL, error);
}
