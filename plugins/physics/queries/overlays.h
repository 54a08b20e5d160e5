/* Lines that show the solver's view of the world. */
#ifndef PHYSICS_QUERIES_OVERLAYS_H
#define PHYSICS_QUERIES_OVERLAYS_H

#include <cairn/physics_debug.h>

size_t overlays_read(cairn_world *world, uint32_t overlays, cairn_debug_line *lines,
                     size_t capacity);

#endif
