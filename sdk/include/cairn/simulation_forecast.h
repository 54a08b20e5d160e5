/* A copy of a simulation on which to try what may happen next: physics, scene, scripts and rules.
 * It logs nothing, keeps no past, and never changes the original.
 *
 * Threads: a forecast is used by the thread that uses its original, and is closed before it. */
#ifndef CAIRN_SIMULATION_FORECAST_H
#define CAIRN_SIMULATION_FORECAST_H

#include "simulation_core.h"

#define CAIRN_SIMULATION_FORECAST "cairn.simulation.forecast/1"

typedef struct cairn_forecast cairn_forecast;

typedef struct cairn_simulation_forecasts {
    uint32_t size;

    /* Takes about as long as a checkpoint. Given the same commands, the copy then goes on to the
     * same bits as the original. */
    cairn_forecast *(*open)(cairn_simulation *original, cairn_error *error);
    /* Accepts NULL. */
    void (*close)(cairn_forecast *forecast);

    /* As those of cairn_simulation_core, but after a step that fails, only `close` is of use. */
    bool (*apply)(cairn_forecast *forecast, const cairn_command *command,
                  const cairn_command_sink *inverse, cairn_error *error);
    bool (*step)(cairn_forecast *forecast, cairn_error *error);
    const cairn_simulation_view *(*view)(const cairn_forecast *forecast);
} cairn_simulation_forecasts;

#endif
