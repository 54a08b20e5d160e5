/* What the user has taken from the shelf, for the tools to place. */
#ifndef EDITOR_SHELF_HAND_H
#define EDITOR_SHELF_HAND_H

#include "widgets/phrase.h"

#include <cairn/physics.h>
#include <formats/dvector.h>
#include <formats/path.h>

enum { MOST_OUTLINED_PARTS = 48 };

typedef struct outlined_part {
    dtransform frame;
    cairn_shape_type type;
    dbox3 box;
} outlined_part;

/* An assembly's form, seen from its foot: the point that it stands on, with y up. */
typedef struct assembly_outline {
    outlined_part parts[MOST_OUTLINED_PARTS];
    size_t part_count; /* of the whole, which may be more than are here */
    dbox3 bounds;
    bool has_mount;
} assembly_outline;

/* A file of the shelf, or else a prefab of the world. */
typedef struct assembly_origin {
    path_text path;
    cairn_id prefab;
} assembly_origin;

/* Zero is an empty hand. */
typedef struct shelf_hand {
    phrase name;
    assembly_origin origin;
    uint64_t opened; /* the snapshot's, of the world that a prefab is in */
    assembly_outline outline;
    path_text own_material; /* the last of the user's own that was chosen */
} shelf_hand;

#endif
