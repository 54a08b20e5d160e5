/* The command that an importer plugin makes, whichever form the plugin gives it in. */
#ifndef FORMATS_IMPORT_H
#define FORMATS_IMPORT_H

#include "command.h"

#include <cairn/importer.h>

/* As cairn_importer.make_command. If the plugin gives nothing, `made` stays as it was. */
bool import_command(const cairn_importer *importer, const cairn_host *host,
                    const cairn_scene *scene, const cairn_import *request, kept_command *made,
                    cairn_error *error);

#endif
