/* Models, through assimp. */
#ifndef IMPORTER_MODEL_MODEL_H
#define IMPORTER_MODEL_MODEL_H

#include "source.h"

#include <cairn/isolation.h>

/* Gives at least one submesh, y up and in the file's own unit. What is left out is logged.
 * `isolation` is the table that the caller runs this under, or NULL. */
bool model_read(const services *tools, const cairn_isolation *isolation, const char *path,
                cairn_import_up up, source *file, cairn_error *error);

#endif
