/* Physics libraries: their files, their private copies, and their loaded code. Errors name the file
 * that was built. [any thread] */
#ifndef HOST_SWAP_LIBRARY_H
#define HOST_SWAP_LIBRARY_H

#include "services/plugin_file.h"

#include <cairn/physics_commands.h>
#include <cairn/simulation.h>

typedef struct library_file {
    char origin[CAIRN_PATH_CAPACITY]; /* where it was built */
    char path[CAIRN_PATH_CAPACITY];   /* what is loaded: a private copy, or else the origin */
    uint64_t hash;
} library_file;

struct cairn_library {
    library_file source;
    plugin_file file;
    const cairn_physics *physics;
    const cairn_physics_commands *commands; /* these four may be NULL */
    const cairn_physics_queries *queries;
    const cairn_physics_debug *debug;
    const cairn_physics_registry *registry;
    bool resumes_inexactly; /* as it declares */
    _Atomic uint32_t holders;
};

enum {
    /* Load a copy that is named by its content. A mapped file that is written to ends in SIGBUS,
     * and the loader gives back the old code for a path that it knows. */
    LIBRARY_COPIED = 1 << 0,
    /* Have a child process try it on an empty world first. */
    LIBRARY_TRIED = 1 << 1
};

bool library_read(library_file *file, const char *origin, bool copied, cairn_error *error);

/* The caller holds what these return. */
cairn_library *library_open(const library_file *file, cairn_error *error);
cairn_library *library_open_path(const char *origin, unsigned how, cairn_error *error);

/* Applies a command to one of the library's worlds: as JSON, if the library takes nothing else. */
bool library_apply(const cairn_library *library, cairn_world *world, const cairn_command *command,
                   const cairn_command_sink *inverse, cairn_error *error);

void library_hold(cairn_library *library);
/* Accepts NULL. */
void library_drop(cairn_library *library);

#endif
