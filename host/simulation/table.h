/* The host's implementation of <cairn/simulation.h> and the headers that it includes. */
#ifndef HOST_SIMULATION_TABLE_H
#define HOST_SIMULATION_TABLE_H

#include <cairn/character.h>
#include <cairn/simulation.h>
#include <cairn/simulation_forecast.h>

extern const cairn_simulation_core simulation_core_table;
extern const cairn_simulation_faults simulation_faults_table;
extern const cairn_simulation_forecasts simulation_forecast_table;
extern const cairn_simulation_recovery simulation_recovery_table;
extern const cairn_simulation_storage simulation_storage_table;
extern const cairn_simulation_swap simulation_swap_table;
extern const cairn_simulations simulation_table;

/* The host's side of <cairn/character.h>. */
extern const cairn_characters character_table;

#endif
