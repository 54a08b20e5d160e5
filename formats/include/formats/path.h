/* Paths as text: nothing here asks the file system. */
#ifndef FORMATS_PATH_H
#define FORMATS_PATH_H

#include <cairn/files.h>

typedef struct path_text {
    char text[CAIRN_PATH_CAPACITY];
} path_text;

/* `result` has room for CAIRN_PATH_CAPACITY bytes. False, with errno set, if that is too few. */
__attribute__((format(printf, 2, 3))) bool path_format(char *result, const char *format, ...);
/* The folder that holds it: "." for a bare name. `result` may be `path`. */
void path_folder(char *result, const char *path);
/* `path` as seen from an absolute `folder`, with no "." or ".." left. Empty if it would not fit. */
path_text path_join(const char *folder, const char *path);

/* What follows the last slash. */
const char *path_name(const char *path);
/* The name from its last dot on, or else its end. A dot that starts the name does not count. */
const char *path_extension(const char *path);
/* Whether it ends in one of `extensions`, such as ".cairn .json", in any case of letters. */
bool path_has_extension(const char *path, const char *extensions);

#endif
