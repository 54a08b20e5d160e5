#include "runner/context.h"

#include "runner/list.h"

#include <formats/command.h>
#include <formats/error.h>
#include <formats/json_reader.h>
#include <formats/json_writer.h>

enum { MOST_REMEMBERED_SHAPES = 256 };

bool context_open(simulation_context *sim, const services *tables,
                  const cairn_simulation_source *source, size_t timeline_bytes,
                  cairn_error *error) {
    *sim =
        (simulation_context){.tables = *tables,
                             .simulation = tables->simulations->open(tables->host, source, error),
                             .speed = 1,
                             .held_keys = json_object(),
                             .named_shapes = json_object()};
    if (!sim->simulation || !tables->simulations->need_scene(sim->simulation, error))
        return false;
    sim->view = tables->simulations->view(sim->simulation);
    sim->recorder = tables->recorders->open(sim->simulation, timeline_bytes);
    return sim->recorder || error_out_of_memory(error);
}

void context_close(simulation_context *sim) {
    buffer_release(&sim->watched);
    buffer_release(&sim->samples);
    json_decref(sim->held_keys);
    json_decref(sim->named_shapes);
    sim->tables.recorders->close(sim->recorder);
    sim->tables.simulations->close(sim->simulation);
}

cairn_world_status context_status(const simulation_context *sim) {
    cairn_world_status status = {.size = sizeof status};
    sim->view->physics->status(sim->view->world, &status);
    return status;
}

cairn_recorder_status context_run(const simulation_context *sim) {
    cairn_recorder_status status = {.size = sizeof status};
    sim->tables.recorders->status(sim->recorder, &status);
    return status;
}

uint64_t context_changes(const simulation_context *sim) {
    return context_run(sim).changes + sim->watch_changes;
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

cairn_id context_find(const simulation_context *sim, item_kind kind, const char *name) {
    const cairn_simulation_view *view = sim->view;
    if (kind <= ITEM_FORCE)
        return view->physics->find(view->world, (cairn_kind)kind, name);
    return sim->tables.scenes->find(view->scene, item_scene_kind(kind), name);
}

cairn_id context_resolve(const simulation_context *sim, item_kind kind, const json_t *target) {
    const char *name = json_string_value(target);
    return name ? context_find(sim, kind, name) : (cairn_id)json_integer_value(target);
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

bool context_apply(simulation_context *sim, const cairn_command *command, cairn_error *error) {
    return sim->tables.recorders->apply(sim->recorder, command, error);
}

bool context_edit(simulation_context *sim, const char *label, uint64_t gesture,
                  const cairn_command *command, cairn_error *error) {
    return sim->tables.history->edit(sim->recorder, label, gesture, command, error);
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

bool context_edit_json(simulation_context *sim, const char *label, uint64_t gesture,
                       json_t *command, cairn_error *error) {
    arena memory = {0};
    cairn_value value = value_from_json(&memory, command);
    cairn_command typed = command_from_value(&memory, &value);
    bool applied = !command || memory.failed ? error_out_of_memory(error)
                   : label                   ? context_edit(sim, label, gesture, &typed, error)
                                             : context_apply(sim, &typed, error);
    arena_release(&memory);
    json_decref(command);
    return applied;
}

bool context_send(simulation_context *sim, json_t *command, cairn_error *error) {
    return context_edit_json(sim, NULL, 0, command, error);
}
