/* The log: printed on stderr, and its end kept for the editor. [any thread] */
#ifndef HOST_SERVICES_LOG_H
#define HOST_SERVICES_LOG_H

#include <cairn/program.h>

typedef struct message_log message_log;

message_log *log_create(cairn_log_level lowest_printed);
/* Accepts NULL. */
void log_destroy(message_log *log);

void log_add(message_log *log, cairn_log_level level, const char *message);
/* As cairn_program.read_log. */
bool log_read(message_log *log, uint64_t after, cairn_log_entry *entry);

/* A message may quote a stranger's file. This makes it one line of valid UTF-8, which can neither
 * pass for a second entry nor command a terminal. Every entry goes through it. */
cairn_error log_make_line(const char *message);
void log_print(cairn_log_level level, const char *message);

#endif
