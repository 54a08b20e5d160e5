/* assimp crashes, hangs or takes all the memory on some damaged files. So a model is read in a copy
 * of the process, where the host offers that, and only the result comes back. */
#ifndef IMPORTER_ISOLATED_H
#define IMPORTER_ISOLATED_H

#include "solid/decomposition.h"
#include "source.h"

typedef struct read_options {
    cairn_import_up up;
    progress_meter progress;
} read_options;

/* As model_read. */
bool model_read_isolated(const services *tools, const char *path, const read_options *options,
                         source *file, cairn_error *error);

#endif
