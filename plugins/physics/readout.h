/* The functions of cairn_physics that read a world's state. Each enters the world itself. */
#ifndef PHYSICS_READOUT_H
#define PHYSICS_READOUT_H

#include "world.h"

#include <cairn/physics_debug.h>

void readout_status(const cairn_world *world, cairn_world_status *status);
uint64_t readout_hash(cairn_world *world);

size_t readout_list(cairn_world *world, cairn_kind kind, cairn_id *ids, size_t capacity);
cairn_id readout_find(const cairn_world *world, cairn_kind kind, const char *name);
const char *readout_name(const cairn_world *world, cairn_id id);

size_t readout_parts(cairn_world *world, uint32_t motions, cairn_part_state *states,
                     size_t capacity);
bool readout_part(const cairn_world *world, cairn_id id, cairn_part_state *state);
bool readout_shape(cairn_world *world, uint64_t shape, cairn_shape_view *view);
size_t readout_constraints(cairn_world *world, cairn_constraint_state *states, size_t capacity);
bool readout_constraint(const cairn_world *world, cairn_id id, cairn_constraint_state *state);
bool readout_constraint_detail(const cairn_world *world, cairn_id id,
                               cairn_constraint_detail *detail);
const cairn_event *readout_events(cairn_world *world, size_t *count);

/* For code that has entered the world, and prepared its dynamics. */
cairn_part_state readout_part_state(const cairn_world *world, uint32_t slot);

size_t overlays_read(cairn_world *world, uint32_t overlays, cairn_debug_line *lines,
                     size_t capacity);

#endif
