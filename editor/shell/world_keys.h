/* Which of the user's keys and gamepad inputs the running world gets, and as which of its keys. */
#ifndef EDITOR_SHELL_WORLD_KEYS_H
#define EDITOR_SHELL_WORLD_KEYS_H

#include "shell/key_names.h"

enum { KEY_NAME_SIZE = 32, HELD_KEY_LIMIT = 48 };

typedef struct held_input {
    char source[KEY_NAME_SIZE]; /* a key's place or a pad's input; empty in a free slot */
    char key[KEY_NAME_SIZE];    /* that it holds in the world, or empty */
    float amount;
} held_input;

typedef struct world_keys {
    held_input held[HELD_KEY_LIMIT];
    bool was_playing;
} world_keys;

/* True if the world takes the key, or holds it already. */
bool world_keys_press(shell *self, const keystroke *key);
void world_keys_release(shell *self, const keystroke *key);
/* For CAIRN_INPUT_PAD. True if the world takes it. */
bool world_keys_move_pad(shell *self, const cairn_input *event);
/* How far a pad's input is pressed, whether or not the world takes it. */
float world_keys_pad_amount(shell *self, const char *name);
/* Gives a run that has just begun to play the sticks and triggers that were held before. */
void world_keys_follow_run(shell *self);
void world_keys_release_all(shell *self);

#endif
