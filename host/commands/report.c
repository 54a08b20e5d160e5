#include "commands/report.h"

#include "formats/error.h"
#include "formats/number.h"
#include "host.h"
#include "simulation/simulation.h"

#include <stdlib.h>
#include <string.h>

bool report_read_parts(const cairn_simulation_view *view, byte_buffer *states, cairn_error *error) {
    size_t count = view->physics->read_parts(view->world, CAIRN_PART_ANY_MOTION, NULL, 0);
    buffer_clear(states);
    cairn_part_state *parts = buffer_extend(states, count * sizeof *parts);
    if (!parts)
        return error_out_of_memory(error);
    view->physics->read_parts(view->world, CAIRN_PART_ANY_MOTION, parts, count);
    return true;
}

static int compare_parts(const void *first, const void *second) {
    const cairn_part_state *a = first, *b = second;
    return (a->id > b->id) - (a->id < b->id);
}

void report_warn_of_unknown_parts(const session *run, const byte_buffer *only) {
    const char *start = (const char *)only->data;
    cairn_part_state part;
    for (size_t at = 0; at < only->size; at += strlen(start + at) + 1)
        if (start[at] && !session_read_part(run->view, start + at, &part))
            host_log(run->host, CAIRN_LOG_WARNING, "--only: the world has no part \"%s\"",
                     start + at);
}

static bool read_named_parts(const cairn_simulation_view *view, const byte_buffer *names,
                             byte_buffer *states, cairn_error *error) {
    const char *start = (const char *)names->data;
    for (const char *name = start; name < start + names->size; name += strlen(name) + 1) {
        cairn_part_state part;
        if (session_read_part(view, name, &part))
            buffer_append(states, &part, sizeof part);
    }
    if (states->size)
        qsort(states->data, states->size / sizeof(cairn_part_state), sizeof(cairn_part_state),
              compare_parts);
    return !states->failed || error_out_of_memory(error);
}

static bool read_constraints(const cairn_simulation_view *view, byte_buffer *states,
                             cairn_error *error) {
    size_t count = view->physics->read_constraints(view->world, NULL, 0);
    cairn_constraint_state *constraints = buffer_extend(states, count * sizeof *constraints);
    if (!constraints)
        return error_out_of_memory(error);
    view->physics->read_constraints(view->world, constraints, count);
    return true;
}

void report_write_part(json_writer *writer, const cairn_part_state *part) {
    json_begin_object(writer, JSON_ONE_LINE);
    json_write_key(writer, "position");
    json_write_doubles(writer, part->position, 3);
    json_write_key(writer, "rotation");
    json_write_floats(writer, part->rotation, 4);
    json_write_key(writer, "velocity");
    json_write_floats(writer, part->velocity, 3);
    json_write_key(writer, "spin");
    json_write_floats(writer, part->spin, 3);
    json_write_key(writer, "mass");
    json_write_float(writer, part->mass);
    json_write_key(writer, "asleep");
    json_write_boolean(writer, part->flags & CAIRN_PART_ASLEEP);
    json_end_object(writer);
}

void report_write_target(json_writer *writer, const cairn_simulation_view *view, cairn_id id) {
    const char *name = view->physics->name(view->world, id);
    if (name)
        json_write_string(writer, name);
    else
        json_write_unsigned(writer, id);
}

void report_write_timing(json_writer *writer, const step_timing *timing) {
    output_number(writer, "mean_ms", timing->count ? 1e3 * timing->total / timing->count : 0);
    output_number(writer, "worst_ms", 1e3 * timing->worst);
}

/* A part with no name is listed, under its id, only when it was asked for. */
static void write_parts(json_writer *writer, const cairn_simulation_view *view,
                        const byte_buffer *states, bool were_asked_for) {
    const cairn_part_state *parts = (const cairn_part_state *)states->data;
    json_write_key(writer, "parts");
    json_begin_object(writer, JSON_ONE_LINE);
    for (size_t i = 0; i < states->size / sizeof *parts; i++) {
        const char *name = view->physics->name(view->world, parts[i].id);
        if ((!name && !were_asked_for) || (i && parts[i].id == parts[i - 1].id))
            continue;
        char number[NUMBER_TEXT_CAPACITY];
        number_format_unsigned(parts[i].id, number);
        json_write_key(writer, name ? name : number);
        report_write_part(writer, &parts[i]);
    }
    json_end_object(writer);
}

static void write_constraint_detail(json_writer *writer, const cairn_simulation_view *view,
                                    cairn_id id) {
    const cairn_physics *physics = view->physics;
    cairn_constraint_detail detail = {.size = sizeof detail};
    if (!CAIRN_HAS(cairn_physics, physics, read_constraint_detail) ||
        !physics->read_constraint_detail ||
        !physics->read_constraint_detail(view->world, id, &detail))
        return;
    json_write_key(writer, "speed");
    json_write_float(writer, detail.speed);
    json_write_key(writer, "torque");
    json_write_float(writer, detail.torque);
}

static void write_constraints(json_writer *writer, const cairn_simulation_view *view,
                              const byte_buffer *states) {
    const cairn_constraint_state *constraints = (const cairn_constraint_state *)states->data;
    json_write_key(writer, "constraints");
    json_begin_object(writer, JSON_ONE_LINE);
    for (size_t i = 0; i < states->size / sizeof *constraints; i++) {
        const char *name = view->physics->name(view->world, constraints[i].id);
        if (!name)
            continue;
        json_write_key(writer, name);
        json_begin_object(writer, JSON_ONE_LINE);
        json_write_key(writer, "force");
        json_write_float(writer, constraints[i].force);
        output_number(writer, "coordinate", constraints[i].coordinate);
        write_constraint_detail(writer, view, constraints[i].id);
        json_write_key(writer, "broken");
        json_write_boolean(writer, constraints[i].flags & CAIRN_CONSTRAINT_BROKEN);
        if (constraints[i].flags & CAIRN_CONSTRAINT_STALLED) {
            json_write_key(writer, "stalled");
            json_write_boolean(writer, true);
        }
        json_end_object(writer);
    }
    json_end_object(writer);
}

static void write_heading(json_writer *writer, const session *run, bool is_timed) {
    cairn_world_status status = simulation_status(run->simulation);
    output_count(writer, "step", status.step);
    output_number(writer, "time", status.time);
    output_hash(writer, "hash", run->view->physics->hash(run->view->world));
    output_count(writer, "swaps", run->view->swaps);
    if (!is_timed)
        return;
    json_write_key(writer, "timing");
    json_begin_object(writer, JSON_ONE_LINE);
    report_write_timing(writer, &run->timing);
    json_end_object(writer);
}

bool report_print(const session *run, const byte_buffer *only, bool is_timed, cairn_error *error) {
    byte_buffer parts = {0}, constraints = {0};
    bool done = (only->size ? read_named_parts(run->view, only, &parts, error)
                            : report_read_parts(run->view, &parts, error)) &&
                read_constraints(run->view, &constraints, error);
    if (done) {
        json_writer writer;
        output_begin(&writer);
        json_begin_object(&writer, JSON_ONE_LINE);
        write_heading(&writer, run, is_timed);
        write_parts(&writer, run->view, &parts, only->size != 0);
        write_constraints(&writer, run->view, &constraints);
        json_end_object(&writer);
        done = output_end(&writer, error);
    }
    buffer_release(&parts);
    buffer_release(&constraints);
    return done;
}
