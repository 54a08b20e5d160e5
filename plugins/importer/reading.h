/* Chooses a reader by a file's extension. */
#ifndef IMPORTER_READING_H
#define IMPORTER_READING_H

#include "source.h"

typedef enum source_kind { SOURCE_MODEL, SOURCE_IMAGE, SOURCE_FONT, SOURCE_SHADER } source_kind;

source_kind source_kind_of(const char *path);
/* Errors start with the path. The caller releases `file` whatever the outcome. */
bool source_read(const services *tools, const char *path, source *file, cairn_error *error);

/* Gives at least one piece. A texture that cannot be read is logged and left out. */
bool model_read(const services *tools, const char *path, source *file, cairn_error *error);

#endif
