/* What the scripts have yet to be told, and which keys are down. */
#ifndef SCRIPT_INBOX_H
#define SCRIPT_INBOX_H

#include <cairn/command.h>
#include <cairn/physics.h>
#include <formats/list.h>
#include <formats/value.h>

#define KEY_NAME_CAPACITY 32
/* Stands for whichever player presses a key furthest. */
#define ANY_PLAYER UINT32_MAX

typedef struct key_change {
    char name[KEY_NAME_CAPACITY];
    double amount; /* from 0, which is up, to 1 */
    uint32_t player;
} key_change;

/* Zero is empty. */
typedef struct inbox {
    byte_buffer held;   /* key_change, in the order pressed */
    byte_buffer keys;   /* key_change, since the last step */
    byte_buffer events; /* cairn_event, of the last step */
} inbox;

void inbox_release(inbox *box);

/* Scripts are told when a key goes down or comes up, and not when only its amount changes. */
bool inbox_add_key(inbox *box, const char *name, cairn_key_press press, cairn_error *error);
/* `types` has a bit for each cairn_event_type to keep. False when memory runs out. */
bool inbox_add_events(inbox *box, const cairn_event *events, size_t count, uint32_t types);
/* Forgets the keys and events that the scripts have now heard of. */
void inbox_mark_read(inbox *box);

bool inbox_is_empty(const inbox *box);
/* As members of the object that `writer` has open. */
void inbox_save(const inbox *box, json_writer *writer);
bool inbox_restore(inbox *box, const cairn_value *section, cairn_error *error);

#endif
