/* Held keys, and what their bindings ask of physics. The case of ASCII letters does not count. */
#ifndef SCENE_KEYS_H
#define SCENE_KEYS_H

#include "catalog.h"

bool keys_held(const catalog *version, const char *key);
bool keys_bound(const catalog *version, const char *key);
bool keys_set(catalog *version, const json_t *key, bool down, cairn_error *error);

/* Appends to the array `commands` a "set" for each property that `key` drives. */
bool keys_drive(const catalog *version, const char *key, json_t *commands, cairn_error *error);

#endif
