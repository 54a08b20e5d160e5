/* The files that assimp reads: a model, and those that it names. They come through the host, which
 * limits their size, and without a byte order mark, which assimp takes for part of the first line.
 */
#ifndef IMPORTER_MODEL_FILES_H
#define IMPORTER_MODEL_FILES_H

#include "model/reader.h"

#include <assimp/cfileio.h>

#define MAX_MODEL_FILE_BYTES (1u << 30)

typedef struct model_files {
    struct aiFileIO system; /* first, so that assimp's pointer to it points to the whole */
    model_reader *reader;
    uint64_t last_size; /* assimp opens a file many times over to tell its format */
} model_files;

model_files model_files_for(model_reader *reader);

#endif
