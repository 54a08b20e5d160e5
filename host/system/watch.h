/* Watching a file, as <cairn/files.h> describes it. */
#ifndef HOST_SYSTEM_WATCH_H
#define HOST_SYSTEM_WATCH_H

#include <cairn/files.h>

cairn_file_watch *watch_start(const char *path, void (*changed)(void *context), void *context,
                              cairn_error *error);
void watch_stop(cairn_file_watch *watch);

#endif
