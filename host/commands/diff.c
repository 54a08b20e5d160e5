/* `cairn diff`: one world on two physics libraries, a step of each in turn, so that a busy machine
 * slows both alike. It compares states and not hashes: each plugin may hash in its own way. */
#include "commands/commands.h"
#include "commands/report.h"
#include "formats/error.h"
#include "swap/library.h"

#include <math.h>

enum { SIDES = 2 };
static const char *const side_names[SIDES] = {"a", "b"};

typedef struct comparison {
    session sides[SIDES];
    byte_buffer parts[SIDES];
    double tolerance;
    byte_buffer difference; /* the first one, as JSON */
} comparison;

/* With no tolerance, the sign of a zero counts too: the hash would see it. */
static bool differs(double a, double b, double tolerance) {
    if (isnan(a) || isnan(b))
        return !isnan(a) != !isnan(b);
    return tolerance > 0 ? fabs(a - b) > tolerance : a != b || !signbit(a) != !signbit(b);
}

static bool floats_differ(const float *a, const float *b, size_t count, double tolerance) {
    for (size_t i = 0; i < count; i++)
        if (differs(a[i], b[i], tolerance))
            return true;
    return false;
}

/* The name of the first property that differs, or NULL. */
static const char *compare_states(const cairn_part_state *a, const cairn_part_state *b,
                                  double tolerance) {
    for (size_t i = 0; i < 3; i++)
        if (differs(a->position[i], b->position[i], tolerance))
            return "position";
    if (floats_differ(a->rotation, b->rotation, 4, tolerance))
        return "rotation";
    if (floats_differ(a->velocity, b->velocity, 3, tolerance))
        return "velocity";
    return floats_differ(a->spin, b->spin, 3, tolerance) ? "spin" : NULL;
}

/* A state is NULL on a side that lacks the part. */
static void note_difference(comparison *both, const cairn_part_state *const states[SIDES],
                            const char *property) {
    cairn_sink sink = buffer_sink(&both->difference);
    json_writer writer;
    json_writer_start(&writer, &sink, JSON_ONE_LINE);
    json_begin_object(&writer, JSON_ONE_LINE);
    output_count(&writer, "step", both->sides[0].steps);
    size_t holder = states[0] == NULL;
    json_write_key(&writer, "part");
    report_write_target(&writer, both->sides[holder].view, states[holder]->id);
    output_text(&writer, "property", property);
    for (size_t side = 0; side < SIDES; side++) {
        json_write_key(&writer, side_names[side]);
        if (states[side])
            report_write_part(&writer, states[side]);
        else
            json_write_null(&writer);
    }
    json_end_object(&writer);
    json_writer_finish(&writer);
}

static const cairn_part_state *state_at(const byte_buffer *parts, size_t index) {
    const cairn_part_state *states = (const cairn_part_state *)parts->data;
    return index < parts->size / sizeof *states ? &states[index] : NULL;
}

static bool compare(comparison *both, cairn_error *error) {
    for (size_t side = 0; side < SIDES; side++)
        if (!report_read_parts(both->sides[side].view, &both->parts[side], error))
            return false;
    for (size_t i = 0;; i++) {
        const cairn_part_state *states[SIDES] = {state_at(&both->parts[0], i),
                                                 state_at(&both->parts[1], i)};
        if (!states[0] && !states[1])
            return true;
        if (states[0] && states[1] && states[0]->id != states[1]->id)
            states[states[0]->id < states[1]->id] = NULL;
        const char *property = states[0] && states[1]
                                   ? compare_states(states[0], states[1], both->tolerance)
                                   : "presence";
        if (property) {
            note_difference(both, states, property);
            return !both->difference.failed || error_out_of_memory(error);
        }
    }
}

/* It runs on after a difference, so that the times cover the same steps whatever it finds. */
static bool run_both(comparison *both, uint64_t steps, cairn_error *error) {
    for (uint64_t step = 0;; step++) {
        if (!both->difference.size && !compare(both, error))
            return false;
        if (step == steps)
            return true;
        for (size_t turn = 0; turn < SIDES; turn++) {
            session *side = &both->sides[(step + turn) % SIDES];
            if (!session_step(side, error))
                return error_prefix(error, "%s", side->view->library_path);
        }
    }
}

static bool print_result(const comparison *both, cairn_error *error) {
    json_writer writer;
    output_begin(&writer);
    json_begin_object(&writer, JSON_ONE_LINE);
    output_count(&writer, "steps", both->sides[0].steps);
    json_write_key(&writer, "difference");
    if (both->difference.size)
        json_write_raw(&writer, buffer_bytes(&both->difference));
    else
        json_write_null(&writer);
    for (size_t side = 0; side < SIDES; side++) {
        json_write_key(&writer, side_names[side]);
        json_begin_object(&writer, JSON_ONE_LINE);
        output_text(&writer, "library", both->sides[side].view->library_path);
        report_write_timing(&writer, &both->sides[side].timing);
        json_end_object(&writer);
    }
    json_end_object(&writer);
    return output_end(&writer, error);
}

static bool open_both(comparison *both, const request *asked, cairn_error *error) {
    request first = *asked;
    first.physics = asked->operands[1];
    if (!session_open(&both->sides[0], &first, asked->operands[0], error))
        return false;
    cairn_library *second = library_open_path(asked->operands[2], LIBRARY_TRIED, error);
    bool done =
        second && session_open_beside(&both->sides[1], &both->sides[0], asked, second, error);
    library_drop(second);
    return done;
}

exit_status command_diff(const request *asked, cairn_error *error) {
    comparison both = {.tolerance = asked->tolerance};
    bool done = open_both(&both, asked, error) && run_both(&both, asked->steps, error) &&
                print_result(&both, error);
    exit_status status =
        done && both.difference.size ? STATUS_DIFFERENT : session_status(&both.sides[0], done);
    for (size_t side = SIDES; side-- > 0;) {
        session_close(&both.sides[side]);
        buffer_release(&both.parts[side]);
    }
    buffer_release(&both.difference);
    return status;
}
