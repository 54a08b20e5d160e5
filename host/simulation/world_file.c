#include "simulation/world_file.h"

#include "formats/error.h"
#include "formats/path.h"
#include "host.h"
#include "system/files.h"

#include <cairn/gltf.h>

bool world_file_load(const cairn_host *host, const cairn_physics *physics, const char *path,
                     byte_buffer *world, cairn_error *error) {
    if (!path_has_extension(path, CAIRN_GLTF_EXTENSIONS))
        return file_load(path, world, error);
    const cairn_gltf *gltf = host_require(host, CAIRN_GLTF, error);
    cairn_sink text = buffer_sink(world);
    return gltf ? gltf->read(host, physics, path, &text, error) : error_prefix(error, "%s", path);
}
