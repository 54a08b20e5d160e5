#include "runner/timeline.h"

#include "runner/list.h"

/* Seconds of the past that the timeline keeps while memory allows, and that it keeps in any case,
 * by spacing its checkpoints more widely. */
static const double LONGEST_SPAN = 300, SHORTEST_SPAN = 60;

static checkpoint *checkpoints(const timeline *line) {
    return LIST_ITEMS(&line->checkpoints, checkpoint);
}

static size_t checkpoint_count(const timeline *line) {
    return LIST_COUNT(&line->checkpoints, checkpoint);
}

static size_t command_count(const timeline *line) {
    return LIST_COUNT(&line->commands, recorded_command);
}

/* NULL for a moment that has none. */
static const outcome *outcome_at(const timeline *line, uint64_t moment) {
    uint64_t index = moment - line->first_outcome;
    return moment >= line->first_outcome && index < LIST_COUNT(&line->outcomes, outcome)
               ? &LIST_ITEMS(&line->outcomes, outcome)[index]
               : NULL;
}

static void erase_outcomes_before(timeline *line, uint64_t moment) {
    if (!outcome_at(line, moment))
        return;
    LIST_ERASE(&line->outcomes, outcome, 0, moment - line->first_outcome);
    line->first_outcome = moment;
}

static void erase_checkpoint(timeline *line, size_t index) {
    checkpoint *mark = &checkpoints(line)[index];
    line->bytes -= mark->world.capacity;
    buffer_release(&mark->world);
    line->simulations->drop_library(mark->library);
    LIST_ERASE(&line->checkpoints, checkpoint, index, 1);
}

static size_t cursor_after_erasing(size_t cursor, size_t first, size_t count) {
    return cursor <= first ? cursor : cursor - first < count ? first : cursor - count;
}

static void erase_commands(timeline *line, size_t first, size_t count) {
    for (size_t index = first; index < first + count; index++) {
        recorded_command *command = &LIST_ITEMS(&line->commands, recorded_command)[index];
        line->bytes -= sizeof *command + command->size;
        free(command->text);
    }
    LIST_ERASE(&line->commands, recorded_command, first, count);
    line->cursor = cursor_after_erasing(line->cursor, first, count);
    FOR_EACH (checkpoint, mark, &line->checkpoints)
        mark->cursor = cursor_after_erasing(mark->cursor, first, count);
}

static void erase_checkpoints_from(timeline *line, uint64_t moment) {
    for (size_t count = checkpoint_count(line);
         count && checkpoints(line)[count - 1].moment >= moment; count--)
        erase_checkpoint(line, count - 1);
}

void timeline_clear(timeline *line) {
    erase_checkpoints_from(line, 0);
    erase_commands(line, 0, command_count(line));
    buffer_release(&line->checkpoints);
    buffer_release(&line->commands);
    buffer_release(&line->outcomes);
    line->now = line->last = line->first_outcome = 0;
}

const checkpoint *timeline_stretch(const timeline *line, uint64_t moment) {
    for (size_t count = checkpoint_count(line); count; count--)
        if (checkpoints(line)[count - 1].moment <= moment)
            return &checkpoints(line)[count - 1];
    return NULL;
}

uint64_t timeline_first(const timeline *line) {
    return checkpoint_count(line) ? checkpoints(line)[0].moment : line->now;
}

bool timeline_is_live(const timeline *line) {
    return line->now == line->last && line->cursor == command_count(line);
}

/* The checkpoint whose loss leaves the shortest stretch, or zero when none can go without loss. */
static size_t most_crowded(const timeline *line) {
    const checkpoint *marks = checkpoints(line);
    size_t best = 0;
    uint64_t shortest = UINT64_MAX;
    for (size_t index = 1; index + 1 < checkpoint_count(line); index++) {
        uint64_t length = marks[index + 1].moment - marks[index - 1].moment;
        if (marks[index].library == marks[index - 1].library && length < shortest) {
            best = index;
            shortest = length;
        }
    }
    return best;
}

static void make_room(timeline *line, double rate) {
    while (checkpoint_count(line) > 1) {
        double span_without_oldest = (double)(line->now - checkpoints(line)[1].moment) / rate;
        if (span_without_oldest < LONGEST_SPAN && line->bytes <= line->cap)
            return;
        erase_checkpoint(line, span_without_oldest < SHORTEST_SPAN ? most_crowded(line) : 0);
        erase_commands(line, 0, checkpoints(line)[0].cursor);
        erase_outcomes_before(line, checkpoints(line)[0].moment);
    }
}

bool timeline_add_checkpoint(timeline *line, cairn_bytes world, uint64_t hash,
                             cairn_library *library, double rate) {
    checkpoint mark = {
        .moment = line->now, .cursor = line->cursor, .library = library, .hash = hash};
    erase_checkpoints_from(line, line->now);
    line->last = line->now;
    if (!buffer_append(&mark.world, world.data, world.size) ||
        !LIST_ADD(&line->checkpoints, mark)) {
        buffer_release(&mark.world);
        return false;
    }
    line->simulations->hold_library(library);
    line->bytes += mark.world.capacity;
    make_room(line, rate);
    return true;
}

bool timeline_add_command(timeline *line, cairn_bytes command) {
    erase_checkpoints_from(line, line->now + 1);
    erase_commands(line, line->cursor, command_count(line) - line->cursor);
    line->last = line->now;
    recorded_command entry = {line->now, malloc(command.size), command.size};
    if (!entry.text || !LIST_ADD(&line->commands, entry)) {
        free(entry.text);
        return false;
    }
    memcpy(entry.text, command.data, command.size);
    line->bytes += sizeof entry + entry.size;
    line->cursor++;
    return true;
}

const outcome *timeline_expected(const timeline *line) {
    return line->now < line->last ? outcome_at(line, line->now + 1) : NULL;
}

void timeline_add_step(timeline *line, outcome result) {
    if (++line->now <= line->last)
        return;
    line->last = line->now;
    if (!outcome_at(line, line->now - 1)) {
        buffer_clear(&line->outcomes);
        line->first_outcome = line->now;
    }
    line->outcomes.size = (line->now - line->first_outcome) * sizeof result;
    LIST_ADD(&line->outcomes, result);
}

void timeline_end_at(timeline *line, uint64_t step) {
    while (line->now > timeline_first(line) && outcome_at(line, line->now) &&
           outcome_at(line, line->now)->step > step)
        line->now--;
    line->last = line->now;
    erase_checkpoints_from(line, line->now + 1);
    while (line->cursor &&
           LIST_ITEMS(&line->commands, recorded_command)[line->cursor - 1].moment > line->now)
        line->cursor--;
}

void timeline_replay_due(timeline *line, cairn_simulation *simulation) {
    while (line->cursor < command_count(line)) {
        const recorded_command *next = &LIST_ITEMS(&line->commands, recorded_command)[line->cursor];
        cairn_error refusal;
        if (next->moment > line->now)
            return;
        if (line->simulations->apply(simulation, (cairn_bytes){next->text, next->size}, NULL,
                                     &refusal))
            line->cursor++;
        else
            erase_commands(line, line->cursor, 1);
    }
}
