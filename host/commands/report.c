#include "commands/report.h"

#include "formats/error.h"
#include "formats/list.h"
#include "formats/number.h"
#include "host.h"
#include "simulation/simulation.h"

#include <stdlib.h>
#include <string.h>

bool report_read_parts(const cairn_simulation_view *view, byte_buffer *states, cairn_error *error) {
    buffer_clear(states);
    LIST_READ(states, cairn_part_state, view->physics->read_parts, view->world,
              CAIRN_PART_ANY_MOTION);
    return !states->failed || error_out_of_memory(error);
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
    LIST_SORT_UNIQUE(states, cairn_part_state, compare_ids);
    return !states->failed || error_out_of_memory(error);
}

cairn_value report_part(arena *memory, const cairn_part_state *part) {
    return RECORD_OF(memory, {"position", value_of_doubles(memory, part->position, 3)},
                     {"rotation", value_of_floats(memory, part->rotation, 4)},
                     {"velocity", value_of_floats(memory, part->velocity, 3)},
                     {"spin", value_of_floats(memory, part->spin, 3)},
                     {"mass", VALUE_FLOAT(part->mass)},
                     {"asleep", VALUE_BOOLEAN(part->flags & CAIRN_PART_ASLEEP)});
}

cairn_value report_target(const cairn_simulation_view *view, cairn_id id) {
    const char *name = view->physics->name(view->world, id);
    return name ? VALUE_TEXT(name) : VALUE_INTEGER(id);
}

cairn_value report_timing(arena *memory, const step_timing *timing) {
    double mean = timing->count ? 1e3 * timing->total / timing->count : 0;
    return RECORD_OF(memory, {"mean_ms", VALUE_NUMBER(mean)},
                     {"worst_ms", VALUE_NUMBER(1e3 * timing->worst)});
}

/* A part with no name is listed, under its id, only when it was asked for. */
static void write_parts(json_writer *writer, const cairn_simulation_view *view,
                        const byte_buffer *states, bool were_asked_for) {
    json_write_key(writer, "parts");
    json_begin_object(writer, JSON_ONE_LINE);
    FOR_EACH_IN (cairn_part_state, part, states) {
        const char *name = view->physics->name(view->world, part->id);
        if (!name && !were_asked_for)
            continue;
        char number[NUMBER_TEXT_CAPACITY];
        number_format_unsigned(part->id, number);
        arena memory = {0};
        value_write_releasing(writer, name ? name : number, report_part(&memory, part), &memory);
    }
    json_end_object(writer);
}

static void write_constraint(json_writer *writer, const cairn_simulation_view *view,
                             const cairn_constraint_state *state) {
    const cairn_physics *physics = view->physics;
    const char *name = physics->name(view->world, state->id);
    if (!name)
        return;
    json_write_key(writer, name);
    json_begin_object(writer, JSON_ONE_LINE);
    value_write_member(writer, "force", VALUE_FLOAT(state->force));
    value_write_member(writer, "coordinate", VALUE_NUMBER(state->coordinate));
    cairn_constraint_detail detail = {.size = sizeof detail};
    if (OFFERS(cairn_physics, physics, read_constraint_detail) &&
        physics->read_constraint_detail(view->world, state->id, &detail)) {
        value_write_member(writer, "speed", VALUE_FLOAT(detail.speed));
        value_write_member(writer, "torque", VALUE_FLOAT(detail.torque));
    }
    value_write_member(writer, "broken", VALUE_BOOLEAN(state->flags & CAIRN_CONSTRAINT_BROKEN));
    if (state->flags & CAIRN_CONSTRAINT_STALLED)
        value_write_member(writer, "stalled", VALUE_BOOLEAN(true));
    json_end_object(writer);
}

static void write_heading(json_writer *writer, const session *run, bool is_timed) {
    cairn_world_status status = simulation_status(run->simulation);
    uint64_t hash = run->view->physics->hash(run->view->world);
    arena memory = {0};
    value_write_member(writer, "step", VALUE_INTEGER(status.step));
    value_write_member(writer, "time", VALUE_NUMBER(status.time));
    value_write_releasing(writer, "hash", output_hash(&memory, hash), &memory);
    value_write_member(writer, "swaps", VALUE_INTEGER(run->view->swaps));
    if (is_timed)
        value_write_releasing(writer, "timing", report_timing(&memory, &run->timing), &memory);
}

bool report_print(const session *run, const byte_buffer *only, bool is_timed, cairn_error *error) {
    byte_buffer parts = {0}, constraints = {0};
    LIST_READ(&constraints, cairn_constraint_state, run->view->physics->read_constraints,
              run->view->world);
    bool done = (only->size ? read_named_parts(run->view, only, &parts, error)
                            : report_read_parts(run->view, &parts, error)) &&
                (!constraints.failed || error_out_of_memory(error));
    if (done) {
        json_writer writer;
        output_begin(&writer);
        json_begin_object(&writer, JSON_ONE_LINE);
        write_heading(&writer, run, is_timed);
        write_parts(&writer, run->view, &parts, only->size != 0);
        json_write_key(&writer, "constraints");
        json_begin_object(&writer, JSON_ONE_LINE);
        FOR_EACH_IN (cairn_constraint_state, each, &constraints)
            write_constraint(&writer, run->view, each);
        json_end_object(&writer);
        json_end_object(&writer);
        done = output_end(&writer, error);
    }
    buffer_release(&parts);
    buffer_release(&constraints);
    return done;
}
