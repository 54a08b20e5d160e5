/* Hosting, joining and what players do in a room. Each posts a job and returns; the snapshot's
 * `room` shows the result. All but the first two do nothing while the editor is alone. */
#ifndef EDITOR_SHARING_ROOM_CONTROLS_H
#define EDITOR_SHARING_ROOM_CONTROLS_H

#include "runner/runner.h"

/* `listen` is as in cairn_room_options. */
void runner_host(runner *self, const char *name, const char *listen);
/* The host's world replaces this one when it arrives, and is untitled. */
void runner_join(runner *self, const char *name, const char *invite);
/* The world stays open. */
void runner_leave(runner *self);

void runner_chat(runner *self, const char *text);
/* Zero gives it up. */
void runner_take_machine(runner *self, cairn_id part);
void runner_set_presence(runner *self, cairn_bytes presence);

/* The host's. As in cairn_network. */
void runner_set_role(runner *self, uint32_t player, cairn_role role);
void runner_remove_player(runner *self, uint32_t player);
void runner_change_invite(runner *self);

#endif
