#include "recorder/undo_stack.h"

#include "formats/list.h"

/* Far more than a day's work, and still a bound on what an editor left open can take. */
enum { MOST_ENTRIES = 10000 };
static const size_t MOST_BYTES = (size_t)256 << 20;

void undo_entry_release(undo_entry *entry) {
    arena_release(&entry->inverse.memory);
    buffer_release(&entry->world);
}

static void erase(undo_stack *stack, size_t first, size_t count) {
    for (size_t index = first; index < first + count; index++)
        undo_entry_release(&LIST_ITEMS(&stack->entries, undo_entry)[index]);
    LIST_ERASE(&stack->entries, undo_entry, first, count);
}

static void forget_oldest(undo_stack *stack, size_t count) {
    if (!count)
        return;
    stack->first_version = LIST_ITEMS(&stack->entries, undo_entry)[count - 1].version;
    erase(stack, 0, count);
    stack->done -= count;
}

static void make_room(undo_stack *stack) {
    const undo_entry *entries = LIST_ITEMS(&stack->entries, undo_entry);
    size_t kept = 1, bytes = 0;
    for (; kept < stack->done && kept < MOST_ENTRIES; kept++) {
        const undo_entry *entry = &entries[stack->done - kept];
        bytes += entry->inverse.memory.size + entry->world.capacity;
        if (bytes > MOST_BYTES)
            break;
    }
    forget_oldest(stack, stack->done - kept);
}

void undo_stack_push(undo_stack *stack, undo_entry *entry) {
    undo_stack_cut(stack, false);
    entry->version = ++stack->last_version;
    if (LIST_ADD(&stack->entries, *entry)) {
        stack->done++;
        make_room(stack);
    } else {
        /* The earlier entries are of no use without this one. */
        undo_stack_cut(stack, true);
        buffer_clear(&stack->entries);
        undo_entry_release(entry);
        stack->first_version = entry->version;
    }
}

undo_entry *undo_stack_next(const undo_stack *stack, bool undo) {
    if (stack->done == (undo ? 0 : LIST_COUNT(&stack->entries, undo_entry)))
        return NULL;
    return &LIST_ITEMS(&stack->entries, undo_entry)[undo ? stack->done - 1 : stack->done];
}

void undo_stack_cut(undo_stack *stack, bool undo) {
    if (undo)
        forget_oldest(stack, stack->done);
    else
        erase(stack, stack->done, LIST_COUNT(&stack->entries, undo_entry) - stack->done);
}

uint64_t undo_stack_version(const undo_stack *stack) {
    const undo_entry *last = undo_stack_next(stack, true);
    return last ? last->version : stack->first_version;
}

void undo_stack_release(undo_stack *stack) {
    erase(stack, 0, LIST_COUNT(&stack->entries, undo_entry));
    buffer_release(&stack->entries);
    *stack = (undo_stack){0};
}
