/* Paths. Each result has room for CAIRN_PATH_CAPACITY bytes; on failure, errno says why. */
#ifndef HOST_SYSTEM_PATHS_H
#define HOST_SYSTEM_PATHS_H

#include <cairn/files.h>

__attribute__((format(printf, 2, 3))) bool path_format(char *result, const char *format, ...);
/* The folder that holds it: "." for a bare name. `result` may be `path`. */
void path_folder(char *result, const char *path);
/* What follows the last slash. */
const char *path_name(const char *path);
/* Whether it ends so, in any case of letters. */
bool path_has_extension(const char *path, const char *extension);

/* These two accept a file that does not exist. */
bool path_make_absolute(char *result, const char *path);
bool path_follow_links(char *result, const char *path);
/* The one name of a file that exists: absolute, with no link, "." or ".." in it. */
bool path_resolve(char *result, const char *path);

#endif
