/* `cairn convert`. */
#include "commands/commands.h"
#include "commands/replays.h"
#include "commands/session.h"
#include "formats/error.h"
#include "formats/path.h"
#include "host.h"
#include "simulation/simulation.h"

#include <cairn/gltf.h>

#define RUN_OPTIONS (OPTION(STEPS) | OPTION(EVERY) | OPTION(COMMANDS))

typedef struct bake {
    session *run;
    uint64_t steps, every;
} bake;

static bool advance(void *context, uint64_t frame, cairn_error *error) {
    const bake *plan = context;
    uint64_t goal = frame * plan->every;
    return session_advance_to(plan->run, goal < plan->steps ? goal : plan->steps, error);
}

static bool export_gltf(session *run, const request *asked, cairn_error *error) {
    bake plan = {run, asked->steps, asked->every ? asked->every : 1};
    cairn_gltf_run baked = {sizeof baked, (plan.steps + plan.every - 1) / plan.every, advance,
                            &plan};
    const cairn_gltf *gltf = host_require(run->host, CAIRN_GLTF, error);
    return gltf && session_apply_commands(run, error) &&
           gltf->write(run->host, run->simulation, plan.steps ? &baked : NULL, asked->operands[1],
                       error);
}

static bool check_usage(const request *asked, bool is_gltf, cairn_error *error) {
    const char *name = asked->operands[1];
    if (!is_gltf && !stored_world_check_name(name, NULL))
        return error_set(
            error, "%s: the name must end in .cairn (binary), .json (text), .gltf or .glb", name);
    if (!is_gltf && asked->given & RUN_OPTIONS)
        return error_set(error,
                         "%s: only .gltf and .glb can hold a run; `cairn run --save` keeps its end",
                         name);
    return !asked->every || asked->steps || error_set(error, "--every needs --steps");
}

exit_status command_convert(const request *asked, cairn_error *error) {
    if (convert_has_replay(asked))
        return convert_replay(asked, error);
    bool is_gltf = path_has_extension(asked->operands[1], CAIRN_GLTF_EXTENSIONS);
    if (!check_usage(asked, is_gltf, error))
        return STATUS_USAGE;
    session run;
    bool done = session_open(&run, asked, asked->operands[0], error) &&
                (is_gltf ? export_gltf(&run, asked, error)
                         : simulation_save(run.simulation, asked->operands[1], error));
    exit_status status = session_status(&run, done);
    session_close(&run);
    return status;
}
