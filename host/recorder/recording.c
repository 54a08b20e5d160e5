#include "recorder/recording.h"

#include "formats/list.h"
#include "simulation/simulation.h"
#include "swap/library.h"

/* Seconds of the past that are kept while memory allows; and that are kept in any case, by
 * spacing the checkpoints more widely. */
static const double LONGEST_SPAN = 300, SHORTEST_SPAN = 60;

static checkpoint *checkpoints(const recording *tape) {
    return LIST_ITEMS(&tape->checkpoints, checkpoint);
}

static size_t checkpoint_count(const recording *tape) {
    return LIST_COUNT(&tape->checkpoints, checkpoint);
}

static size_t command_count(const recording *tape) {
    return LIST_COUNT(&tape->commands, recorded_command);
}

/* NULL for a moment that has none. */
static const outcome *outcome_at(const recording *tape, uint64_t moment) {
    uint64_t index = moment - tape->first_outcome;
    return moment >= tape->first_outcome && index < LIST_COUNT(&tape->outcomes, outcome)
               ? &LIST_ITEMS(&tape->outcomes, outcome)[index]
               : NULL;
}

static void erase_outcomes_before(recording *tape, uint64_t moment) {
    if (!outcome_at(tape, moment))
        return;
    LIST_ERASE(&tape->outcomes, outcome, 0, moment - tape->first_outcome);
    tape->first_outcome = moment;
}

static void erase_checkpoint(recording *tape, size_t index) {
    checkpoint *mark = &checkpoints(tape)[index];
    tape->bytes -= mark->world.capacity;
    buffer_release(&mark->world);
    library_drop(mark->library);
    LIST_ERASE(&tape->checkpoints, checkpoint, index, 1);
}

static size_t cursor_after_erasing(size_t cursor, size_t first, size_t count) {
    return cursor <= first ? cursor : cursor - first < count ? first : cursor - count;
}

static void erase_commands(recording *tape, size_t first, size_t count) {
    for (size_t index = first; index < first + count; index++) {
        recorded_command *entry = &LIST_ITEMS(&tape->commands, recorded_command)[index];
        tape->bytes -= sizeof *entry + entry->memory.size;
        arena_release(&entry->memory);
    }
    LIST_ERASE(&tape->commands, recorded_command, first, count);
    tape->cursor = cursor_after_erasing(tape->cursor, first, count);
    FOR_EACH_IN (checkpoint, mark, &tape->checkpoints)
        mark->cursor = cursor_after_erasing(mark->cursor, first, count);
}

static void erase_checkpoints_from(recording *tape, uint64_t moment) {
    for (size_t count = checkpoint_count(tape);
         count && checkpoints(tape)[count - 1].moment >= moment; count--)
        erase_checkpoint(tape, count - 1);
}

void recording_clear(recording *tape) {
    erase_checkpoints_from(tape, 0);
    erase_commands(tape, 0, command_count(tape));
    buffer_release(&tape->checkpoints);
    buffer_release(&tape->commands);
    buffer_release(&tape->outcomes);
    tape->now = tape->last = tape->first_outcome = 0;
    tape->base = ++tape->serials;
}

const checkpoint *recording_segment(const recording *tape, uint64_t moment) {
    for (size_t count = checkpoint_count(tape); count; count--)
        if (checkpoints(tape)[count - 1].moment <= moment)
            return &checkpoints(tape)[count - 1];
    return NULL;
}

uint64_t recording_first(const recording *tape) {
    return checkpoint_count(tape) ? checkpoints(tape)[0].moment : tape->now;
}

bool checkpoint_is_seamless(const checkpoint *mark) {
    return mark->library == mark[-1].library && !mark->library->resumes_inexactly;
}

bool recording_is_live(const recording *tape) {
    return tape->now == tape->last && tape->cursor == command_count(tape);
}

static recording_place place_at(const recording *tape, uint64_t moment, size_t cursor) {
    const recorded_command *commands = LIST_ITEMS(&tape->commands, recorded_command);
    return (recording_place){moment, cursor ? commands[cursor - 1].serial : tape->base};
}

/* How many of the commands a place has had, or SIZE_MAX if it has had others. */
static size_t cursor_of(const recording *tape, recording_place place) {
    const recorded_command *commands = LIST_ITEMS(&tape->commands, recorded_command);
    const recorded_command *last =
        find_id(commands, command_count(tape), sizeof *commands, place.serial);
    return last ? (size_t)(last - commands) + 1 : place.serial == tape->base ? 0 : SIZE_MAX;
}

recording_place recording_now(const recording *tape) {
    return place_at(tape, tape->now, tape->cursor);
}

recording_place recording_start(const recording *tape) {
    return place_at(tape, checkpoints(tape)[0].moment, checkpoints(tape)[0].cursor);
}

bool recording_passes(const recording *tape, recording_place place) {
    size_t cursor = cursor_of(tape, place);
    return cursor == command_count(tape) ||
           (cursor < command_count(tape) &&
            LIST_ITEMS(&tape->commands, recorded_command)[cursor].moment >= place.moment);
}

bool recording_has_reached(const recording *tape, recording_place place) {
    return recording_passes(tape, place) && place.moment <= tape->now &&
           cursor_of(tape, place) <= tape->cursor;
}

const recorded_command *recording_commands_since(const recording *tape, recording_place place,
                                                 size_t *count) {
    size_t cursor = cursor_of(tape, place);
    *count = tape->cursor - cursor;
    return *count ? &LIST_ITEMS(&tape->commands, recorded_command)[cursor] : NULL;
}

/* The checkpoint whose loss leaves the shortest segment, or zero when none can go without loss. */
static size_t most_crowded(const recording *tape) {
    const checkpoint *marks = checkpoints(tape);
    size_t best = 0;
    uint64_t shortest = UINT64_MAX;
    for (size_t index = 1; index + 1 < checkpoint_count(tape); index++) {
        uint64_t length = marks[index + 1].moment - marks[index - 1].moment;
        if (checkpoint_is_seamless(&marks[index]) && length < shortest) {
            best = index;
            shortest = length;
        }
    }
    return best;
}

static void make_room(recording *tape, double rate) {
    while (checkpoint_count(tape) > 1) {
        double span_without_oldest = (double)(tape->now - checkpoints(tape)[1].moment) / rate;
        if (span_without_oldest < LONGEST_SPAN && tape->bytes <= tape->cap)
            return;
        erase_checkpoint(tape, span_without_oldest < SHORTEST_SPAN ? most_crowded(tape) : 0);
        tape->base = recording_start(tape).serial;
        erase_commands(tape, 0, checkpoints(tape)[0].cursor);
        erase_outcomes_before(tape, checkpoints(tape)[0].moment);
    }
}

bool recording_add_checkpoint(recording *tape, cairn_bytes world, uint64_t hash,
                              cairn_library *library, double rate) {
    checkpoint mark = {
        .moment = tape->now, .cursor = tape->cursor, .library = library, .hash = hash};
    erase_checkpoints_from(tape, tape->now);
    tape->last = tape->now;
    if (!buffer_append(&mark.world, world.data, world.size) ||
        !LIST_ADD(&tape->checkpoints, mark)) {
        buffer_release(&mark.world);
        return false;
    }
    library_hold(library);
    tape->bytes += mark.world.capacity;
    make_room(tape, rate);
    return true;
}

bool recording_add_command(recording *tape, const cairn_command *command) {
    erase_checkpoints_from(tape, tape->now + 1);
    erase_commands(tape, tape->cursor, command_count(tape) - tape->cursor);
    tape->last = tape->now;
    recorded_command entry = {.serial = ++tape->serials, .moment = tape->now};
    entry.command = command_copy(&entry.memory, command);
    if (entry.memory.failed || !LIST_ADD(&tape->commands, entry)) {
        arena_release(&entry.memory);
        return false;
    }
    tape->bytes += sizeof entry + entry.memory.size;
    tape->cursor++;
    return true;
}

const outcome *recording_expected(const recording *tape) {
    return tape->now < tape->last ? outcome_at(tape, tape->now + 1) : NULL;
}

void recording_add_step(recording *tape, outcome result) {
    if (++tape->now <= tape->last)
        return;
    tape->last = tape->now;
    if (!outcome_at(tape, tape->now - 1)) {
        buffer_clear(&tape->outcomes);
        tape->first_outcome = tape->now;
    }
    tape->outcomes.size = (tape->now - tape->first_outcome) * sizeof result;
    LIST_ADD(&tape->outcomes, result);
}

void recording_end_at(recording *tape, uint64_t step) {
    while (tape->now > recording_first(tape) && outcome_at(tape, tape->now) &&
           outcome_at(tape, tape->now)->step > step)
        tape->now--;
    tape->last = tape->now;
    erase_checkpoints_from(tape, tape->now + 1);
    while (tape->cursor &&
           LIST_ITEMS(&tape->commands, recorded_command)[tape->cursor - 1].moment > tape->now)
        tape->cursor--;
}

void recording_replay_due(recording *tape, cairn_simulation *simulation) {
    while (tape->cursor < command_count(tape)) {
        const recorded_command *next = &LIST_ITEMS(&tape->commands, recorded_command)[tape->cursor];
        cairn_error refusal;
        if (next->moment > tape->now)
            return;
        if (simulation_apply(simulation, &next->command, NULL, &refusal))
            tape->cursor++;
        else
            erase_commands(tape, tape->cursor, 1);
    }
}
