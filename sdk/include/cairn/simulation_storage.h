/* Saving a simulation, and its application sections. Threads: as for the simulation. */
#ifndef CAIRN_SIMULATION_STORAGE_H
#define CAIRN_SIMULATION_STORAGE_H

#include "simulation_core.h"

#define CAIRN_SIMULATION_STORAGE "cairn.simulation.storage/1"

typedef struct cairn_simulation_storage {
    uint32_t size;

    /* These three open what they made before they hand it over, which takes as long as a `load`.
     * They refuse a world that does not open, or in which a part's state is not finite. */

    /* Writes a `.cairn` or a `.json` file, wholly or not at all. */
    bool (*save)(cairn_simulation *simulation, const char *path, cairn_error *error);
    /* A world file, made for speed, from which `load` resumes bit for bit. */
    bool (*checkpoint)(cairn_simulation *simulation, const cairn_sink *bytes, cairn_error *error);
    /* As `save`, of an earlier checkpoint in place of the open world. */
    bool (*save_checkpoint)(cairn_simulation *simulation, cairn_bytes checkpoint, const char *path,
                            cairn_error *error);

    /* Whether saving to `path` would replace content other than what this simulation last loaded
     * from there or saved there. `recover` brings back what was known of the recovery's document.
     */
    bool (*file_has_changed)(cairn_simulation *simulation, const char *path);

    /* Application sections, by namespace. The content is any bytes. */

    /* In order of name; NULL past the last. Lasts until the simulation next changes. */
    const char *(*section_name)(cairn_simulation *simulation, size_t index);
    bool (*read_section)(cairn_simulation *simulation, const char *name, const cairn_sink *content,
                         cairn_error *error);
    /* Content whose `data` is NULL removes the section. */
    bool (*write_section)(cairn_simulation *simulation, const char *name, cairn_bytes content,
                          cairn_error *error);

    /* The chunks of unknown types that a save carries along, in turn; NULL past the last. Lasts
     * until another world is loaded. Check CAIRN_HAS. */
    const cairn_chunk *(*unknown_chunk)(cairn_simulation *simulation, size_t index);
} cairn_simulation_storage;

#endif
