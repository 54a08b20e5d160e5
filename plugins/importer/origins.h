/* Which file each imported resource came from. The list is in the user's settings and is keyed by
 * content, so a world names no file, and can lead to none that this user has not imported. */
#ifndef IMPORTER_ORIGINS_H
#define IMPORTER_ORIGINS_H

#include "source.h"

/* A failure is only logged: the import is good without it. */
void origins_remember(const services *tools, const source *file, cairn_import_up up);

/* Appends the members of cairn_importer.refresh's group. If memory runs out, the list's arena says
 * so. */
bool origins_refresh(const services *tools, command_list *commands, cairn_error *error);

#endif
