#include "runner/history.h"

#include "runner/list.h"

/* Far more than a day's work, and still a bound on what an editor left open can take. */
enum { MOST_STEPS = 10000 };
static const size_t MOST_BYTES = (size_t)256 << 20;

static void erase(history *past, size_t first, size_t count) {
    for (size_t index = first; index < first + count; index++)
        buffer_release(&LIST_ITEMS(&past->steps, history_step)[index].crossing);
    LIST_ERASE(&past->steps, history_step, first, count);
}

static void forget_oldest(history *past, size_t count) {
    if (!count)
        return;
    past->first_version = LIST_ITEMS(&past->steps, history_step)[count - 1].version;
    erase(past, 0, count);
    past->done -= count;
}

static void make_room(history *past) {
    const history_step *steps = LIST_ITEMS(&past->steps, history_step);
    size_t kept = 1, bytes = 0;
    for (; kept < past->done && kept < MOST_STEPS; kept++) {
        bytes += steps[past->done - kept].crossing.capacity;
        if (bytes > MOST_BYTES)
            break;
    }
    forget_oldest(past, past->done - kept);
}

void history_push(history *past, history_step *step) {
    history_cut(past, false);
    step->version = ++past->last_version;
    if (LIST_ADD(&past->steps, *step)) {
        past->done++;
        make_room(past);
    } else {
        /* The earlier steps are of no use without this one. */
        history_cut(past, true);
        buffer_clear(&past->steps);
        buffer_release(&step->crossing);
        past->first_version = step->version;
    }
    step->crossing = (byte_buffer){0};
}

history_step *history_next(const history *past, bool undo) {
    if (past->done == (undo ? 0 : LIST_COUNT(&past->steps, history_step)))
        return NULL;
    return &LIST_ITEMS(&past->steps, history_step)[undo ? past->done - 1 : past->done];
}

void history_cut(history *past, bool undo) {
    if (undo)
        forget_oldest(past, past->done);
    else
        erase(past, past->done, LIST_COUNT(&past->steps, history_step) - past->done);
}

uint64_t history_version(const history *past) {
    const history_step *last = history_next(past, true);
    return last ? last->version : past->first_version;
}

void history_release(history *past) {
    erase(past, 0, LIST_COUNT(&past->steps, history_step));
    buffer_release(&past->steps);
    *past = (history){0};
}
