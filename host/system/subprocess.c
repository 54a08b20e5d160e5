/* A subprocess talks through files in memory: unlike pipes, they cannot block either side. */
#include "formats/text.h"
#include "system/clock.h"
#include "system/crash.h"
#include "system/descriptor.h"
#include "system/folders.h"
#include "system/process.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <unistd.h>

/* Each is the child's descriptor of that number. Its stderr is its stdout. */
enum { INPUT = STDIN_FILENO, OUTPUT = STDOUT_FILENO, REPLIES = 3 };
enum { OUTPUT_LIMIT = 64 * 1024 };
/* s between looks at whether the run was cancelled. */
#define PATIENCE 0.05

typedef struct channels {
    int input, output, replies;
} channels;

static int create_channel(void) {
    return descriptor_raise(memfd_create("cairn", MFD_CLOEXEC), REPLIES);
}

static bool spawn(subprocess *run, const channels *files) {
    char program[CAIRN_PATH_CAPACITY];
    if (!folder_find_program(program))
        return false;
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, files->input, INPUT);
    posix_spawn_file_actions_adddup2(&actions, files->output, OUTPUT);
    posix_spawn_file_actions_adddup2(&actions, files->output, STDERR_FILENO);
    posix_spawn_file_actions_adddup2(&actions, files->replies, REPLIES);
    int cause = posix_spawn(&run->child.id, program, &actions, NULL, (char *const *)run->arguments,
                            environ);
    posix_spawn_file_actions_destroy(&actions);
    errno = cause;
    return !cause;
}

static void await(subprocess *run) {
    child_process *child = &run->child;
    double deadline = clock_seconds() + run->seconds;
    while (!process_wait(child, PATIENCE) && !(run->cancelled && *run->cancelled)) {
        if (clock_seconds() < deadline)
            continue;
        if (run->timed_out)
            break;
        run->timed_out = true;
        process_abort_thread(child, child->id);
        deadline += CRASH_REPORT_TIME;
    }
    process_kill(child);
}

static void read_back(int channel, byte_buffer *content) {
    cairn_sink sink = buffer_sink(content);
    lseek(channel, 0, SEEK_SET);
    descriptor_read(channel, OUTPUT_LIMIT, &sink);
}

bool subprocess_run(subprocess *run, cairn_error *error) {
    channels files = {create_channel(), create_channel(), create_channel()};
    bool started = files.input >= 0 && files.output >= 0 && files.replies >= 0 &&
                   descriptor_write(files.input, run->input) && !lseek(files.input, 0, SEEK_SET) &&
                   spawn(run, &files);
    if (started) {
        await(run);
        read_back(files.output, &run->output);
        read_back(files.replies, &run->replies);
    }
    descriptor_close(files.input);
    descriptor_close(files.output);
    descriptor_close(files.replies);
    return started || system_error(error, run->arguments[0], "start a process");
}

bool subprocess_read_input(byte_buffer *input, cairn_error *error) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    prctl(PR_SET_NAME, "cairn child");
    cairn_sink sink = buffer_sink(input);
    return (fcntl(REPLIES, F_GETFD) >= 0 && descriptor_read(INPUT, UINT64_MAX, &sink)) ||
           system_error(error, "the parent process", "be reached");
}

void subprocess_reply(const char *text) {
    descriptor_write(REPLIES, text_bytes(text));
}
