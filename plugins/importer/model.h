/* Models, through assimp. */
#ifndef IMPORTER_MODEL_H
#define IMPORTER_MODEL_H

#include "source.h"

/* Gives at least one piece. A texture that cannot be read is logged and left out. */
bool model_read(const services *tools, const char *path, source *file, cairn_error *error);

#endif
