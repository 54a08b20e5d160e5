/* Held keys, and what their bindings ask of physics. The case of ASCII letters does not count. */
#ifndef SCENE_KEYS_H
#define SCENE_KEYS_H

#include "catalog.h"

#include <formats/command.h>

/* The names of the held keys, sorted and in lower case; NULL stands for none. */
const cairn_value *keys_list(const catalog *version);
bool keys_held(const catalog *version, const char *key);
bool keys_bound(const catalog *version, const char *key);
bool keys_set(catalog *version, const char *key, bool down, cairn_error *error);

/* Appends a "set" for each property that `key` drives. */
bool keys_drive(const catalog *version, const char *key, command_list *commands,
                cairn_error *error);

#endif
