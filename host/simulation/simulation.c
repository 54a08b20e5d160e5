/* Opening, replacing and closing a world. The new one is built whole beside the old one. */
#include "simulation/simulation.h"

#include "formats/container.h"
#include "formats/error.h"
#include "host.h"
#include "recovery/journal.h"
#include "swap/library.h"
#include "swap/swap.h"
#include "system/files.h"

#include <inttypes.h>
#include <stdlib.h>

static cairn_world_status read_status(const cairn_physics *physics, const cairn_world *world) {
    cairn_world_status status = {.size = sizeof status};
    physics->status(world, &status);
    return status;
}

cairn_world_status simulation_status(const cairn_simulation *simulation) {
    return read_status(simulation->view.physics, simulation->view.world);
}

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
    cairn_world *world = handover_open(simulation->host, library->physics, stored->text,
                                       &stored->physics, simd, error);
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
    buffer_clear(&simulation->faults);
    simulation_publish(simulation);
    return true;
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
    if (done)
        journal_note_load(simulation, container_recognize(input) ? input : (cairn_bytes){0});
    return done || (source->path && error_prefix(error, "%s", source->path));
}

bool simulation_load(cairn_simulation *simulation, const cairn_simulation_source *source,
                     cairn_error *error) {
    cairn_library *library = source->library ? source->library : simulation->view.library;
    if (!library && !(library = host_physics(simulation->host, error)))
        return false;
    if (!source->path)
        return load_bytes(simulation, source, library, source->bytes, error);
    byte_buffer file = {0};
    bool done = file_load(source->path, &file, error) &&
                load_bytes(simulation, source, library, buffer_bytes(&file), error);
    buffer_release(&file);
    return done;
}

static bool check_nothing_dropped(cairn_world_status old, cairn_world_status new,
                                  cairn_error *error) {
    return (new.part_count == old.part_count &&new.constraint_count ==
            old.constraint_count &&new.force_count == old.force_count) ||
           error_set(error,
                     "it kept %" PRIu64 " of %" PRIu64 " parts, %" PRIu64 " of %" PRIu64
                     " constraints and %" PRIu64 " of %" PRIu64 " forces",
                     new.part_count, old.part_count, new.constraint_count, old.constraint_count,
                     new.force_count, old.force_count);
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
    if (world && check_nothing_dropped(simulation_status(simulation),
                                       read_status(library->physics, world), error)) {
        replace_physics(&simulation->view, library, world);
        simulation->view.swaps++;
        journal_note_swap(simulation);
        return true;
    }
    if (world)
        library->physics->close(world);
    return error_prefix(error, "%s: it cannot take this world", library->source.origin);
}

bool simulation_need_scene(cairn_simulation *simulation, cairn_error *error) {
    if (!application_need_scene(&simulation->app, error))
        return false;
    simulation->needs_scene = true;
    simulation_publish(simulation);
    return true;
}

cairn_simulation *simulation_open(const cairn_host *host, const cairn_simulation_source *source,
                                  cairn_error *error) {
    cairn_simulation *simulation = malloc(sizeof *simulation);
    if (simulation)
        *simulation = (cairn_simulation){
            .host = host, .view.size = sizeof simulation->view, .swap = swap_create()};
    if (simulation && simulation->swap ? simulation_load(simulation, source, error)
                                       : error_out_of_memory(error))
        return simulation;
    simulation_close(simulation);
    return NULL;
}

void simulation_close(cairn_simulation *simulation) {
    if (!simulation)
        return;
    swap_destroy(simulation->swap);
    journal_close(simulation->journal);
    application_close(&simulation->app);
    close_physics(&simulation->view);
    functions_release(simulation->functions);
    buffer_release(&simulation->faults);
    free(simulation);
}
