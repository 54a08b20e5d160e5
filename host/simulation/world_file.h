/* Reading a file that is to be opened as a world, whatever its kind. */
#ifndef HOST_SIMULATION_WORLD_FILE_H
#define HOST_SIMULATION_WORLD_FILE_H

#include "formats/buffer.h"

#include <cairn/physics.h>

/* Appends a world file or world text as it is, and a glTF file as world text. Errors name the path.
 */
bool world_file_load(const cairn_host *host, const cairn_physics *physics, const char *path,
                     byte_buffer *world, cairn_error *error);

#endif
