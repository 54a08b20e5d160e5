#include "runner/workshop.h"

#include "runner/list.h"
#include "runner/playback.h"

#include <formats/error.h>
#include <formats/json_writer.h>
#include <stdio.h>

enum { MOST_REMEMBERED_SHAPES = 256 };

bool workshop_open(workshop *shop, const services *tables, const cairn_simulation_source *source,
                   cairn_error *error) {
    const cairn_simulations *simulations = tables->simulations;
    *shop = (workshop){.tables = *tables,
                       .simulation = simulations->open(tables->host, source, error),
                       .speed = 1,
                       .timeline.simulations = simulations,
                       .input.keys = json_object(),
                       .named_shapes = json_object()};
    if (!shop->simulation)
        return false;
    shop->view = simulations->view(shop->simulation);
    workshop_note_load(shop);
    return simulations->need_scene(shop->simulation, error);
}

void workshop_close(workshop *shop) {
    timeline_clear(&shop->timeline);
    history_release(&shop->edits);
    history_release(&shop->run_edits);
    buffer_release(&shop->built);
    buffer_release(&shop->watched);
    buffer_release(&shop->samples);
    json_decref(shop->input.keys);
    json_decref(shop->named_shapes);
    shop->tables.simulations->close(shop->simulation);
}

cairn_world_status workshop_status(const workshop *shop) {
    cairn_world_status status = {.size = sizeof status};
    shop->view->physics->status(shop->view->world, &status);
    return status;
}

json_t *json_from_written(byte_buffer *text, bool written) {
    json_t *value = written ? json_parse(buffer_bytes(text), NULL) : NULL;
    buffer_release(text);
    return value;
}

static json_t *inspect_physics(const workshop *shop, cairn_kind kind, cairn_id id) {
    byte_buffer text = {0};
    cairn_sink sink = buffer_sink(&text);
    cairn_error absent;
    return json_from_written(
        &text, shop->view->physics->inspect(shop->view->world, kind, id, &sink, &absent));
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
static json_t *find_named_shape(const workshop *shop, cairn_id id, const char *name) {
    cairn_part_state part = {0};
    shop->view->physics->read_part(shop->view->world, id, &part);
    const char *key = (const char *)&part.shape;
    if (!json_object_getn(shop->named_shapes, key, sizeof part.shape)) {
        json_t *shapes = workshop_inspect_table(shop, CAIRN_SHAPES);
        if (json_object_size(shop->named_shapes) == MOST_REMEMBERED_SHAPES)
            json_object_clear(shop->named_shapes);
        json_object_setn_nocheck(shop->named_shapes, key, sizeof part.shape,
                                 json_object_get(shapes, name));
        json_decref(shapes);
    }
    return json_object_getn(shop->named_shapes, key, sizeof part.shape);
}

json_t *workshop_inspect(const workshop *shop, item wanted) {
    if (wanted.kind > ITEM_FORCE)
        return scene_inspect(&shop->tables, shop->view->scene, wanted);
    json_t *object = inspect_physics(shop, (cairn_kind)wanted.kind, wanted.id);
    const char *shape = json_string_value(json_object_get(object, "shape"));
    if (shape)
        json_object_set(object, "shape", find_named_shape(shop, wanted.id, shape));
    return object;
}

json_t *workshop_inspect_table(const workshop *shop, cairn_kind table) {
    return inspect_physics(shop, table, 0);
}

cairn_id workshop_resolve(const workshop *shop, item_kind kind, const json_t *target) {
    const cairn_simulation_view *view = shop->view;
    const char *name = json_string_value(target);
    if (!name)
        return (cairn_id)json_integer_value(target);
    if (kind <= ITEM_FORCE)
        return view->physics->find(view->world, (cairn_kind)kind, name);
    return shop->tables.scenes->find(view->scene, item_scene_kind(kind), name);
}

cairn_id workshop_entity_of(const workshop *shop, cairn_id part) {
    const cairn_simulation_view *view = shop->view;
    return shop->tables.scenes->find_by_part(view->scene, part,
                                             view->physics->name(view->world, part));
}

bool workshop_list(const workshop *shop, cairn_kind kind, byte_buffer *ids) {
    const cairn_simulation_view *view = shop->view;
    size_t count = view->physics->list(view->world, kind, NULL, 0);
    cairn_id *space = count ? buffer_extend(ids, count * sizeof *space) : NULL;
    if (space)
        view->physics->list(view->world, kind, space, count);
    return !ids->failed;
}

bool workshop_constraints(const workshop *shop, byte_buffer *states) {
    size_t count = workshop_status(shop).constraint_count;
    cairn_constraint_state *space = count ? buffer_extend(states, count * sizeof *space) : NULL;
    if (space)
        shop->view->physics->read_constraints(shop->view->world, space, count);
    return !states->failed;
}

bool workshop_checkpoint(workshop *shop, byte_buffer *world, cairn_error *error) {
    cairn_sink sink = buffer_sink(world);
    buffer_clear(world);
    return shop->tables.simulations->checkpoint(shop->simulation, &sink, error);
}

bool workshop_save_aside(const workshop *shop, cairn_bytes world, const char *path,
                         cairn_error *error) {
    return shop->tables.simulations->save_checkpoint(shop->simulation, world, path, error);
}

void workshop_note_load(workshop *shop) {
    shop->loads++;
    shop->revision++;
    shop->changes++;
}

bool workshop_restore(workshop *shop, cairn_bytes world, cairn_library *library,
                      cairn_error *error) {
    cairn_simulation_source source = {.size = sizeof source, .bytes = world, .library = library};
    if (!shop->tables.simulations->load(shop->simulation, &source, error))
        return false;
    workshop_note_load(shop);
    return true;
}

bool workshop_apply(workshop *shop, cairn_bytes command, byte_buffer *inverse, cairn_error *error) {
    cairn_sink sink = buffer_sink(inverse);
    if (!shop->tables.simulations->apply(shop->simulation, command, inverse ? &sink : NULL, error))
        return false;
    shop->changes++;
    if (shop->state != RUN_STOPPED)
        playback_record(shop, command);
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

bool workshop_send(workshop *shop, json_t *command, byte_buffer *inverse, cairn_error *error) {
    byte_buffer text = {0};
    bool applied = json_to_line(command, &text)
                       ? workshop_apply(shop, buffer_bytes(&text), inverse, error)
                       : error_out_of_memory(error);
    buffer_release(&text);
    json_decref(command);
    return applied;
}

history *workshop_history(workshop *shop) {
    return shop->state == RUN_STOPPED ? &shop->edits : &shop->run_edits;
}

bool workshop_edit(workshop *shop, const char *label, uint64_t gesture, json_t *command,
                   cairn_error *error) {
    history_step step = {.gesture = gesture};
    snprintf(step.label, sizeof step.label, "%s", label);
    bool applied = workshop_send(shop, command, &step.crossing, error);
    if (applied) {
        history_push(workshop_history(shop), &step);
        shop->revision++;
    }
    buffer_release(&step.crossing);
    return applied;
}

bool workshop_cross(workshop *shop, bool undo, cairn_error *error) {
    history *past = workshop_history(shop);
    history_step *step = history_next(past, undo);
    if (!step)
        return true;
    byte_buffer back = {0};
    cairn_bytes across = buffer_bytes(&step->crossing);
    bool crossed = step->is_checkpoint ? workshop_checkpoint(shop, &back, error) &&
                                             workshop_restore(shop, across, NULL, error)
                                       : workshop_apply(shop, across, &back, error);
    if (crossed) {
        buffer_release(&step->crossing);
        step->crossing = back;
        past->done = undo ? past->done - 1 : past->done + 1;
        shop->revision++;
        return true;
    }
    buffer_release(&back);
    error_prefix(error, "cannot %s \"%s\"", undo ? "undo" : "redo", step->label);
    /* A running world has moved on, and will never take it. */
    if (shop->state != RUN_STOPPED)
        history_cut(past, undo);
    return false;
}

bool workshop_retract(workshop *shop, uint64_t gesture, cairn_error *error) {
    const history_step *last = history_next(workshop_history(shop), true);
    if (!gesture || !last || last->gesture != gesture)
        return true;
    if (!workshop_cross(shop, true, error))
        return false;
    history_cut(workshop_history(shop), false);
    return true;
}
