/* `cairn import`: the importer plugin turns a file into a command, which the world then takes. */
#include "formats/import.h"
#include "commands/commands.h"
#include "commands/output.h"
#include "commands/session.h"
#include "formats/error.h"
#include "formats/log.h"
#include "host.h"
#include "simulation/simulation.h"
#include "system/files.h"
#include "system/process.h"

#include <stdio.h>

typedef struct importing {
    const cairn_simulation_view *view;
    int percent; /* that the terminal shows, or -1 */
} importing;

static bool is_part(void *context, const char *name) {
    const cairn_simulation_view *view = ((const importing *)context)->view;
    return view->physics->find(view->world, CAIRN_PART, name) != 0;
}

/* Nothing is written until the end, so an interrupt needs no handler to leave the world whole. */
static bool show_progress(void *context, double share) {
    importing *work = context;
    if (work->percent != (int)(100 * share)) {
        work->percent = (int)(100 * share);
        output_progress(share);
        fprintf(stderr, "%d%%  Ctrl+C cancels", work->percent);
    }
    return true;
}

/* The log waits until the bar is wiped from its line. */
static bool make_command(const session *run, const cairn_importer *importer,
                         const cairn_import *import, kept_command *group, cairn_error *error) {
    importing work = {run->view, -1};
    cairn_import_report report = {.size = sizeof report};
    byte_buffer notes = {0};
    log_catcher catcher = log_catch(run->host, &notes);
    cairn_import order = *import;
    order.name_is_taken = is_part;
    order.progress = process_stderr_is_terminal() ? show_progress : NULL;
    order.context = &work;
    order.report = &report;
    bool done = import_command(importer, &catcher.host, run->view->scene, &order, group, error);
    if (work.percent >= 0)
        fputs("\r\033[K", stderr);
    log_replay(run->host, buffer_bytes(&notes));
    buffer_release(&notes);
    if (done && report.pieces)
        host_log(run->host, CAIRN_LOG_INFO, "%s: %s", order.path, import_summary(&report).message);
    return done;
}

static bool import_file(const session *run, const request *asked, cairn_error *error) {
    const cairn_importer *importer = host_require(run->host, CAIRN_IMPORTER, error);
    if (!importer || !simulation_need_scene(run->simulation, error))
        return false;
    cairn_import import = asked->import;
    import.size = sizeof import;
    import.path = asked->operands[0];
    import.physics = run->view->physics;
    import.world = run->view->world;
    import.show_shape = asked->given & OPTION(SHOW_SHAPE);
    cairn_part_state part = {0};
    if (import.part_name && !session_read_part(run->view, import.part_name, &part))
        return error_set(error, "%s: there is no part \"%s\"", asked->operands[1],
                         import.part_name);
    import.part = part.id;
    import.part_name = run->view->physics->name(run->view->world, part.id);
    kept_command group = {0};
    bool done = make_command(run, importer, &import, &group, error) &&
                (simulation_apply(run->simulation, &group.command, NULL, error) ||
                 error_prefix(error, "%s", import.path));
    arena_release(&group.memory);
    return done;
}

exit_status command_import(const request *asked, cairn_error *error) {
    const char *world = asked->operands[1], *result = asked->save ? asked->save : world;
    if (!stored_world_check_name(result, error))
        return STATUS_USAGE;
    cairn_file_status status;
    bool is_new = !asked->save && !file_status(world, &status);
    session run;
    bool done = session_open(&run, asked, is_new ? NULL : world, error) &&
                import_file(&run, asked, error) && simulation_save(run.simulation, result, error);
    session_close(&run);
    return done ? STATUS_DONE : STATUS_FAILED;
}
