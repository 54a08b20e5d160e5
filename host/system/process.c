#include "system/process.h"

#include "formats/array.h"
#include "formats/text.h"
#include "system/clock.h"
#include "system/descriptor.h"
#include "system/files.h"
#include "system/paths.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

/* Between looks at a child, on a kernel that cannot say when it ends. */
enum { POLLING_MILLISECONDS = 5 };

static volatile sig_atomic_t forwarding_target, has_forwarded;

bool process_fork(child_process *child, int (*run)(void *context), void *context,
                  cairn_error *error) {
    int parent = getpid();
    fflush(NULL);
    signal(SIGCHLD, SIG_DFL); /* were it ignored, the child's status would be thrown away */
    *child = (child_process){.id = fork()};
    if (child->id < 0)
        return system_error(error, "cairn", "start a process");
    if (child->id > 0)
        return true;
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    exit(getppid() == parent ? run(context) : EXIT_FAILURE);
}

static bool collect(child_process *child, int options) {
    int status = 0;
    if (!child->has_ended && TEMP_FAILURE_RETRY(waitpid(child->id, &status, options))) {
        child->has_ended = true;
        child->status = WIFEXITED(status) ? WEXITSTATUS(status) : 0;
        child->signal = WIFSIGNALED(status) ? WTERMSIG(status) : 0;
    }
    return child->has_ended;
}

bool process_wait(child_process *child, double seconds) {
    struct pollfd end = {(int)syscall(SYS_pidfd_open, child->id, 0), POLLIN, 0};
    double deadline = clock_seconds() + seconds;
    for (double left = seconds; !collect(child, WNOHANG) && left > 0;) {
        poll(&end, 1, end.fd < 0 ? POLLING_MILLISECONDS : (int)(left * 1e3) + 1);
        left = deadline - clock_seconds();
    }
    descriptor_close(end.fd);
    return child->has_ended;
}

void process_kill(child_process *child) {
    if (!child->has_ended)
        kill(child->id, SIGKILL);
    collect(child, 0);
}

void process_abort_thread(const child_process *child, int thread) {
    if (!child->has_ended)
        tgkill(child->id, thread, SIGABRT);
}

static void forward(int signal) {
    int cause = errno;
    kill(forwarding_target, signal);
    has_forwarded = true;
    errno = cause;
}

void process_forward_signals(const child_process *child) {
    static const int requests[] = {SIGINT, SIGTERM, SIGHUP};
    if (child)
        forwarding_target = child->id;
    for (size_t i = 0; i < COUNT_OF(requests); i++)
        sigaction(requests[i], &(struct sigaction){.sa_handler = child ? forward : SIG_DFL}, NULL);
}

bool process_was_asked_to_end(void) {
    return has_forwarded;
}

/* Empty if it cannot be read. */
static byte_buffer read_status(int id) {
    char path[CAIRN_PATH_CAPACITY];
    byte_buffer status = {0};
    if (!path_format(path, "/proc/%d/status", id ? id : getpid()) ||
        !file_load(path, &status, NULL))
        buffer_clear(&status);
    return status;
}

bool process_is_held(int id) {
    byte_buffer status = read_status(id);
    bool is_held = status.size && (!strstr(buffer_text(&status), "TracerPid:\t0\n") ||
                                   strstr(buffer_text(&status), "State:\tT"));
    buffer_release(&status);
    return is_held;
}

bool process_is_asleep(int id) {
    byte_buffer status = read_status(id);
    bool is_asleep = status.size && strstr(buffer_text(&status), "State:\tS");
    buffer_release(&status);
    return is_asleep;
}

bool process_stderr_is_terminal(void) {
    return isatty(STDERR_FILENO);
}
