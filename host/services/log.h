/* The log: printed on stderr, and its end kept for the editor. [any thread] */
#ifndef HOST_SERVICES_LOG_H
#define HOST_SERVICES_LOG_H

#include <cairn/program.h>
#include <cairn/threads.h>

enum { KEPT_LOG_ENTRIES = 512 };

/* Give it a monitor and a level, and zero the rest. */
typedef struct message_log {
    cairn_monitor *monitor;
    cairn_log_level lowest_printed;
    uint64_t count;
    cairn_log_entry entries[KEPT_LOG_ENTRIES]; /* a ring */
} message_log;

void log_add(message_log *log, cairn_log_level level, const char *message);
/* As cairn_program.read_log. */
bool log_read(message_log *log, uint64_t after, cairn_log_entry *entry);

/* A message may quote a stranger's file. This makes it one line of valid UTF-8, which can neither
 * pass for a second entry nor command a terminal. Every entry goes through it. */
cairn_error log_make_line(const char *message);
void log_print(cairn_log_level level, const char *message);

#endif
