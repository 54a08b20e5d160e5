/* A checksum of all that a save keeps of a world. */
#ifndef HOST_SIMULATION_CHECKSUM_H
#define HOST_SIMULATION_CHECKSUM_H

#include <cairn/replica.h>

/* Fills every aspect but the run's. */
bool simulation_checksum(cairn_simulation *simulation, cairn_checksum *checksum,
                         cairn_error *error);

#endif
