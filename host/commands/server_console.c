#include "commands/server_console.h"

#include "commands/output.h"
#include "formats/error.h"
#include "formats/hint.h"
#include "formats/list.h"
#include "formats/text.h"
#include "host.h"
#include "system/clock.h"
#include "system/terminal.h"

#include <math.h>

static const double READ_INTERVAL = 0.1; /* s */
enum { LONGEST_LINE = 4096 };            /* bytes */

static const char *const role_names[] = {"build", "drive", "watch"};

bool server_print_invite(const party *server, cairn_error *error) {
    arena memory = {0};
    cairn_room_status status = party_status(server);
    return output_print(RECORD_OF(&memory, {"invite", VALUE_TEXT(status.invite)}), &memory, error);
}

/* `rest` is the line after its first word and the spaces that follow. */
typedef bool order_function(const party *server, const char *rest, cairn_error *error);

static bool list_players(const party *server, const char *rest, cairn_error *error) {
    (void)rest;
    cairn_player players[CAIRN_MOST_PLAYERS];
    size_t count = server->network->read_players(server->room, players, COUNT_OF(players));
    arena memory = {0};
    cairn_value list = EMPTY_LIST;
    FOR_EACH_OF (player, players, count)
        value_add(&memory, &list, NULL,
                  RECORD_OF(&memory, {"number", VALUE_INTEGER(player->number)},
                            {"name", VALUE_TEXT(player->name)},
                            {"role", VALUE_TEXT(role_names[player->role])},
                            {"ready", VALUE_BOOLEAN(player->is_ready)}));
    return output_print(RECORD_OF(&memory, {"players", list}), &memory, error);
}

static bool find_player(const party *server, const char *name, uint32_t *number,
                        cairn_error *error) {
    cairn_player players[CAIRN_MOST_PLAYERS];
    size_t count = server->network->read_players(server->room, players, COUNT_OF(players));
    word_hint hint = {.given = name};
    FOR_EACH_OF (player, players, count) {
        *number = player->number;
        if (!strcmp(player->name, name))
            return true;
        hint_offer(&hint, player->name);
    }
    return hint_refuse(&hint, "player", error);
}

static bool set_role(const party *server, const char *rest, cairn_error *error) {
    cairn_bytes word = {rest, strcspn(rest, " ")};
    const char *name = rest + word.size + strspn(rest + word.size, " ");
    uint32_t number = 0;
    for (cairn_role role = 0; role < COUNT_OF(role_names); role++) {
        if (!text_equals(word, role_names[role]))
            continue;
        if (*name && !find_player(server, name, &number, error))
            return false;
        server->network->set_role(server->room, number, role);
        return true;
    }
    return error_set(error, "expected build, drive or watch, and then a player's name or nothing");
}

static bool remove_player(const party *server, const char *rest, cairn_error *error) {
    uint32_t number = 0;
    if (!find_player(server, rest, &number, error))
        return false;
    server->network->remove_player(server->room, number);
    return true;
}

static bool change_invite(const party *server, const char *rest, cairn_error *error) {
    (void)rest;
    server->network->change_invite(server->room);
    return server_print_invite(server, error);
}

static bool say(const party *server, const char *rest, cairn_error *error) {
    return server->network->chat(server->room, rest) || error_out_of_memory(error);
}

static bool quit(const party *server, const char *rest, cairn_error *error) {
    (void)rest, (void)error;
    server->network->finish(server->room);
    return true;
}

static const struct {
    const char *word;
    order_function *obey;
} orders[] = {{"players", list_players}, {"role", set_role}, {"remove", remove_player},
              {"invite", change_invite}, {"say", say},       {"quit", quit}};

static bool obey(const party *server, char *line, cairn_error *error) {
    char *word = line + strspn(line, " "), *end = word + strcspn(word, " ");
    const char *rest = end + strspn(end, " ");
    *end = 0;
    word_hint hint = {.given = word};
    FOR_EACH_OF (order, orders, COUNT_OF(orders)) {
        if (!strcmp(word, order->word))
            return order->obey(server, rest, error) || error_prefix(error, "%s", word);
        hint_offer(&hint, order->word);
    }
    return !*word || hint_refuse(&hint, "order", error);
}

void server_console_poll(server_console *console, const party *server) {
    byte_buffer *input = &console->input;
    if (clock_seconds() < console->read_at)
        return;
    console->read_at = terminal_read(input) ? clock_seconds() + READ_INTERVAL : INFINITY;
    for (char *end; input->size && (end = memchr(input->data, '\n', input->size));) {
        char *line = (char *)input->data;
        cairn_error error;
        *end = 0;
        line[strcspn(line, "\r")] = 0;
        if (!obey(server, line, &error))
            host_log(server->run.host, CAIRN_LOG_ERROR, "stdin: %s", error.message);
        list_erase(input, 0, (size_t)(end + 1 - line));
    }
    if (input->size > LONGEST_LINE)
        buffer_clear(input);
}
