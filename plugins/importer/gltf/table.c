#include "gltf/table.h"

#include "gltf/read/read.h"
#include "gltf/write/write.h"

#include <formats/error.h>

static bool read_world(const cairn_host *host, const cairn_physics *physics, const char *path,
                       const cairn_sink *text, cairn_error *error) {
    services tools = {.host = host, .files = host->find_interface(host, CAIRN_FILES)};
    return tools.files ? gltf_read_world(&tools, physics, path, text, error)
                       : error_set(error, "%s: reading needs the host's files", path);
}

const cairn_gltf gltf_table = {sizeof gltf_table, read_world, gltf_write_world};
