#include "services/log.h"

#include "formats/error.h"
#include "formats/text.h"
#include "system/threads.h"

#include <stdio.h>
#include <stdlib.h>

enum { KEPT_ENTRIES = 512 };

struct message_log {
    cairn_monitor *monitor;
    cairn_log_level lowest_printed;
    uint64_t count;
    cairn_log_entry entries[KEPT_ENTRIES]; /* a ring */
};

message_log *log_create(cairn_log_level lowest_printed) {
    message_log *log = calloc(1, sizeof *log);
    cairn_monitor *monitor = log ? monitor_create() : NULL;
    if (!monitor) {
        free(log);
        return NULL;
    }
    log->monitor = monitor;
    log->lowest_printed = lowest_printed;
    return log;
}

void log_destroy(message_log *log) {
    if (log)
        monitor_destroy(log->monitor);
    free(log);
}

static bool is_control(const uint8_t *character) {
    return (character[0] < ' ' && character[0] != '\n' && character[0] != '\t') ||
           character[0] == 0x7F || (character[0] == 0xC2 && character[1] < 0xA0);
}

void log_print(cairn_log_level level, const char *message) {
    byte_buffer line = {0};
    buffer_append_text(&line, level == CAIRN_LOG_WARNING ? "cairn: warning: " : "cairn: ");
    for (cairn_bytes rest = text_bytes(message); rest.size;) {
        size_t size = text_character_size(rest);
        if (size && !is_control(rest.data))
            buffer_append(&line, rest.data, size);
        else
            buffer_append_text(&line, "?");
        size += !size;
        rest = (cairn_bytes){(const char *)rest.data + size, rest.size - size};
    }
    fprintf(stderr, "%s\n", line.failed ? "cairn: out of memory" : buffer_text(&line));
    buffer_release(&line);
}

void log_add(message_log *log, cairn_log_level level, const char *message) {
    if (level >= log->lowest_printed)
        log_print(level, message);
    cairn_error shortened;
    error_set(&shortened, "%s", message);
    monitor_lock(log->monitor);
    cairn_log_entry *entry = &log->entries[log->count++ % KEPT_ENTRIES];
    entry->number = log->count;
    entry->level = level;
    snprintf(entry->message, sizeof entry->message, "%s", shortened.message);
    monitor_unlock(log->monitor);
}

bool log_read(message_log *log, uint64_t after, cairn_log_entry *entry) {
    monitor_lock(log->monitor);
    bool found = after < log->count;
    if (found) {
        uint64_t index = log->count - after > KEPT_ENTRIES ? log->count - KEPT_ENTRIES : after;
        *entry = log->entries[index % KEPT_ENTRIES];
    }
    monitor_unlock(log->monitor);
    return found;
}
