/* What a crash leaves for a plugin's author. */
#ifndef HOST_RECOVERY_CRASH_REPORT_H
#define HOST_RECOVERY_CRASH_REPORT_H

#include "recovery/supervision.h"

/* Makes a folder with the backtrace, the library in use, and the world and the commands that lead
 * to the crash, from the journal that is `abandoned`. */
bool crash_report_write(const supervision *shared, const char *event,
                        char folder[CAIRN_PATH_CAPACITY], cairn_error *error);

#endif
