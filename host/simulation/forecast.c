/* A forecast is a scratch simulation. */
#include "simulation/simulation.h"
#include "simulation/table.h"

static cairn_forecast *open_forecast(cairn_simulation *original, cairn_error *error) {
    cairn_simulation *copy = simulation_open_copy(original, error);
    if (copy && original->needs_scene && !simulation_need_scene(copy, error)) {
        simulation_release(copy);
        return NULL;
    }
    return (cairn_forecast *)copy;
}

static void close_forecast(cairn_forecast *forecast) {
    simulation_release((cairn_simulation *)forecast);
}

static bool apply(cairn_forecast *forecast, const cairn_command *command,
                  const cairn_command_sink *inverse, cairn_error *error) {
    return command_check(command, error) &&
           simulation_route((cairn_simulation *)forecast, command, inverse, error);
}

static bool step(cairn_forecast *forecast, cairn_error *error) {
    cairn_simulation *copy = (cairn_simulation *)forecast;
    return simulation_advance(copy, error) && simulation_check_finite(copy, error);
}

static const cairn_simulation_view *view(const cairn_forecast *forecast) {
    return simulation_view((const cairn_simulation *)forecast);
}

const cairn_simulation_forecasts simulation_forecast_table = {
    sizeof simulation_forecast_table, open_forecast, close_forecast, apply, step, view};
