#include "panels/players.h"

#include "sharing/presence.h"
#include "sharing/room_controls.h"
#include "shell/shell.h"
#include "widgets/controls.h"

#include <formats/array.h>
#include <stdio.h>

#define ROLE_WIDTH gui_scaled(84)

static const char *const roles[] = {"builds", "drives", "watches", NULL};

typedef struct players_view {
    char line[CAIRN_CHAT_CAPACITY]; /* as typed so far */
    bool wants_focus, is_in_room;
    uint64_t lines_shown, lines_told; /* in the panel; and either there or over the view */
} players_view;

void players_begin_chat(shell *self, const request *asked) {
    (void)asked;
    ((players_view *)panels_show(self, &players_panel))->wants_focus = true;
}

static void offer(shell *self, size_t place, const char *button, const char *label,
                  const char *help) {
    control_flow(place, control_button_width(button));
    const action *offered = actions_find(self, label);
    gui_begin_disabled(!action_is_enabled(self, offered));
    if (control_button(button))
        action_choose(self, offered);
    gui_tooltip(help);
    gui_end_disabled();
}

/* Before there is a room */

void players_draw_name_field(shell *self) {
    control_row("Your name", "What the other players see");
    control_search("name", &self->preferences.player_name, "Player", 0, false);
}

static void draw_choices(shell *self) {
    gui_begin_scrolling("choices", fminf(gui_room().width, gui_scaled(460)), 0, (gui_point){0, 0});
    gui_paragraph(GUI_FAINT_TEXT,
                  "Build and drive together. Nothing listens on the network until you host.");
    players_draw_name_field(self);
    control_row("Port", "The UDP port to host on, if you forward one. With none, any free one.");
    number_field port = {.id = "port",
                         .value = self->preferences.port,
                         .high = UINT16_MAX,
                         .placeholder = self->preferences.port ? NULL : "any"};
    self->preferences.port = control_number(&port) == NUMBER_CLEARED ? 0 : round(port.value);
    offer(self, 0, "Host", "Host this world", "Gives an invite that others can join with.");
    offer(self, 1, "Join…", "Join a world…", NULL);
    gui_end_scrolling();
}

/* The players */

static void draw_role(shell *self, uint32_t player, cairn_role role) {
    size_t chosen = role;
    if (control_choice("role", roles, &chosen, ROLE_WIDTH))
        runner_set_role(self->document->runner, player, (cairn_role)chosen);
}

static phrase describe_player(shell *self, const room_snapshot *room, const cairn_player *player) {
    if (!player->is_ready)
        return phrase_of("catching up");
    if (snapshot_part(shell_snapshot(self), player->machine))
        return phrase_of("has %s", panels_item_name(self, (item){ITEM_PART, player->machine}).text);
    return phrase_of("%s", player->number == room->status.player ? "you"
                           : player->number                      ? ""
                                                                 : "host");
}

static void draw_player(shell *self, const room_snapshot *room, const cairn_player *player) {
    float tail = ROLE_WIDTH + gui_row_height() + 2 * GAP;
    gui_box box = gui_add_region("player", fmaxf(gui_room().width - tail, 1), gui_row_height()).box;
    gui_describe(player->name);
    float name_width = fminf(gui_measure(GUI_BOLD, player->name).x + 2 * GAP, box.width);
    gui_paint_label(GUI_BOLD, cut_left(&box, name_width), 0, player_color(player->number),
                    player->name);
    gui_paint_label(GUI_REGULAR, box, 0, GUI_FAINT_TEXT, describe_player(self, room, player).text);
    gui_same_line(GAP);
    if (!room->status.is_host || player->number == room->status.player) {
        control_label("role", ROLE_WIDTH, GUI_FAINT_TEXT,
                      phrase_from_key(roles[player->role]).text);
        return;
    }
    draw_role(self, player->number, player->role);
    gui_same_line(GAP);
    if (control_icon_button("close",
                            "Remove this player. Change the invite too, to keep them out."))
        runner_remove_player(self->document->runner, player->number);
}

static void draw_hosting(shell *self, const cairn_room_status *status) {
    control_label("newcomers", fmaxf(gui_room().width - ROLE_WIDTH - gui_row_height() - 2 * GAP, 1),
                  GUI_FAINT_TEXT, "Whoever joins next");
    gui_same_line(GAP);
    draw_role(self, 0, status->new_role);
    gui_paragraph(GUI_FAINT_TEXT, room_describe_reach(status));
}

static void draw_roster(shell *self, const room_snapshot *room) {
    const cairn_room_status *status = &room->status;
    bool has_machine = false;
    FOR_EACH_OF (player, room->players, room->player_count)
        has_machine |= player->number == status->player && player->machine;
    if (has_machine)
        offer(self, 0, "Give it up", "Give up my machine",
              "Your keys drive all that nobody has taken.");
    else
        offer(self, 0, "Take machine", "Take the selected machine",
              "Your keys then drive the selected machine alone, and nobody else's do.");
    if (status->is_host) {
        offer(self, 1, "Copy invite", "Copy the invite", NULL);
        control_flow(2, control_button_width("New invite"));
        if (control_button("New invite"))
            runner_change_invite(self->document->runner);
        gui_tooltip("The old one lets nobody in any more. Those who are in stay.");
    }
    offer(self, 3, "Leave", "Stop sharing", "The world stays open here.");

    FOR_EACH_OF (player, room->players, room->player_count) {
        gui_begin_numbered_scope(player->number);
        draw_player(self, room, player);
        gui_end_scope();
    }
    if (status->is_host)
        draw_hosting(self, status);
    else if (room->lags)
        gui_paragraph(GUI_WARNING, "This world is too large to run ahead here, so your keys show "
                                   "a little late.");
}

/* Chat */

static void draw_chat(shell *self, players_view *state, const room_snapshot *room) {
    gui_begin_scrolling("lines", 0, -gui_row_height() - GAP, (gui_point){0, 0});
    bool following = gui_scrolled_to_end();
    FOR_EACH_OF (line, room->chat, room->chat_count) {
        gui_begin_numbered_scope((uint64_t)(line - room->chat));
        gui_text(GUI_BOLD, player_color(line->player), line->name);
        gui_same_line(GAP);
        gui_point size = gui_measure_paragraph(line->text, gui_room().width);
        gui_box box = gui_add_region("chat", size.x + 1, size.y).box;
        gui_describe(line->text);
        gui_paint_paragraph((gui_point){box.x, box.y}, box.width, GUI_TEXT, line->text);
        gui_end_scope();
    }
    if (following && state->lines_shown != room->chat_total)
        gui_scroll_to_end();
    state->lines_shown = room->chat_total;
    gui_end_scrolling();

    gui_edit edit = gui_text_field(&(gui_field){.id = "say",
                                                .text = state->line,
                                                .placeholder = "Say something",
                                                .focus = state->wants_focus});
    state->wants_focus = false;
    if (edit.text)
        snprintf(state->line, sizeof state->line, "%s", edit.text);
    if (edit.entered && *state->line) {
        runner_chat(self->document->runner, state->line);
        *state->line = '\0';
    }
}

static void draw_players(shell *self, void *state) {
    const room_snapshot *room = shell_snapshot(self)->room;
    if (!room) {
        draw_choices(self);
        return;
    }
    gui_begin_scrolling("roster", gui_room().width * 0.54F, 0, (gui_point){0, 0});
    draw_roster(self, room);
    gui_end_scrolling();
    gui_same_line(2 * GAP);
    gui_begin_scrolling("chat", 0, 0, (gui_point){0, 0});
    draw_chat(self, state, room);
    gui_end_scrolling();
}

/* The panel opens with the room. While it is out of sight, chat shows over the view. */
static void update_players(shell *self, void *context) {
    players_view *state = context;
    const room_snapshot *room = shell_snapshot(self)->room;
    if (room && !state->is_in_room)
        panels_show(self, &players_panel);
    state->is_in_room = room != NULL;
    for (size_t i = 0; room && i < room->chat_count; i++)
        if (room->chat_total - room->chat_count + i >= state->lines_told &&
            (self->stage.is_on || !panels_shows(self, &players_panel)))
            host_log(self->tables.host, CAIRN_LOG_INFO, "\"%s\" says: %s", room->chat[i].name,
                     room->chat[i].text);
    state->lines_told = room ? room->chat_total : 0;
}

const panel players_panel = {
    "Players",         SIDE_BOTTOM, draw_players, sizeof(players_view), .update = update_players,
    .on_request = true};
