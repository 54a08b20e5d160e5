/* Opening, replacing and closing a world. The new one is built whole beside the old one. */
#include "simulation/simulation.h"

#include "formats/error.h"
#include "formats/text.h"
#include "host.h"
#include "recovery/journal.h"
#include "simulation/world_file.h"
#include "swap/library.h"

#include <inttypes.h>
#include <stdlib.h>

#define EMPTY_WORLD "{\"cairn\": 1}"

const cairn_simulation_view *simulation_view(const cairn_simulation *simulation) {
    return &simulation->view;
}

void simulation_publish(cairn_simulation *simulation) {
    simulation->view.generation += simulation->view.scene != simulation->app.scene;
    simulation->view.scene = simulation->app.scene;
    simulation_collect_faults(simulation);
}

static cairn_world *open_physics(const cairn_simulation *simulation, const cairn_library *library,
                                 const stored_world *stored, cairn_simd simd, cairn_error *error) {
    /* The supervisor's time limit is based on the owner's number of parts, so only the physics is
     * timed, and not the scene. */
    if (simulation->owner)
        journal_enter_plugin(simulation->owner);
    cairn_world *world = handover_open(simulation->host, library->physics, stored->text,
                                       &stored->physics, simd, error);
    if (simulation->owner)
        journal_leave_plugin(simulation->owner);
    if (!world || functions_register(simulation->functions, library, world, error))
        return world;
    library->physics->close(world);
    return NULL;
}

static cairn_world *open_as_text(const cairn_simulation *simulation, const cairn_library *library,
                                 const stored_world *stored, cairn_simd simd, cairn_error *error) {
    cairn_world *world = open_physics(simulation, library, stored, simd, error);
    if (world)
        host_log(simulation->host, CAIRN_LOG_WARNING,
                 "%s takes the world only as text, so the solver's caches are dropped",
                 library->source.origin);
    return world;
}

static void close_physics(const cairn_simulation_view *view) {
    if (view->world)
        view->physics->close(view->world);
    library_drop(view->library);
}

static void replace_physics(cairn_simulation_view *view, cairn_library *library,
                            cairn_world *world) {
    library_hold(library);
    close_physics(view);
    view->generation++;
    view->physics = library->physics;
    view->world = world;
    view->queries = library->queries;
    view->debug = library->debug;
    view->library = library;
    view->plugin = library->file.plugin;
    view->library_path = library->source.origin;
    view->library_hash = library->source.hash;
}

static bool take_over(cairn_simulation *simulation, cairn_library *library, stored_world *stored,
                      cairn_simd simd, cairn_error *error) {
    cairn_world *world = open_physics(simulation, library, stored, simd, error);
    if (!world && handover_translate(simulation->host, library->source.hash, &stored->physics))
        world = open_as_text(simulation, library, stored, simd, error);
    if (!world)
        return false;
    application app;
    if (!application_open(&app, simulation->host, &stored->extras, error) ||
        (simulation->needs_scene && !application_need_scene(&app, error))) {
        application_close(&app);
        library->physics->close(world);
        return false;
    }
    application_close(&simulation->app);
    simulation->app = app;
    simulation->simd = simd;
    replace_physics(&simulation->view, library, world);
    simulation->view.failure = NULL;
    simulation->view.is_lost = simulation->is_known_finite = false;
    buffer_clear(&simulation->faults);
    simulation_publish(simulation);
    return true;
}

/* What has just been loaded is known to open, so it serves as a checkpoint as it is. */
static void start_records(cairn_simulation *simulation, cairn_bytes world) {
    trail_restart(&simulation->trail, world, simulation->view.library);
    simulation->replay_seconds = simulation->next_checkpoint = 0;
    simulation->is_checkpoint_due = false;
    journal_start_from(simulation, world, false);
}

static bool load_bytes(cairn_simulation *simulation, const cairn_simulation_source *source,
                       cairn_library *library, cairn_bytes input, cairn_error *error) {
    stored_world stored = {0};
    cairn_simd simd = source->simd ? source->simd : simulation->simd;
    bool is_empty = !source->path && !input.size;
    bool done = (is_empty || stored_world_read(input, &stored, error)) &&
                take_over(simulation, library, &stored, simd, error);
    if (done && stored.dropped)
        host_log(simulation->host, CAIRN_LOG_WARNING,
                 "%s: %zu chunks that this Cairn does not know cannot be kept",
                 source->path ? source->path : "the world", stored.dropped);
    stored_world_release(&stored);
    if (done && !simulation->owner)
        start_records(simulation, is_empty ? text_bytes(EMPTY_WORLD) : input);
    return done || (source->path && error_prefix(error, "%s", source->path));
}

/* Scripts may add what the scene names, so with scripts the check waits for the first step. */
static void note_file(cairn_simulation *simulation, const char *path, cairn_bytes content) {
    application *app = &simulation->app;
    known_files_note(&simulation->files, path, known_files_fingerprint(content));
    app->has_unchecked_names = true;
    if (!app->scripts)
        application_check_names(app, simulation->view.physics, simulation->view.world);
}

bool simulation_load(cairn_simulation *simulation, const cairn_simulation_source *source,
                     cairn_error *error) {
    cairn_library *library = source->library ? source->library : simulation->view.library;
    if (!library && !(library = host_physics(simulation->host, error)))
        return false;
    if (!source->path)
        return load_bytes(simulation, source, library, source->bytes, error);
    byte_buffer file = {0};
    bool done = world_file_load(simulation->host, library->physics, source->path, &file, error) &&
                load_bytes(simulation, source, library, buffer_bytes(&file), error);
    if (done)
        note_file(simulation, source->path, buffer_bytes(&file));
    buffer_release(&file);
    return done;
}

bool simulation_file_has_changed(cairn_simulation *simulation, const char *path) {
    return known_files_has_changed(&simulation->files, path);
}

bool simulation_check_counts(cairn_world_status original, cairn_world_status copy,
                             cairn_error *error) {
    return (copy.part_count == original.part_count &&
            copy.constraint_count == original.constraint_count &&
            copy.force_count == original.force_count) ||
           error_set(error,
                     "it kept %" PRIu64 " of %" PRIu64 " parts, %" PRIu64 " of %" PRIu64
                     " constraints and %" PRIu64 " of %" PRIu64 " forces",
                     copy.part_count, original.part_count, copy.constraint_count,
                     original.constraint_count, copy.force_count, original.force_count);
}

bool simulation_save_physics(cairn_simulation *simulation, handover_form form, chunk_list *chunks,
                             cairn_error *error) {
    journal_enter_plugin(simulation);
    bool done =
        handover_save(simulation->view.physics, simulation->view.world, form, chunks, error);
    journal_leave_plugin(simulation);
    return done;
}

bool simulation_change_library(cairn_simulation *simulation, cairn_library *library,
                               handover_form form, cairn_error *error) {
    stored_world stored = {0};
    cairn_world *world = NULL;
    journal_enter_plugin(simulation);
    if (simulation_save_physics(simulation, form, &stored.physics, error))
        world = form == HANDOVER_TEXT
                    ? open_as_text(simulation, library, &stored, simulation->simd, error)
                    : open_physics(simulation, library, &stored, simulation->simd, error);
    journal_leave_plugin(simulation);
    stored_world_release(&stored);
    if (world && simulation_check_counts(simulation_status(simulation),
                                         physics_status(library->physics, world), error)) {
        replace_physics(&simulation->view, library, world);
        simulation->is_known_finite = false;
        /* The checkpoint waits for the next action, so that it does not lengthen the pause. */
        simulation->is_checkpoint_due = true;
        simulation->next_checkpoint = 0;
        return true;
    }
    if (world)
        library->physics->close(world);
    return error_prefix(error, "%s: it cannot take this world", library->source.origin);
}

void simulation_discard_physics(cairn_simulation *simulation) {
    cairn_simulation_view *view = &simulation->view;
    cairn_error error;
    cairn_world *empty =
        open_physics(simulation, view->library, &(stored_world){0}, simulation->simd, &error);
    if (empty)
        replace_physics(view, view->library, empty);
}

bool simulation_need_scene(cairn_simulation *simulation, cairn_error *error) {
    if (!application_need_scene(&simulation->app, error))
        return false;
    simulation->needs_scene = true;
    simulation_publish(simulation);
    return true;
}

static cairn_simulation *create(const cairn_host *host, cairn_error *error) {
    cairn_simulation *simulation = malloc(sizeof *simulation);
    if (simulation)
        *simulation = (cairn_simulation){.host = host, .view.size = sizeof simulation->view};
    else
        error_out_of_memory(error);
    return simulation;
}

cairn_simulation *simulation_open(const cairn_host *host, const cairn_simulation_source *source,
                                  cairn_error *error) {
    cairn_simulation *simulation = create(host, error);
    if (simulation && simulation_load(simulation, source, error))
        return simulation;
    simulation_release(simulation);
    return NULL;
}

static void log_nothing(const cairn_host *host, cairn_log_level level, const char *message) {
    (void)host, (void)level, (void)message;
}

cairn_simulation *simulation_open_scratch(cairn_simulation *beside, cairn_bytes world,
                                          cairn_library *library, cairn_error *error) {
    cairn_simulation *scratch = create(NULL, error);
    if (!scratch)
        return NULL;
    scratch->owner = beside->owner ? beside->owner : beside;
    scratch->quiet_host = *beside->host;
    scratch->quiet_host.log = log_nothing;
    scratch->host = &scratch->quiet_host;
    scratch->simd = beside->simd;
    scratch->functions = beside->functions;
    cairn_simulation_source source = {.size = sizeof source, .bytes = world, .library = library};
    if (simulation_load(scratch, &source, error))
        return scratch;
    simulation_release(scratch);
    return NULL;
}

void simulation_release(cairn_simulation *simulation) {
    if (!simulation)
        return;
    journal_close(simulation->journal);
    application_close(&simulation->app);
    close_physics(&simulation->view);
    if (!simulation->owner)
        functions_release(simulation->functions);
    trail_release(&simulation->trail);
    buffer_release(&simulation->files);
    buffer_release(&simulation->faults);
    free(simulation);
}
