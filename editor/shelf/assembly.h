/* Parts that are placed as one: a ready part, or a prefab. [the simulation's thread]
 *
 * If the name of its first part ends in "mount", as in "piston mount 2", it stands on that part's
 * underside, and is meant to be attached by it. Otherwise it stands upright on its lowest point. */
#ifndef EDITOR_SHELF_ASSEMBLY_H
#define EDITOR_SHELF_ASSEMBLY_H

#include "document/fragment.h"

typedef struct assembly {
    fragment piece;
    dtransform foot; /* in the fragment's world */
    assembly_outline outline;
} assembly;

/* Each refuses what has no parts. Errors of a file name it. */
bool assembly_gather(assembly *whole, arena *memory, const simulation_context *sim, family *members,
                     fragment_reach reach, cairn_error *error);
bool assembly_load(assembly *whole, arena *memory, const simulation_context *sim, const char *path,
                   cairn_error *error);

/* Opens a world beside the one that is being edited. Close `aside` even if this fails. */
bool assembly_open(simulation_context *aside, const simulation_context *sim, const char *path,
                   cairn_bytes text, cairn_error *error);

#endif
