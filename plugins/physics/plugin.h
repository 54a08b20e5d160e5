/* The life of a world as the ABI has it, over whichever dynamics is linked with it. */
#ifndef PHYSICS_PLUGIN_H
#define PHYSICS_PLUGIN_H

#include <cairn/physics.h>

extern const cairn_physics physics_table;

#endif
