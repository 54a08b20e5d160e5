/* `cairn diff`: one world on two physics libraries, a step of each in turn, so that a busy machine
 * slows both alike. It compares states and not hashes: each plugin may hash in its own way. */
#include "commands/commands.h"
#include "commands/report.h"
#include "formats/error.h"
#include "formats/list.h"
#include "ghost/difference.h"
#include "swap/library.h"

#include <math.h>

enum { SIDES = 2 };
/* Without --every, the series has at most this many points. */
enum { STANDARD_POINTS = 20 };
static const char *const side_names[SIDES] = {"a", "b"};

typedef struct comparison {
    session sides[SIDES];
    byte_buffer parts[SIDES];
    double tolerance;
    cairn_value difference; /* the first one, or null */
    cairn_value series;     /* of its size */
    cairn_value worst;      /* its size at the step with the greatest distance, or null */
    double greatest_distance;
    arena memory, worst_memory;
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
    arena *memory = &both->memory;
    size_t holder = states[0] == NULL;
    cairn_value part = report_target(both->sides[holder].view, states[holder]->id);
    both->difference =
        RECORD_OF(memory, {"step", VALUE_INTEGER(both->sides[0].steps)},
                  {"part", value_copy(memory, &part)}, {"property", VALUE_TEXT(property)});
    for (size_t side = 0; side < SIDES; side++)
        value_set(memory, &both->difference, side_names[side],
                  states[side] ? report_part(memory, states[side]) : VALUE_NULL);
}

static const cairn_part_state *state_at(const byte_buffer *parts, size_t index) {
    return index < LIST_COUNT(parts, cairn_part_state) ? &LIST_ITEMS(parts, cairn_part_state)[index]
                                                       : NULL;
}

static void find_first_difference(comparison *both) {
    for (size_t i = 0;; i++) {
        const cairn_part_state *states[SIDES] = {state_at(&both->parts[0], i),
                                                 state_at(&both->parts[1], i)};
        if (!states[0] && !states[1])
            return;
        if (states[0] && states[1] && states[0]->id != states[1]->id)
            states[states[0]->id < states[1]->id] = NULL;
        const char *property = states[0] && states[1]
                                   ? compare_states(states[0], states[1], both->tolerance)
                                   : "presence";
        if (property) {
            note_difference(both, states, property);
            return;
        }
    }
}

static cairn_value report_size(arena *memory, const session *side, cairn_difference size) {
    cairn_value part = size.part ? report_target(side->view, size.part) : VALUE_NULL;
    return RECORD_OF(memory, {"step", VALUE_INTEGER(side->steps)},
                     {"distance", VALUE_FLOAT(size.distance)}, {"part", value_copy(memory, &part)},
                     {"rms_distance", VALUE_FLOAT(size.rms_distance)},
                     {"angle", VALUE_FLOAT(size.angle)}, {"speed", VALUE_FLOAT(size.speed)},
                     {"unmatched", VALUE_INTEGER(size.unmatched)});
}

static bool compare(comparison *both, bool is_in_series, cairn_error *error) {
    for (size_t side = 0; side < SIDES; side++)
        if (!report_read_parts(both->sides[side].view, &both->parts[side], error))
            return false;
    if (!both->difference.count)
        find_first_difference(both);
    cairn_difference size = difference_between(&both->parts[0], &both->parts[1]);
    if (is_in_series)
        value_add(&both->memory, &both->series, NULL,
                  report_size(&both->memory, &both->sides[0], size));
    if (size.distance > both->greatest_distance) {
        both->greatest_distance = size.distance;
        arena_release(&both->worst_memory);
        both->worst = report_size(&both->worst_memory, &both->sides[0], size);
    }
    return !(both->memory.failed || both->worst_memory.failed) || error_out_of_memory(error);
}

static bool run_both(comparison *both, const request *asked, cairn_error *error) {
    uint64_t steps = asked->steps;
    uint64_t every = asked->every ? asked->every : (steps + STANDARD_POINTS - 1) / STANDARD_POINTS;
    for (uint64_t step = 0;; step++) {
        if (!compare(both, step == steps || (step && step % every == 0), error))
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

static bool print_result(comparison *both, cairn_error *error) {
    arena *memory = &both->memory;
    cairn_value result = RECORD_OF(memory, {"steps", VALUE_INTEGER(both->sides[0].steps)},
                                   {"difference", both->difference});
    for (size_t side = 0; side < SIDES; side++) {
        const session *run = &both->sides[side];
        cairn_value summary = RECORD_OF(memory, {"library", VALUE_TEXT(run->view->library_path)});
        value_merge(memory, &summary, report_timing(memory, &run->timing));
        value_set(memory, &result, side_names[side], summary);
    }
    value_set(memory, &result, "worst", both->worst);
    value_set(memory, &result, "series", both->series);
    return output_print(result, memory, error);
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
    comparison both = {.tolerance = asked->tolerance, .series = EMPTY_LIST};
    bool done = open_both(&both, asked, error) && run_both(&both, asked, error) &&
                print_result(&both, error);
    exit_status status =
        done && both.difference.count ? STATUS_DIFFERENT : session_status(&both.sides[0], done);
    for (size_t side = SIDES; side-- > 0;) {
        session_close(&both.sides[side]);
        buffer_release(&both.parts[side]);
    }
    arena_release(&both.memory);
    arena_release(&both.worst_memory);
    return status;
}
