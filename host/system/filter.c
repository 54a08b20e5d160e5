#include "system/filter.h"

#include "system/descriptor.h"
#include "system/files.h"
#include "system/paths.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <unistd.h>

/* The child's descriptors that FILTER_OUTPUT_PATH and FILTER_EARLIER_PATH name. */
enum { OUTPUT = 3, EARLIER };
enum { COMPLAINTS_LIMIT = 64 * 1024 };
/* Between looks at whether the run was cancelled. */
enum { PATIENCE_MILLISECONDS = 50 };

/* A relative folder of PATH is passed over, so that no program is run from beside a world. */
static bool find_program(const char *program, char path[CAIRN_PATH_CAPACITY]) {
    for (const char *rest = getenv("PATH"); rest && *rest; rest += strspn(rest, ":")) {
        size_t length = strcspn(rest, ":");
        if (*rest == '/' && path_format(path, "%.*s/%s", (int)length, rest, program) &&
            !access(path, X_OK) && file_is_regular(path, NULL))
            return true;
        rest += length;
    }
    errno = ENOENT;
    return false;
}

bool filter_is_installed(const char *program) {
    char path[CAIRN_PATH_CAPACITY];
    return find_program(program, path);
}

static bool spawn(filter *self, int far_input, const filter *earlier,
                  const char *const *arguments) {
    char program[CAIRN_PATH_CAPACITY];
    if (!find_program(arguments[0], program))
        return false;
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, far_input, STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, self->complaints, STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, self->complaints, STDERR_FILENO);
    posix_spawn_file_actions_adddup2(&actions, self->output, OUTPUT);
    if (earlier)
        posix_spawn_file_actions_adddup2(&actions, earlier->output, EARLIER);
    errno =
        posix_spawn(&self->child.id, program, &actions, NULL, (char *const *)arguments, environ);
    int cause = errno;
    posix_spawn_file_actions_destroy(&actions);
    errno = cause;
    return !cause;
}

static void close_descriptors(filter *self) {
    descriptor_close(self->input);
    descriptor_close(self->output);
    descriptor_close(self->complaints);
    *self = (filter){0};
}

/* The input is a socket and not a pipe, since writing to one that is closed raises no signal. */
bool filter_start(filter *self, const char *const *arguments, const filter *earlier,
                  const _Atomic bool *cancelled, cairn_error *error) {
    int ends[2] = {-1, -1};
    bool has_input = !socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends);
    int far_input = descriptor_raise(ends[1], EARLIER);
    *self = (filter){.input = ends[0],
                     .output = descriptor_raise(memfd_create("cairn", MFD_CLOEXEC), EARLIER),
                     .complaints = descriptor_raise(memfd_create("cairn", MFD_CLOEXEC), EARLIER),
                     .cancelled = cancelled};
    bool started = has_input && far_input >= 0 && self->output >= 0 && self->complaints >= 0 &&
                   spawn(self, far_input, earlier, arguments);
    descriptor_close(far_input);
    if (started)
        return true;
    close_descriptors(self);
    return system_error(error, arguments[0], "start it");
}

static bool is_cancelled(const filter *self) {
    return self->cancelled && *self->cancelled;
}

bool filter_feed(filter *self, cairn_bytes content) {
    struct pollfd room = {self->input, POLLOUT, 0};
    for (size_t done = 0; done < content.size;) {
        ssize_t size = send(self->input, (const char *)content.data + done, content.size - done,
                            MSG_NOSIGNAL | MSG_DONTWAIT);
        if (is_cancelled(self) || (size < 0 && errno != EAGAIN && errno != EINTR))
            return false;
        if (size < 0)
            poll(&room, 1, PATIENCE_MILLISECONDS);
        else
            done += (size_t)size;
    }
    return true;
}

static bool read_back(int descriptor, uint64_t limit, byte_buffer *content) {
    cairn_sink sink = buffer_sink(content);
    return !lseek(descriptor, 0, SEEK_SET) && descriptor_read(descriptor, limit, &sink);
}

bool filter_finish(filter *self) {
    shutdown(self->input, SHUT_WR);
    while (!process_wait(&self->child, 1e-3 * PATIENCE_MILLISECONDS))
        if (is_cancelled(self))
            return false;
    return !self->child.signal && !self->child.status;
}

bool filter_read_output(const filter *self, byte_buffer *content) {
    return read_back(self->output, FILE_SIZE_LIMIT, content);
}

void filter_read_complaints(const filter *self, byte_buffer *text) {
    read_back(self->complaints, COMPLAINTS_LIMIT, text);
}

void filter_stop(filter *self) {
    if (!self->child.id)
        return;
    process_kill(&self->child);
    close_descriptors(self);
}
