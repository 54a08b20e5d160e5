/* Held keys, and what their bindings ask of physics. The case of ASCII letters does not count. */
#ifndef SCENE_KEYS_H
#define SCENE_KEYS_H

#include "catalog.h"

#include <formats/command.h>

/* Stands for whichever player presses a key furthest. */
#define ANY_PLAYER UINT32_MAX

/* By name, and then by player. `count` takes how many there are. */
const cairn_held_key *keys_list(const catalog *version, size_t *count);
/* As strcmp, but the case of ASCII letters does not count, in any locale. */
int keys_compare(const char *a, const char *b);

/* From 0, which is up, to 1. Unless `listener` is NULL, only the players whom it hears count. */
double keys_heard(const catalog *version, const entity *listener, const char *key, uint32_t player);

static inline double keys_amount(const catalog *version, const char *key, uint32_t player) {
    return keys_heard(version, NULL, key, player);
}

bool keys_bound(const catalog *version, const char *key);
bool keys_set(catalog *version, const char *key, cairn_key_press press, cairn_error *error);

static inline bool keys_held(const catalog *version, const char *key) {
    return keys_amount(version, key, ANY_PLAYER) > 0;
}

/* An item of the section's "held_keys", and all of that member. */
bool keys_read(catalog *version, const cairn_value *saved, cairn_error *error);
void keys_write(const catalog *version, json_writer *writer);

/* Appends a "set" for each property that this player's `key` drives. */
bool keys_drive(const catalog *version, const char *key, uint32_t player, command_list *commands,
                cairn_error *error);

#endif
