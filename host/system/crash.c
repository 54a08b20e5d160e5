#include "system/crash.h"

#include "system/spare_stack.h"

#include "formats/array.h"

#include <dlfcn.h>
#include <execinfo.h>
#include <signal.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>
#ifdef CAIRN_HAS_LIBBACKTRACE
#include <backtrace.h>
#endif

enum {
    FRAME_LIMIT = 48,
    HANDLER_FRAMES = 2, /* the handler and the kernel's trampoline */
    REPORT_SECONDS = 5  /* after which a report that is stuck on a lock is given up */
};

/* A signal handler takes no context. */
static crash_record own_record, *record = &own_record;
static atomic_flag crashing = ATOMIC_FLAG_INIT;

__attribute__((format(printf, 1, 2))) static void add_text(const char *format, ...) {
    size_t size = strlen(record->backtrace);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(record->backtrace + size, sizeof record->backtrace - size, format, arguments);
    va_end(arguments);
}

#ifdef CAIRN_HAS_LIBBACKTRACE
static void pass_over_fault(void *context, const char *message, int number) {
    (void)context, (void)message, (void)number;
}

static int add_source(void *context, uintptr_t address, const char *file, int line,
                      const char *function) {
    (void)context, (void)address;
    if (file && function)
        add_text("%*s%s at %s:%d\n", CRASH_FRAME_INDENT, "", function, file, line);
    return 0;
}

static void add_sources(uintptr_t address) {
    static struct backtrace_state *state;
    if (!state)
        state = backtrace_create_state(NULL, false, pass_over_fault, NULL);
    if (state)
        backtrace_pcinfo(state, address, add_source, pass_over_fault, NULL);
}
#else
static void add_sources(uintptr_t address) {
    (void)address;
}
#endif

/* A frame with no line information gets the file and offset that addr2line takes. */
static void add_frame(const char *address) {
    size_t size = strlen(record->backtrace);
    add_sources((uintptr_t)address);
    Dl_info place;
    if (!record->backtrace[size] && dladdr(address, &place))
        add_text("%*s%s+0x%tx\n", CRASH_FRAME_INDENT, "", place.dli_fname,
                 address - (const char *)place.dli_fbase);
}

static void give_up(int signal) {
    (void)signal;
    _exit(CRASH_STATUS);
}

/* Not all of this is safe in a signal handler, but the process is lost already and the alarm bounds
 * the wait. */
static void report_crash(int signal) {
    while (atomic_flag_test_and_set(&crashing))
        pause();
    record->signal = signal;
    sigaction(SIGALRM, &(struct sigaction){.sa_handler = give_up}, NULL);
    alarm(REPORT_SECONDS);
    add_text("cairn: crashed: %s\n", crash_signal_name(signal));
    void *frames[FRAME_LIMIT];
    int count = backtrace(frames, FRAME_LIMIT);
    /* A return address lies just past its call. */
    for (int i = HANDLER_FRAMES; i < count; i++)
        add_frame((const char *)frames[i] - (i > HANDLER_FRAMES));
    ssize_t written = write(STDERR_FILENO, record->backtrace, strlen(record->backtrace));
    give_up((int)written);
}

void crash_catch(crash_record *shared) {
    static const int faults[] = {SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGABRT, SIGTRAP, SIGSYS};
    record = shared ? shared : &own_record;
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    if (is_sanitized())
        return;
    struct sigaction action = {.sa_handler = report_crash, .sa_flags = SA_ONSTACK | SA_NODEFER};
    for (size_t i = 0; i < COUNT_OF(faults); i++)
        sigaction(faults[i], &action, NULL);
}

const char *crash_signal_name(int signal) {
    const char *name = sigdescr_np(signal);
    return name ? name : "Unknown signal";
}
