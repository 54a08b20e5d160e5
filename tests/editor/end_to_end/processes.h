/* The programs that a test starts. Each dies with the test, however that ends. */
#ifndef TESTS_EDITOR_PROCESSES_H
#define TESTS_EDITOR_PROCESSES_H

#include <stdbool.h>
#include <sys/types.h>

/* `arguments` ends with NULL. With `output`, both its streams are appended to that file. It leads
 * a process group of its own. */
pid_t process_start(const char *const *arguments, const char *output);
/* Whether it has ended; `status` then takes its exit status, or 128 plus its signal. */
bool process_has_ended(pid_t process, int *status);
/* Sends its whole group the signal, and waits for it. Accepts zero. */
void process_stop(pid_t process, int signal_number);
/* Runs it to its end, and returns its exit status. */
int process_run(const char *const *arguments, const char *output);

/* Starts an X server of the test's own, and points DISPLAY at it. */
pid_t start_display(const char *output);

#endif
