/* The parent process that starts an editor again after a crash or a hang. */
#ifndef HOST_RECOVERY_SUPERVISOR_H
#define HOST_RECOVERY_SUPERVISOR_H

#include "recovery/supervision.h"

/* Runs in the child, gives `shared` to its host, and returns its exit status. */
typedef int supervised_function(const void *context, supervision *shared);

/* Returns the exit status. A call into a plugin that outlasts `hang_time` seconds is a hang. This
 * process must have one thread. With a `hang_time` of zero there is no child, and so no restart. */
int supervise(supervised_function *run, const void *context, double hang_time);

/* Makes a folder with the backtrace, the library in use, and the world and the commands that lead
 * to the crash, from the journal that is `abandoned`. */
bool crash_report_write(const supervision *shared, const char *event,
                        char folder[CAIRN_PATH_CAPACITY], cairn_error *error);

#endif
