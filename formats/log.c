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
