#include "formats/log.h"

#include "formats/error.h"

void host_log(const cairn_host *host, cairn_log_level level, const char *format, ...) {
    cairn_error entry;
    va_list arguments;
    va_start(arguments, format);
    error_set_list(&entry, format, arguments);
    va_end(arguments);
    host->log(host, level, entry.message);
}

static void catch_entry(const cairn_host *host, cairn_log_level level, const char *message) {
    size_t size = strlen(message) + 1;
    uint8_t *entry = buffer_extend(((const log_catcher *)host)->entries, 1 + size);
    if (entry) {
        entry[0] = (uint8_t)level;
        memcpy(entry + 1, message, size);
    }
}

log_catcher log_catch(const cairn_host *host, byte_buffer *entries) {
    log_catcher catcher = {*host, entries};
    catcher.host.log = catch_entry;
    return catcher;
}

const char *log_next_text(cairn_bytes entries, const char *text) {
    size_t offset = text ? (size_t)(text - (const char *)entries.data) + strlen(text) + 1 : 0;
    return offset < entries.size ? (const char *)entries.data + offset + 1 : NULL;
}

void log_replay(const cairn_host *host, cairn_bytes entries) {
    for (const char *text = NULL; (text = log_next_text(entries, text));)
        host->log(host, (cairn_log_level)text[-1], text);
}
