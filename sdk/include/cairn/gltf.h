/* Whole worlds as glTF 2.0, with KHR_physics_rigid_bodies and KHR_implicit_shapes. The importer
 * plugin has this table. The manual's "glTF" gives the mapping.
 *
 * Whatever cannot be carried is named in the log, as warnings. Errors start with the path.
 * Threads: any thread. One that is given a simulation must be free to use it. */
#ifndef CAIRN_GLTF_H
#define CAIRN_GLTF_H

#include "simulation_core.h"

#define CAIRN_GLTF "cairn.importer.gltf/1"
#define CAIRN_GLTF_EXTENSIONS ".glb .gltf"

/* A run to be baked into the file as an animation. */
typedef struct cairn_gltf_run {
    uint32_t size;
    uint64_t frames; /* after the first, which is the world as it stands */
    /* Takes the simulation on to that frame, from 1 to `frames`. */
    bool (*advance)(void *context, uint64_t frame, cairn_error *error);
    void *context;
} cairn_gltf_run;

typedef struct cairn_gltf {
    uint32_t size;

    /* Writes the file's default scene as world text. `physics` is asked to measure hulls. A
     * simulation that is given the path of such a file calls this by itself. */
    bool (*read)(const cairn_host *host, const cairn_physics *physics, const char *path,
                 const cairn_sink *text, cairn_error *error);

    /* Writes the world as it stands to one file, wholly or not at all: binary if `path` ends in
     * ".glb", and text otherwise. `run` may be NULL. */
    bool (*write)(const cairn_host *host, cairn_simulation *simulation, const cairn_gltf_run *run,
                  const char *path, cairn_error *error);
} cairn_gltf;

#endif
