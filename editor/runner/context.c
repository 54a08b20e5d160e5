#include "runner/context.h"

#include "runner/list.h"
#include "runner/playback.h"

#include <formats/error.h>
#include <formats/json_writer.h>
#include <stdio.h>

enum { MOST_REMEMBERED_SHAPES = 256 };

bool context_open(simulation_context *sim, const services *tables,
                  const cairn_simulation_source *source, cairn_error *error) {
    const cairn_simulations *simulations = tables->simulations;
    *sim = (simulation_context){.tables = *tables,
                                .simulation = simulations->open(tables->host, source, error),
                                .speed = 1,
                                .timeline.simulations = simulations,
                                .input.keys = json_object(),
                                .named_shapes = json_object()};
    if (!sim->simulation)
        return false;
    sim->view = simulations->view(sim->simulation);
    context_note_load(sim);
    return simulations->need_scene(sim->simulation, error);
}

void context_close(simulation_context *sim) {
    timeline_clear(&sim->timeline);
    history_release(&sim->edits);
    history_release(&sim->run_edits);
    buffer_release(&sim->built);
    buffer_release(&sim->watched);
    buffer_release(&sim->samples);
    json_decref(sim->input.keys);
    json_decref(sim->named_shapes);
    sim->tables.simulations->close(sim->simulation);
}

cairn_world_status context_status(const simulation_context *sim) {
    cairn_world_status status = {.size = sizeof status};
    sim->view->physics->status(sim->view->world, &status);
    return status;
}

json_t *json_from_written(byte_buffer *text, bool written) {
    json_t *value = written ? json_parse(buffer_bytes(text), NULL) : NULL;
    buffer_release(text);
    return value;
}

static json_t *inspect_physics(const simulation_context *sim, cairn_kind kind, cairn_id id) {
    byte_buffer text = {0};
    cairn_sink sink = buffer_sink(&text);
    cairn_error absent;
    return json_from_written(
        &text, sim->view->physics->inspect(sim->view->world, kind, id, &sink, &absent));
}

json_t *scene_inspect(const services *tables, const cairn_scene *scene, item wanted) {
    byte_buffer text = {0};
    cairn_sink sink = buffer_sink(&text);
    cairn_error absent;
    return json_from_written(&text, tables->scenes->inspect(scene, item_scene_kind(wanted.kind),
                                                            wanted.id, &sink, &absent));
}

/* Physics gives named shapes only all at once, and they can be large, so those of the parts last
 * asked about are remembered by their geometry's key. */
static json_t *find_named_shape(const simulation_context *sim, cairn_id id, const char *name) {
    cairn_part_state part = {0};
    sim->view->physics->read_part(sim->view->world, id, &part);
    const char *key = (const char *)&part.shape;
    if (!json_object_getn(sim->named_shapes, key, sizeof part.shape)) {
        json_t *shapes = context_inspect_table(sim, CAIRN_SHAPES);
        if (json_object_size(sim->named_shapes) == MOST_REMEMBERED_SHAPES)
            json_object_clear(sim->named_shapes);
        json_object_setn_nocheck(sim->named_shapes, key, sizeof part.shape,
                                 json_object_get(shapes, name));
        json_decref(shapes);
    }
    return json_object_getn(sim->named_shapes, key, sizeof part.shape);
}

json_t *context_inspect(const simulation_context *sim, item wanted) {
    if (wanted.kind > ITEM_FORCE)
        return scene_inspect(&sim->tables, sim->view->scene, wanted);
    json_t *object = inspect_physics(sim, (cairn_kind)wanted.kind, wanted.id);
    const char *shape = json_string_value(json_object_get(object, "shape"));
    if (shape)
        json_object_set(object, "shape", find_named_shape(sim, wanted.id, shape));
    return object;
}

json_t *context_inspect_table(const simulation_context *sim, cairn_kind table) {
    return inspect_physics(sim, table, 0);
}

cairn_id context_resolve(const simulation_context *sim, item_kind kind, const json_t *target) {
    const cairn_simulation_view *view = sim->view;
    const char *name = json_string_value(target);
    if (!name)
        return (cairn_id)json_integer_value(target);
    if (kind <= ITEM_FORCE)
        return view->physics->find(view->world, (cairn_kind)kind, name);
    return sim->tables.scenes->find(view->scene, item_scene_kind(kind), name);
}

cairn_id context_entity_of(const simulation_context *sim, cairn_id part) {
    const cairn_simulation_view *view = sim->view;
    return sim->tables.scenes->find_by_part(view->scene, part,
                                            view->physics->name(view->world, part));
}

bool context_list(const simulation_context *sim, cairn_kind kind, byte_buffer *ids) {
    const cairn_simulation_view *view = sim->view;
    size_t count = view->physics->list(view->world, kind, NULL, 0);
    cairn_id *space = count ? buffer_extend(ids, count * sizeof *space) : NULL;
    if (space)
        view->physics->list(view->world, kind, space, count);
    return !ids->failed;
}

bool context_constraints(const simulation_context *sim, byte_buffer *states) {
    size_t count = context_status(sim).constraint_count;
    cairn_constraint_state *space = count ? buffer_extend(states, count * sizeof *space) : NULL;
    if (space)
        sim->view->physics->read_constraints(sim->view->world, space, count);
    return !states->failed;
}

bool context_checkpoint(simulation_context *sim, byte_buffer *world, cairn_error *error) {
    cairn_sink sink = buffer_sink(world);
    buffer_clear(world);
    return sim->tables.simulations->checkpoint(sim->simulation, &sink, error);
}

bool context_save_aside(const simulation_context *sim, cairn_bytes world, const char *path,
                        cairn_error *error) {
    return sim->tables.simulations->save_checkpoint(sim->simulation, world, path, error);
}

void context_note_load(simulation_context *sim) {
    sim->loads++;
    sim->revision++;
    sim->changes++;
}

bool context_restore(simulation_context *sim, cairn_bytes world, cairn_library *library,
                     cairn_error *error) {
    cairn_simulation_source source = {.size = sizeof source, .bytes = world, .library = library};
    if (!sim->tables.simulations->load(sim->simulation, &source, error))
        return false;
    context_note_load(sim);
    return true;
}

bool context_apply(simulation_context *sim, cairn_bytes command, byte_buffer *inverse,
                   cairn_error *error) {
    cairn_sink sink = buffer_sink(inverse);
    if (!sim->tables.simulations->apply(sim->simulation, command, inverse ? &sink : NULL, error))
        return false;
    sim->changes++;
    if (sim->state != RUN_STOPPED)
        playback_record(sim, command);
    return true;
}

bool json_to_line(const json_t *value, byte_buffer *text) {
    if (!value)
        return false;
    cairn_sink sink = buffer_sink(text);
    json_writer writer;
    json_writer_start(&writer, &sink, JSON_ONE_LINE);
    json_write_value(&writer, value, 0);
    return json_writer_finish(&writer);
}

bool context_send(simulation_context *sim, json_t *command, byte_buffer *inverse,
                  cairn_error *error) {
    byte_buffer text = {0};
    bool applied = json_to_line(command, &text)
                       ? context_apply(sim, buffer_bytes(&text), inverse, error)
                       : error_out_of_memory(error);
    buffer_release(&text);
    json_decref(command);
    return applied;
}

history *context_history(simulation_context *sim) {
    return sim->state == RUN_STOPPED ? &sim->edits : &sim->run_edits;
}

bool context_edit(simulation_context *sim, const char *label, uint64_t gesture, json_t *command,
                  cairn_error *error) {
    history_step step = {.gesture = gesture};
    snprintf(step.label, sizeof step.label, "%s", label);
    bool applied = context_send(sim, command, &step.crossing, error);
    if (applied) {
        history_push(context_history(sim), &step);
        sim->revision++;
    }
    buffer_release(&step.crossing);
    return applied;
}

bool context_undo_or_redo(simulation_context *sim, bool undo, cairn_error *error) {
    history *past = context_history(sim);
    history_step *step = history_next(past, undo);
    if (!step)
        return true;
    byte_buffer back = {0};
    cairn_bytes across = buffer_bytes(&step->crossing);
    bool crossed = step->is_checkpoint ? context_checkpoint(sim, &back, error) &&
                                             context_restore(sim, across, NULL, error)
                                       : context_apply(sim, across, &back, error);
    if (crossed) {
        buffer_release(&step->crossing);
        step->crossing = back;
        past->done = undo ? past->done - 1 : past->done + 1;
        sim->revision++;
        return true;
    }
    buffer_release(&back);
    error_prefix(error, "cannot %s \"%s\"", undo ? "undo" : "redo", step->label);
    /* A running world has moved on, and will never take it. */
    if (sim->state != RUN_STOPPED)
        history_cut(past, undo);
    return false;
}

bool context_cancel_gesture(simulation_context *sim, uint64_t gesture, cairn_error *error) {
    const history_step *last = history_next(context_history(sim), true);
    if (!gesture || !last || last->gesture != gesture)
        return true;
    if (!context_undo_or_redo(sim, true, error))
        return false;
    history_cut(context_history(sim), false);
    return true;
}
