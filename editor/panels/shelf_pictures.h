/* The pictures of what is on the shelf. The simulation's thread makes them one at a time, and that
 * is also when a damaged file is found out. */
#ifndef EDITOR_PANELS_SHELF_PICTURES_H
#define EDITOR_PANELS_SHELF_PICTURES_H

#include "shelf/stock.h"
#include "shell/request.h"

#include <cairn/renderer.h>

typedef struct shelf_picture {
    const char *path; /* of a file; empty for a prefab */
    cairn_id prefab;
    uint64_t version;      /* of the file or the world, when it was made */
    cairn_texture texture; /* zero until it has been made */
    bool is_made, is_damaged;
} shelf_picture;

/* Zero is an empty one. */
typedef struct shelf_pictures {
    shell *owner;
    arena memory;
    byte_buffer all;     /* shelf_picture */
    uint64_t generation; /* of the renderer that has their textures */
    bool is_busy;

    uint64_t revision; /* of the world, */
    double revised_at; /* and when it was first seen */
} shelf_pictures;

/* Call it at the start of each frame that shows any. */
void shelf_pictures_begin(shelf_pictures *pictures, shell *self);
/* Each gives what there is so far, and asks for better if need be. */
shelf_picture shelf_picture_of_file(shelf_pictures *pictures, const shelf_entry *entry);
shelf_picture shelf_picture_of_prefab(shelf_pictures *pictures, cairn_id root);

#endif
