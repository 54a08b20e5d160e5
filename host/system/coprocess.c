#include "system/coprocess.h"

#include "system/descriptor.h"
#include "system/folders.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <unistd.h>

/* The child's descriptors. */
enum { BELL = 3, MESSAGE };

static bool spawn(coprocess *self, int far_bell, const char *const *arguments) {
    char program[CAIRN_PATH_CAPACITY];
    if (!folder_find_program(program))
        return false;
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, far_bell, BELL);
    posix_spawn_file_actions_adddup2(&actions, self->message, MESSAGE);
    int cause =
        posix_spawn(&self->child.id, program, &actions, NULL, (char *const *)arguments, environ);
    posix_spawn_file_actions_destroy(&actions);
    errno = cause;
    return !cause;
}

bool coprocess_start(coprocess *self, const char *const *arguments, cairn_error *error) {
    int ends[2] = {-1, -1};
    bool has_bell = !socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends);
    int far_bell = descriptor_raise(ends[1], MESSAGE);
    *self = (coprocess){.bell = ends[0],
                        .message = descriptor_raise(memfd_create("cairn", MFD_CLOEXEC), MESSAGE)};
    bool started =
        has_bell && far_bell >= 0 && self->message >= 0 && spawn(self, far_bell, arguments);
    descriptor_close(far_bell);
    if (started)
        return true;
    descriptor_close(self->bell);
    descriptor_close(self->message);
    *self = (coprocess){0};
    return system_error(error, arguments[0], "start a process");
}

child_process coprocess_stop(coprocess *self) {
    child_process child = self->child;
    if (child.id) {
        process_kill(&child);
        descriptor_close(self->bell);
        descriptor_close(self->message);
    }
    *self = (coprocess){0};
    return child;
}

coprocess coprocess_parent(void) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    prctl(PR_SET_NAME, "cairn child");
    return (coprocess){.bell = BELL, .message = MESSAGE};
}

bool coprocess_send(const coprocess *self, cairn_bytes message) {
    return !ftruncate(self->message, 0) && !lseek(self->message, 0, SEEK_SET) &&
           descriptor_write(self->message, message) &&
           send(self->bell, "", 1, MSG_NOSIGNAL | MSG_DONTWAIT) == 1;
}

coprocess_news coprocess_receive(const coprocess *self, double seconds, byte_buffer *message) {
    struct pollfd bell = {self->bell, POLLIN, 0};
    if (!TEMP_FAILURE_RETRY(poll(&bell, 1, seconds < 0 ? -1 : (int)(seconds * 1e3))))
        return COPROCESS_SILENT;
    char ring;
    cairn_sink sink = buffer_sink(message);
    buffer_clear(message);
    return recv(self->bell, &ring, 1, MSG_DONTWAIT) == 1 && !lseek(self->message, 0, SEEK_SET) &&
                   descriptor_read(self->message, UINT64_MAX, &sink)
               ? COPROCESS_SPOKE
               : COPROCESS_GONE;
}
