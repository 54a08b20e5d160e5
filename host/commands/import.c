/* `cairn import`: the importer plugin turns a file into a command, which the world then takes. */
#include "formats/import.h"
#include "commands/commands.h"
#include "commands/session.h"
#include "formats/error.h"
#include "host.h"
#include "simulation/simulation.h"
#include "system/files.h"

static bool is_part(void *context, const char *name) {
    const cairn_simulation_view *view = context;
    return view->physics->find(view->world, CAIRN_PART, name) != 0;
}

static bool import_file(const session *run, const request *asked, cairn_error *error) {
    const cairn_importer *importer = host_require(run->host, CAIRN_IMPORTER, error);
    if (!importer || !simulation_need_scene(run->simulation, error))
        return false;
    cairn_import import = asked->import;
    import.size = sizeof import;
    import.path = asked->operands[0];
    import.name_is_taken = is_part;
    import.context = &run->simulation->view;
    import.physics = run->view->physics;
    import.world = run->view->world;
    cairn_part_state part = {0};
    if (import.part_name && !session_read_part(run->view, import.part_name, &part))
        return error_set(error, "%s: there is no part \"%s\"", asked->operands[1],
                         import.part_name);
    import.part = part.id;
    import.part_name = run->view->physics->name(run->view->world, part.id);
    kept_command group = {0};
    bool done = import_command(importer, run->host, run->view->scene, &import, &group, error) &&
                (simulation_apply(run->simulation, &group.command, NULL, error) ||
                 error_prefix(error, "%s", import.path));
    arena_release(&group.memory);
    return done;
}

exit_status command_import(const request *asked, cairn_error *error) {
    const char *world = asked->operands[1], *result = asked->save ? asked->save : world;
    if (!simulation_check_extension(result, error))
        return STATUS_USAGE;
    cairn_file_status status;
    bool is_new = !asked->save && !file_status(world, &status);
    session run;
    bool done = session_open(&run, asked, is_new ? NULL : world, error) &&
                import_file(&run, asked, error) && simulation_save(run.simulation, result, error);
    session_close(&run);
    return done ? STATUS_DONE : STATUS_FAILED;
}
