/* Sharing the world, as the menus ask for it and as the window keeps it up. */
#ifndef EDITOR_SHELL_ROOM_ACTIONS_H
#define EDITOR_SHELL_ROOM_ACTIONS_H

#include "sharing/presence.h"
#include "shell/request.h"

#define INVITE_SCHEME "cairn://"

typedef struct room_state {
    char invite[CAIRN_INVITE_CAPACITY];        /* the last one that went to the clipboard */
    uint8_t presence[CAIRN_PRESENCE_CAPACITY]; /* the last that was sent */
    size_t presence_size;
} room_state;

/* The request's number says whether other machines may join. */
request_handler room_host;
/* The request's path is the invite. It asks nothing about unsaved work: see THEN_JOIN. */
request_handler room_join;
request_handler room_leave, room_copy_invite, room_take_machine;

bool room_text_is_invite(const char *text);
/* Who can reach the host, as a sentence. */
const char *room_describe_reach(const cairn_room_status *status);

/* After each poll: tells the others where the user looks, and copies each new invite. */
void room_update(shell *self);

#endif
