/* `cairn convert`. */
#include "commands/commands.h"
#include "commands/session.h"
#include "simulation/simulation.h"

exit_status command_convert(const request *asked, cairn_error *error) {
    if (!simulation_check_extension(asked->operands[1], error))
        return STATUS_USAGE;
    session run;
    bool done = session_open(&run, asked, asked->operands[0], error) &&
                simulation_save(run.simulation, asked->operands[1], error);
    session_close(&run);
    return done ? STATUS_DONE : STATUS_FAILED;
}
