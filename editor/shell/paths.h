/* Paths, as text. */
#ifndef EDITOR_SHELL_PATHS_H
#define EDITOR_SHELL_PATHS_H

#include "widgets/phrase.h"

#include <cairn/files.h>

typedef struct path_text {
    char text[CAIRN_PATH_CAPACITY];
} path_text;

/* `path` as seen from `folder`, with no "." or ".." left in it. Empty if it would not fit. */
path_text path_resolve(const char *folder, const char *path);
/* `path` within one of the host's folders. Empty if there is no such folder. */
path_text path_within(const cairn_files *files, cairn_folder folder, const char *path);
path_text path_folder(const char *path);

/* What follows the last slash. */
const char *path_name(const char *path);
/* The name without its extension. */
phrase path_stem(const char *path);
/* Whether it ends in one of `extensions`, such as ".cairn .json", in either case. */
bool path_has_extension(const char *path, const char *extensions);

#endif
