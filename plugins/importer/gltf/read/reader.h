/* What the stages of reading share: the file, its nodes as placed, and the world being made. */
#ifndef IMPORTER_GLTF_READER_H
#define IMPORTER_GLTF_READER_H

#include "affine.h"
#include "gltf/mass.h"
#include "gltf/read/document.h"

typedef struct node node;
typedef struct part part;

struct node {
    const cairn_value *json;
    const cairn_value *physics, *motion, *own; /* its extension, and its extras; each may be NULL */
    node *parent, *first_child, *next_sibling;
    bool is_placed, is_in_scene, is_geometry, is_joint_end;

    affine local, world;
    affine as_geometry; /* within the collider that last used it */
    dquat turn;         /* its own rotation */
    /* The same as `world`: first `stretch`, which has its scale and shear, and then `pose`. */
    dtransform pose;
    dmat3 stretch;

    node *body;       /* it or its nearest ancestor that has a motion; NULL if it is static */
    part *carrier;    /* the part that it is fixed to; NULL if that is the world */
    part *first_part; /* of its collider and trigger, which follow each other in the list of all */
    part *members, *last_member; /* of a body */
    mass_data mass;              /* of a body, in the world; zero if nothing can push it */

    bool needs_entity, has_child_entity;
    struct entity *entity; /* its own, or else that of its nearest ancestor that has one */
};

struct part {
    cairn_id id;
    cairn_value record;
    node *node;
    part *next, *next_member;
    part *tied_to;   /* towards the root of the parts that are attached to it so far, or NULL */
    mass_data shape; /* from mass_of_shape */
    const cairn_value *filter;
    bool is_sensor;
    bool is_marker;  /* it only stands for its node, and touches nothing */
    bool is_sealed;  /* its record is the one that Cairn wrote */
    bool has_entity; /* which decides how its shape is drawn */
};

/* Physics has one series of ids, and entities another. */
typedef enum id_series { PHYSICS_IDS, ENTITY_IDS, SERIES_COUNT } id_series;

typedef struct reader {
    document file;
    arena *memory; /* the document's */
    const cairn_physics *physics;
    const cairn_import *request; /* NULL if the file is to be a world by itself */
    cairn_world *destination;    /* likewise */
    const cairn_value *own;      /* the whole file's extras, if Cairn wrote it */

    node *nodes;
    byte_buffer order; /* pointers to the scene's nodes, each before its children */
    dvec3 offset;      /* of the file's origin */
    double scale;
    dbox3 bounds; /* of what is drawn; empty if nothing is */

    struct {
        cairn_id base;     /* added to an id that the file keeps */
        cairn_id kept_end; /* those are below this */
        cairn_id next;     /* for an object that has none */
    } ids[SERIES_COUNT];
    map known; /* names, ids and what has been read already, by keys of the kinds below */
    bool has_renamed;

    part *parts, *last_part;
    size_t part_count;
    byte_buffer decomposed; /* for each mesh that has been, its list of solids */
    cairn_value layers, constraints, forces, entities, resources; /* each grown by value_add */
    source packed;                                                /* the resources' data */
    uint64_t drawn_elements, colliding_elements, resource_bytes;  /* towards their limits */
} reader;

typedef enum key_kind {
    KEY_NAME,
    KEY_RENAMED,
    KEY_ID,
    KEY_PART,
    KEY_PIECES,
    KEY_FILTER,
    KEY_CONTENT,
    KEY_MESH,
    KEY_IMAGE,
    KEY_IMAGE_NAME
} key_kind;

static inline uint64_t key_of(key_kind kind, uint64_t first, uint64_t second) {
    return hash_bytes(kind, (uint64_t[]){first, second}, 2 * sizeof first);
}

#define CHANGED_SINCE_WRITTEN "it has changed since Cairn wrote it, so its extras are left out"

static inline bool is_good(const reader *self) {
    return document_is_good(&self->file);
}

static inline label label_of_node(const reader *self, const node *subject) {
    return label_of_item(&self->file, subject->json, NODES);
}

/* Declares `each`, which walks the scene's nodes until there is a failure. */
/* NOLINTBEGIN(bugprone-macro-parentheses): `each` is a name. */
#define FOR_EACH_NODE(each, self)                                                             \
    for (node **each##_at = (node **)(self)->order.data, *each;                               \
         is_good(self) && list_holds(&(self)->order, each##_at) && (each = *each##_at, true); \
         each##_at++)
/* NOLINTEND(bugprone-macro-parentheses) */

#endif
