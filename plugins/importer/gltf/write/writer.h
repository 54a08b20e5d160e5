/* What the stages of writing share: the world as it stands, and the file being made. */
#ifndef IMPORTER_GLTF_WRITER_H
#define IMPORTER_GLTF_WRITER_H

#include "gltf/losses.h"
#include "gltf/write/output.h"

#include <cairn/scene.h>
#include <cairn/simulation_core.h>
#include <formats/list.h>

/* A part. Its node's index is its own in the writer's list. */
typedef struct collider {
    cairn_part_state state; /* first, for find_id */
    cairn_value record;
    cairn_shape_view shape;
    dtransform pose;
    struct collider *tied_to; /* towards the root of the parts that are attached to it, or NULL */
    struct collider *lead;    /* whose node has the motion of its body; NULL if that is static */
    struct collider *next_member;
    bool is_anchored;
} collider;

/* A rope, rod or spring that is drawn. */
typedef struct tether {
    cairn_id constraint;
    size_t node;
} tether;

typedef struct writer {
    arena memory;
    const cairn_simulation_view *view;
    const cairn_scenes *scenes; /* NULL if the world has no scene */
    output file;
    cairn_value extras; /* of the whole file */
    losses lost;
    map known; /* indices of what has been written already */
    byte_buffer colliders, tethers;
    cairn_value settings, layers, shapes; /* the world's tables */
    cairn_error *error;
    bool failed;
} writer;

#define ONLY_FOR_CAIRN "only Cairn will read back"

/* The object as world text; null after a failure. */
cairn_value writer_inspect(writer *self, cairn_kind kind, cairn_id id);
cairn_value writer_inspect_entity(writer *self, cairn_id id);

/* NULL if there is no such part. */
collider *writer_find_part(const writer *self, cairn_id id);
/* NO_NODE for NULL. */
size_t writer_node_of(const writer *self, const collider *part);

label writer_label(const char *noun, const cairn_value *record);
/* Notes each of the record's keys that is not among `carried`, which has spaces between and around
 * them, as one that only Cairn will read back. */
void writer_note_keys(writer *self, label subject, const cairn_value *record, const char *carried);

#endif
