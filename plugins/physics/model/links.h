/* The lists and counts by which each thing knows what refers to it. */
#ifndef PHYSICS_MODEL_LINKS_H
#define PHYSICS_MODEL_LINKS_H

#include "world.h"

/* Both act on what the object refers to, not on what refers to it. */
void links_make(cairn_world *world, cairn_kind kind, uint32_t slot);
void links_break(cairn_world *world, cairn_kind kind, uint32_t slot);

/* Gives the object's successor in its slot the lists that start at it. */
void links_carry_over(cairn_kind kind, const void *object, void *successor);

#endif
