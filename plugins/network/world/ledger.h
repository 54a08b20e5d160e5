/* Every player's edits in one list, from which each undoes their own. Zero is an empty one. */
#ifndef NETWORK_WORLD_LEDGER_H
#define NETWORK_WORLD_LEDGER_H

#include <cairn/network.h>
#include <formats/buffer.h>

/* Owns an edit that nobody can undo any more, but that still stands in the way of others. */
enum { NOBODY = CAIRN_MOST_PLAYERS };

typedef struct ledger_entry {
    uint32_t player;
    char author[CAIRN_PLAYER_NAME_CAPACITY], label[CAIRN_LABEL_CAPACITY];
    uint64_t gesture;
    uint64_t serial; /* rises with each edit, undo and redo */
    bool is_undone;
    bool was_refused;     /* when its player last asked to reverse it */
    byte_buffer reversal; /* JSON that undoes it, or else redoes it */
    byte_buffer footprint;
} ledger_entry;

typedef struct ledger {
    byte_buffer entries;
    uint64_t serials;
} ledger;

void ledger_release(ledger *self);

/* Takes over the entry's buffers, and forgets what its player could redo. The oldest make room. */
void ledger_add(ledger *self, ledger_entry *entry);
void ledger_remove(ledger *self, ledger_entry *entry);
/* Notes that an entry was undone or redone. Takes over `reversal`. */
void ledger_reverse(ledger *self, ledger_entry *entry, byte_buffer reversal);
/* Takes an entry, or all of a player's, out of that player's history. */
void ledger_disown(ledger *self, ledger_entry *entry);
void ledger_disown_all(ledger *self, uint32_t player);

/* What the player's undo, or else redo, would take; or NULL. It lasts until the ledger changes. */
ledger_entry *ledger_next(const ledger *self, uint32_t player, bool undo);
/* The newest edit of anybody else that stands, came later and overlaps the entry; or NULL. */
const ledger_entry *ledger_find_obstacle(const ledger *self, const ledger_entry *entry);

#endif
