/* A piece of a world, lifted out to be put down elsewhere. [the simulation's thread]
 *
 * Its objects are values in one form: each has its id, shapes are inline, constraints have
 * frames, and whatever refers to anything but a resource does so by id. */
#ifndef EDITOR_DOCUMENT_FRAGMENT_H
#define EDITOR_DOCUMENT_FRAGMENT_H

#include "document/draft.h"
#include "document/family.h"

typedef struct fragment {
    arena *memory;                        /* lent: all its values lie there */
    cairn_value objects[ITEM_KIND_COUNT]; /* lists, each by ascending id */
    const cairn_value *layers;
    dbox3 extent; /* of its parts, planes aside */
} fragment;

typedef enum fragment_reach {
    FRAGMENT_PORTABLE, /* refers to nothing outside itself */
    FRAGMENT_LOCAL,    /* for its own world: entities keep their parents and bindings */
    FRAGMENT_JOINED    /* and parts keep their constraints to parts outside */
} fragment_reach;

/* Takes the members, and the constraints, forces and resources that they need, which it adds to
 * them. */
bool fragment_gather(fragment *piece, arena *memory, const simulation_context *sim, family *members,
                     fragment_reach reach, cairn_error *error);

/* NULL if it is not in the fragment. */
const cairn_value *fragment_find(const fragment *piece, item_kind kind, cairn_id id);
bool fragment_is_empty(const fragment *piece);
/* Appends it as a whole world. */
bool fragment_write(const fragment *piece, byte_buffer *text);

/* The nearest of an entity and its ancestors that has a part; or else the highest in the fragment.
 */
const cairn_value *fragment_carrier_of(const fragment *piece, const cairn_value *entity);
/* The ids of the entities whose transforms must change when the fragment moves, ascending. Each is
 * the highest above something that has a place, such as a light or a sign, and rides on no part. */
byte_buffer fragment_placed_roots(const fragment *piece);

/* Moves it as one rigid thing. A constraint's end on the world moves too. */
void fragment_move(fragment *piece, dtransform motion);
/* Only the part of a move that turns the velocities in its rules, which are in world axes. */
void fragment_turn_launches(fragment *piece, dtransform motion);
void fragment_shift(fragment *piece, dvec3 offset);
/* Across the plane where a world axis has the value `level`. `sim` has the parts outside it. */
bool fragment_mirror(fragment *piece, const simulation_context *sim, int axis, double level,
                     cairn_error *error);
/* Adds it to a draft under fresh ids and names, which its objects have afterwards. */
void fragment_insert(fragment *piece, draft *plan);

#endif
