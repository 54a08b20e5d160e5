#include "processes.h"

#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

enum { CANNOT_RUN = 127, SIGNALLED = 128 };

pid_t process_start(const char *const *arguments, const char *output) {
    pid_t child = fork();
    if (child != 0) {
        setpgid(child, child);
        return child;
    }
    setpgid(0, 0);
    prctl(PR_SET_PDEATHSIG, SIGTERM);
    int file = output ? open(output, O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0600) : -1;
    if (file >= 0) {
        dup2(file, STDOUT_FILENO);
        dup2(file, STDERR_FILENO);
    }
    execvp(arguments[0], (char *const *)arguments);
    perror(arguments[0]);
    _exit(CANNOT_RUN);
}

static bool wait_for(pid_t process, int options, int *status) {
    int raw = 0;
    if (waitpid(process, &raw, options) == 0)
        return false;
    *status = WIFEXITED(raw) ? WEXITSTATUS(raw) : SIGNALLED + WTERMSIG(raw);
    return true;
}

bool process_has_ended(pid_t process, int *status) {
    return wait_for(process, WNOHANG, status);
}

void process_stop(pid_t process, int signal_number) {
    /* Its children become ours as it dies: what they hold is free only once they have gone too. */
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    if (process > 0 && kill(-process, signal_number) == 0)
        while (waitpid(-process, NULL, 0) > 0) {
        }
}

int process_run(const char *const *arguments, const char *output) {
    int status = CANNOT_RUN;
    pid_t process = process_start(arguments, output);
    if (process > 0)
        wait_for(process, 0, &status);
    return status;
}

pid_t start_display(const char *output) {
    int ends[2];
    if (pipe(ends) != 0)
        return -1;
    char descriptor[16], display[16] = ":";
    snprintf(descriptor, sizeof descriptor, "%d", ends[1]);
    /* -r: a key that a busy machine is slow to release must not repeat. */
    pid_t server =
        process_start((const char *[]){"Xvfb", "-displayfd", descriptor, "-screen", "0",
                                       "1280x720x24", "-nolisten", "tcp", "-noreset", "-r", NULL},
                      output);
    close(ends[1]);
    size_t length = 1;
    while (length + 1 < sizeof display && read(ends[0], display + length, 1) == 1 &&
           display[length] != '\n')
        length++;
    display[length] = '\0';
    close(ends[0]);
    unsetenv("WAYLAND_DISPLAY");
    return length > 1 && setenv("DISPLAY", display, 1) == 0 ? server : -1;
}
