/* The kit writes each step back to the model. This stands apart from readout.c since the model
 * itself calls it, and calls go one way. */
#include "dynamics/dynamics.h"

part_motion dynamics_part_motion(const cairn_world *world, uint32_t part) {
    return world->model.parts.items[part].motion;
}
