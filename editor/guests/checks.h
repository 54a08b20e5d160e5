/* Whether what a plugin describes is safe to show. */
#ifndef EDITOR_GUESTS_CHECKS_H
#define EDITOR_GUESTS_CHECKS_H

#include <cairn/editor_plugin.h>

/* The error names the tool or the panel, and the cause. `table` may be NULL. */
bool guest_check(const cairn_editor_plugin *table, cairn_error *error);

#endif
