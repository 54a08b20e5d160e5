/* The plugins that add tools and panels to the editor. */
#ifndef HOST_SERVICES_EDITOR_PLUGINS_H
#define HOST_SERVICES_EDITOR_PLUGINS_H

#include "formats/buffer.h"

/* Appends the path of each, with a zero after it: the user's, and then the installed ones. */
void editor_plugins_find(byte_buffer *paths);

/* The editor then finds it by cairn_program.plugin. Of two that have one name, the first is kept.
 */
bool editor_plugins_load(const cairn_host *host, const char *path, cairn_error *error);

#endif
