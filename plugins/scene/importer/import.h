/* From a file to the commands that add it. */
#ifndef IMPORTER_IMPORT_H
#define IMPORTER_IMPORT_H

#include "source.h"

/* As cairn_importer.import. */
bool import_file(const services *tools, const cairn_import *request, const cairn_sink *command,
                 cairn_error *error);

#endif
