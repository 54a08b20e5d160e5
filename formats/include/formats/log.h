/* Writing to the host's log. */
#ifndef FORMATS_LOG_H
#define FORMATS_LOG_H

#include <cairn/host.h>

/* A line that is too long is cut, as an error is. [any thread] */
__attribute__((format(printf, 3, 4))) void host_log(const cairn_host *host, cairn_log_level level,
                                                    const char *format, ...);

#endif
