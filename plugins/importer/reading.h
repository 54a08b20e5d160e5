/* Chooses a reader by a file's extension. */
#ifndef IMPORTER_READING_H
#define IMPORTER_READING_H

#include "isolated.h"

typedef enum source_kind { SOURCE_MODEL, SOURCE_IMAGE, SOURCE_FONT, SOURCE_SHADER } source_kind;

source_kind source_kind_of(const char *path);
/* Errors start with the path. The caller releases `file` whatever the outcome. */
bool source_read(const services *tools, const char *path, const read_options *options, source *file,
                 cairn_error *error);

#endif
