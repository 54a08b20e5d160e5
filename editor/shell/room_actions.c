#include "shell/room_actions.h"

#include "panels/players.h"
#include "sharing/room_controls.h"
#include "shell/file_actions.h"
#include "shell/shell.h"
#include "viewport/lens.h"
#include "widgets/controls.h"

#include <formats/array.h>
#include <stdio.h>

static const char INVITE_SCHEME[] = "cairn://";

static const char *own_name(const shell *self) {
    return *self->preferences.player_name.text ? self->preferences.player_name.text : "Player";
}

void room_host(shell *self, const request *asked) {
    phrase address =
        phrase_of("%s:%d", asked->number ? "0.0.0.0" : "127.0.0.1", (int)self->preferences.port);
    runner_host(self->document->runner, own_name(self), address.text);
}

void room_join(shell *self, const request *asked) {
    runner_join(self->document->runner, own_name(self), asked->path);
}

void room_leave(shell *self, const request *asked) {
    (void)asked;
    runner_leave(self->document->runner);
}

const char *room_describe_reach(const cairn_room_status *status) {
    static const char *const reaches[] = {
        [CAIRN_REACH_THIS_MACHINE] = "Only programs on this machine can join.",
        [CAIRN_REACH_LOCAL_NETWORK] = "Anyone on your local network who has the invite can join.",
        [CAIRN_REACH_INTERNET] = "Anyone on the internet who has the invite can join."};
    return reaches[status->reach];
}

void room_copy_invite(shell *self, const request *asked) {
    (void)asked;
    const room_snapshot *room = shell_snapshot(self)->room;
    if (!room || !room->status.is_host) {
        host_log(self->tables.host, CAIRN_LOG_WARNING, "Only the host has the invite.");
        return;
    }
    snprintf(self->room.invite, sizeof self->room.invite, "%s", room->status.invite);
    display_copy(self, room->status.invite);
    host_log(self->tables.host, CAIRN_LOG_INFO, "The invite is on the clipboard. %s",
             room_describe_reach(&room->status));
}

void room_take_machine(shell *self, const request *asked) {
    item active = self->document->selection.active;
    runner_take_machine(self->document->runner,
                        asked->number && active.kind == ITEM_PART ? active.id : 0);
}

void room_begin_chat(shell *self, const request *asked) {
    (void)asked;
    players_begin_chat(self);
}

/* Joining */

bool room_text_is_invite(const char *text) {
    text += strspn(text, " \t\r\n");
    return !strncmp(text, INVITE_SCHEME, strlen(INVITE_SCHEME)) &&
           strlen(text) < CAIRN_INVITE_CAPACITY;
}

typedef struct join_question {
    char invite[CAIRN_INVITE_CAPACITY];
    bool was_drawn;
} join_question;

static void draw_join(shell *self, void *state) {
    join_question *asked = state;
    control_heading("Join a world");
    gui_paragraph(GUI_FAINT_TEXT, "Paste the invite that its host sent you.");
    gui_edit edit = gui_text_field(&(gui_field){.id = "invite",
                                                .text = asked->invite,
                                                .placeholder = INVITE_SCHEME,
                                                .focus = !asked->was_drawn});
    asked->was_drawn = true;
    if (edit.text)
        snprintf(asked->invite, sizeof asked->invite, "%s", edit.text);
    players_draw_name_field(self);
    gui_space(0, 2 * GAP);
    control_align_right(control_button_width("Join") + GAP + control_button_width("Cancel"));
    gui_begin_disabled(!*asked->invite);
    if (control_main_button("Join") || (edit.entered && *asked->invite))
        dialog_answer(self, files_leave, THEN_JOIN, asked->invite);
    gui_end_disabled();
    gui_same_line(GAP);
    if (control_button("Cancel"))
        dialog_answer(self, NULL, 0, NULL);
}

void room_choose_invite(shell *self, const request *asked) {
    (void)asked;
    dialog_open(self, (dialog){.id = "join", .width = 520, .decides = true, .draw = draw_join},
                sizeof(join_question));
}

/* Keeping up */

static void send_presence(shell *self) {
    presence own = {viewport_lens(self->viewport).eye};
    FOR_EACH (chosen, self->document->selection)
        if (chosen->kind == ITEM_PART && own.part_count < PRESENCE_PARTS)
            own.parts[own.part_count++] = chosen->id;
    byte_buffer bytes = {.memory = shell_scratch(self)};
    presence_write(&own, &bytes);
    room_state *state = &self->room;
    if (bytes.failed ||
        (bytes.size == state->presence_size && !memcmp(bytes.data, state->presence, bytes.size)))
        return;
    memcpy(state->presence, bytes.data, state->presence_size = bytes.size);
    runner_set_presence(self->document->runner, buffer_bytes(&bytes));
}

/* While the panel is out of sight, chat shows over the view. */
static void tell_of_chat(shell *self, const room_snapshot *room) {
    uint64_t first = room->chat_total - room->chat_count;
    for (uint64_t at = self->room.chat_told > first ? self->room.chat_told : first;
         at < room->chat_total && !panels_shows(self, &players_panel); at++)
        host_log(self->tables.host, CAIRN_LOG_INFO, "\"%s\" says: %s", room->chat[at - first].name,
                 room->chat[at - first].text);
    self->room.chat_told = room->chat_total;
}

void room_update(shell *self) {
    const room_snapshot *room = shell_snapshot(self)->room;
    if (!room) {
        self->room = (room_state){0};
        return;
    }
    if (!self->room.is_in)
        panels_show(self, &players_panel);
    self->room.is_in = true;
    if (room->status.is_host && strcmp(room->status.invite, self->room.invite) != 0)
        room_copy_invite(self, NULL);
    send_presence(self);
    tell_of_chat(self, room);
}
