/* The host's side of <cairn/character.h>. */
#ifndef HOST_SIMULATION_CHARACTER_H
#define HOST_SIMULATION_CHARACTER_H

#include <cairn/character.h>

extern const cairn_characters character_table;

#endif
