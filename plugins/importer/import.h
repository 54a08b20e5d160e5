/* From a file to the commands that add it. */
#ifndef IMPORTER_IMPORT_H
#define IMPORTER_IMPORT_H

#include "source.h"

/* Appends the members of cairn_importer.import's group. If memory runs out, the list's arena says
 * so. */
bool import_file(const services *tools, const cairn_import *request, command_list *commands,
                 cairn_error *error);

#endif
