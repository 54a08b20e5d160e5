/* A world as a glTF file. */
#ifndef IMPORTER_GLTF_WRITE_H
#define IMPORTER_GLTF_WRITE_H

#include <cairn/gltf.h>

/* As cairn_gltf.write. */
bool gltf_write_world(const cairn_host *host, cairn_simulation *simulation,
                      const cairn_gltf_run *run, const char *path, cairn_error *error);

#endif
