/* The entities that paint or hide joints. One may stand anywhere in the tree, but it is copied and
 * deleted with its joint. [the simulation's thread] */
#ifndef EDITOR_DOCUMENT_JOINT_ENTITIES_H
#define EDITOR_DOCUMENT_JOINT_ENTITIES_H

#include "document/family.h"

typedef struct joint_entity {
    cairn_id constraint, entity; /* the first is zero if its name reaches nothing */
    bool is_only_a_look;         /* it has no children, scripts or the like */
    bool only_hides;             /* nor even a material */
} joint_entity;

/* All of them, by ascending constraint. */
byte_buffer joint_entities_list(const simulation_context *sim, arena *memory);
/* One of a constraint's in such a list; or NULL. */
const joint_entity *joint_entities_find(const byte_buffer *list, cairn_id constraint);

/* Makes the members' joint looks exactly those of their constraints. */
void joint_entities_follow_copy(family *members, const simulation_context *sim, arena *memory);
/* Adds the looks of the members' constraints, and of those that would go with their parts. */
void joint_entities_follow_deletion(family *members, const simulation_context *sim, arena *memory);

#endif
