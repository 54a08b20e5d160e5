/* What the editor adds to formats/path.h. */
#ifndef EDITOR_SHELL_PATHS_H
#define EDITOR_SHELL_PATHS_H

#include "widgets/phrase.h"

#include <formats/path.h>

/* `path` within one of the host's folders. Empty if there is no such folder. */
path_text path_within(const cairn_files *files, cairn_folder folder, const char *path);
/* The folder above an absolute path. */
path_text path_parent(const char *path);
/* The file's name without its extension. */
phrase path_stem(const char *path);

#endif
