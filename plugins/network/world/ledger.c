#include "world/ledger.h"

#include "world/footprint.h"

#include <formats/list.h>

/* Of all players together. */
enum { MOST_ENTRIES = 4096 };
static const size_t MOST_BYTES = (size_t)256 << 20;

static void release_entry(ledger_entry *entry) {
    buffer_release(&entry->reversal);
    buffer_release(&entry->footprint);
}

void ledger_release(ledger *self) {
    FOR_EACH_IN (ledger_entry, entry, &self->entries)
        release_entry(entry);
    buffer_release(&self->entries);
}

void ledger_remove(ledger *self, ledger_entry *entry) {
    release_entry(entry);
    LIST_ERASE(&self->entries, ledger_entry,
               (size_t)(entry - LIST_ITEMS(&self->entries, ledger_entry)), 1);
}

ledger_entry *ledger_next(const ledger *self, uint32_t player, bool undo) {
    ledger_entry *found = NULL;
    FOR_EACH_IN (ledger_entry, entry, &self->entries)
        if (entry->player == player && entry->is_undone != undo && (undo || !found))
            found = entry;
    return found;
}

static void forget_redo(ledger *self, uint32_t player) {
    for (ledger_entry *entry; (entry = ledger_next(self, player, false));)
        ledger_remove(self, entry);
}

static void make_room(ledger *self) {
    size_t bytes = 0;
    FOR_EACH_IN (ledger_entry, entry, &self->entries)
        bytes += entry->reversal.capacity + entry->footprint.capacity;
    for (size_t count; (count = LIST_COUNT(&self->entries, ledger_entry)) > 1 &&
                       (count > MOST_ENTRIES || bytes > MOST_BYTES);) {
        ledger_entry *oldest = LIST_ITEMS(&self->entries, ledger_entry);
        bytes -= oldest->reversal.capacity + oldest->footprint.capacity;
        ledger_remove(self, oldest);
    }
}

void ledger_add(ledger *self, ledger_entry *entry) {
    forget_redo(self, entry->player);
    entry->serial = ++self->serials;
    if (entry->reversal.failed || entry->footprint.failed || !LIST_ADD(&self->entries, *entry)) {
        /* Without this one, undoing an earlier entry might undo another player's work unseen. */
        release_entry(entry);
        ledger_release(self);
    }
    make_room(self);
}

void ledger_reverse(ledger *self, ledger_entry *entry, byte_buffer reversal) {
    buffer_release(&entry->reversal);
    entry->reversal = reversal;
    entry->is_undone = !entry->is_undone;
    entry->was_refused = false;
    entry->gesture = 0;
    entry->serial = ++self->serials;
}

void ledger_disown(ledger *self, ledger_entry *entry) {
    if (entry->is_undone) {
        ledger_remove(self, entry);
        return;
    }
    entry->player = NOBODY;
    buffer_release(&entry->reversal);
}

void ledger_disown_all(ledger *self, uint32_t player) {
    forget_redo(self, player);
    FOR_EACH_IN (ledger_entry, entry, &self->entries)
        if (entry->player == player)
            ledger_disown(self, entry);
}

/* A player's own edit that was passed over is no obstacle, or nothing before it could be undone. */
const ledger_entry *ledger_find_obstacle(const ledger *self, const ledger_entry *entry) {
    const ledger_entry *found = NULL;
    FOR_EACH_IN (ledger_entry, other, &self->entries)
        if (!other->is_undone && other->serial > (found ? found : entry)->serial &&
            other->player != entry->player && strcmp(other->author, entry->author) != 0 &&
            footprints_overlap(&other->footprint, &entry->footprint))
            found = other;
    return found;
}
