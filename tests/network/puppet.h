/* One end of a connection with no world behind it, which says whatever it is told to: a guest that
 * costs next to nothing, or a program that is not Cairn. */
#ifndef TESTS_NETWORK_PUPPET_H
#define TESTS_NETWORK_PUPPET_H

#include "wire/connection.h"

/* Its members are for reading, and for writing to `wire`. */
typedef struct puppet {
    endpoint network;
    connection wire;
    pass key;
    knock attempt;
    double knock_at;
    bool is_host, is_open;
    uint64_t counts[MESSAGE_TYPE_COUNT]; /* of what it has been sent */
    cairn_error farewell;                /* empty until one arrives */
} puppet;

/* What a guest with this simulation's physics says in its HELLO. */
uint64_t puppet_fingerprint(const cairn_host *host, cairn_simulation *simulation,
                            cairn_recorder *recorder);

/* Its HELLO and whatever is written after it go once it is in. */
puppet *puppet_join(cairn_line end, const char *invite, const char *name, uint64_t fingerprint);
/* It answers one knock. */
puppet *puppet_host(cairn_line end, char invite[CAIRN_INVITE_CAPACITY]);
void puppet_destroy(puppet *self);

void puppet_say(puppet *self, message content);
void puppet_poll(puppet *self);

#endif
