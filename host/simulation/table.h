/* The host's implementation of <cairn/simulation.h>. */
#ifndef HOST_SIMULATION_TABLE_H
#define HOST_SIMULATION_TABLE_H

#include <cairn/simulation.h>

extern const cairn_simulations simulation_table;

#endif
