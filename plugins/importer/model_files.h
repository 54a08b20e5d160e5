/* The files that assimp reads: a model, and those that it names. They come through the host, which
 * limits their size, and without a byte order mark, which assimp takes for part of the first line.
 */
#ifndef IMPORTER_MODEL_FILES_H
#define IMPORTER_MODEL_FILES_H

#include <assimp/cfileio.h>
#include <cairn/files.h>

struct aiFileIO model_files(const cairn_files *files);

#endif
