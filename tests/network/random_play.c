#include "random_play.h"

#include "formats/list.h"

#include <inttypes.h>

static const double TURN = 0.25; /* s */
enum { MOST_PARTS = 60, DRAG_LENGTH = 3 };

typedef struct actor {
    peer *self;
    uint64_t *seed;
    uint64_t additions, gesture;
    int drag_left;
    cairn_id dragged;
} actor;

static uint32_t below(actor *player, uint32_t limit) {
    return (uint32_t)(next_random(player->seed) % limit);
}

/* Any that moves, as this player sees the world; and how many there are. */
static cairn_id pick_part(actor *player, size_t *count) {
    const cairn_simulation_view *view = player->self->view;
    cairn_part_state parts[2 * MOST_PARTS];
    /* As an editor does, at moments when nobody else does. */
    view->queries->cast_ray(view->world,
                            &(cairn_ray){.origin = {4, 9, -6}, .direction = {0, -1, 0}}, NULL,
                            &(cairn_hit){0});
    *count = view->physics->read_parts(view->world, CAIRN_PART_DYNAMIC, parts, COUNT_OF(parts));
    return *count ? parts[below(player, *count < COUNT_OF(parts) ? *count : COUNT_OF(parts))].id
                  : 1;
}

static cairn_error pick_place(actor *player) {
    cairn_error place;
    uint32_t x = below(player, 800), y = below(player, 300), z = below(player, 800);
    error_set(&place, "[%g, %g, %g]", x * 0.01, 1 + y * 0.01, -3 - z * 0.01);
    return place;
}

static void add_part(actor *player) {
    static const char *const shapes[] = {"'box'", "{'type': 'sphere', 'radius': 0.3}",
                                         ("{'type': 'hull', 'points': [[0, 0, 0], [0.6, 0, 0], [0, "
                                          "0.5, 0], [0, 0, 0.4], [0.4, 0.4, 0.4]]}")};
    uint64_t number = player->additions++;
    const char *shape = shapes[below(player, COUNT_OF(shapes))];
    cairn_error json;
    error_set(&json,
              "{'op': 'group', 'commands': [{'op': 'add', 'part': {'id': %" PRIu64
              ", 'name': 'thing',"
              " 'shape': %s, 'position': %s}}, {'op': 'add', 'entity': {'id': %" PRIu64
              ", 'name': 'thing',"
              " 'part': 'thing', 'material': {'roughness': 0.3}}}]}",
              CAIRN_PROVISIONAL_OBJECT + number, shape, pick_place(player).message,
              CAIRN_PROVISIONAL_ENTITY + number);
    ask_edit(player->self, "Add", 0, json.message);
}

static void drag(actor *player) {
    cairn_error json;
    error_set(&json, "{'op': 'set', 'part': %" PRIu64 ", 'values': {'position': %s}}",
              player->dragged, pick_place(player).message);
    ask_edit(player->self, "Move", player->gesture, json.message);
    if (!--player->drag_left && !below(player, 4))
        network->cancel_gesture(player->self->room, player->gesture);
}

static void control_run(actor *player) {
    cairn_room *room = player->self->room;
    cairn_recorder_status run = run_of(player->self);
    uint32_t choice = below(player, 8);
    if (choice < 2)
        network->control(room, CAIRN_CONTROL_SEEK, (double)run.now - below(player, 90));
    else if (choice < 4)
        network->control(room, choice == 2 ? CAIRN_CONTROL_STOP : CAIRN_CONTROL_STOP_KEEPING_RESULT,
                         0);
    else if (choice == 4)
        network->control(room, CAIRN_CONTROL_STEP, 3);
    else
        network->control(room, CAIRN_CONTROL_SPEED, 0.5 * (1 + below(player, 3)));
}

static void act(actor *player) {
    peer *self = player->self;
    size_t count;
    cairn_id part = pick_part(player, &count), other = pick_part(player, &count);
    uint32_t choice = below(player, 100);
    cairn_error json = {""};
    if (player->drag_left) {
        drag(player);
    } else if (choice < 20 && count < MOST_PARTS) {
        add_part(player);
    } else if (choice < 28) {
        error_set(&json, "{'op': 'remove', 'part': %" PRIu64 "}", part);
    } else if (choice < 36) {
        error_set(&json,
                  "{'op': 'add', 'constraint': {'type': '%s', 'a': %" PRIu64 ", 'b': %" PRIu64 "}}",
                  choice % 2 ? "rope" : "attach", part, other);
    } else if (choice < 37) {
        error_set(&json, "{'op': 'set', 'settings': {'sleep': %s}}",
                  below(player, 4) ? "true" : "false");
    } else if (choice < 44) {
        error_set(&json, "{'op': 'set', 'part': %" PRIu64 ", 'values': {'friction': 0.%u}}", part,
                  choice);
    } else if (choice < 54) {
        *player =
            (actor){self, player->seed, player->additions, player->gesture + 1, DRAG_LENGTH, part};
    } else if (choice < 72) {
        (choice < 66 ? network->undo : network->redo)(self->room);
    } else if (choice < 90) {
        ask_key(self, choice % 2 ? "w" : "s", below(player, 3) / 2.0);
    } else if (choice < 93) {
        network->take_machine(self->room, choice % 3 ? part : 0);
    } else if (choice < 95) {
        control_run(player);
    } else {
        network->control(self->room, CAIRN_CONTROL_PLAY, 0);
    }
    if (*json.message)
        ask_edit(self, "Change", 0, json.message);
}

/* It keeps the news of divergences. */
static void count_outcomes(peer *self, play_tally *tally) {
    size_t kept = 0;
    FOR_EACH_IN (heard, item, &self->news) {
        tally->accepted += item->kind == CAIRN_NEWS_ACCEPTED;
        tally->refused += item->kind == CAIRN_NEWS_REFUSED;
        if (item->kind == CAIRN_NEWS_DIVERGED)
            LIST_ITEMS(&self->news, heard)[kept++] = *item;
    }
    self->news.size = kept * sizeof(heard);
}

play_tally play_at_random(uint64_t seed, double seconds) {
    actor players[CAIRN_MOST_PLAYERS];
    const size_t count = peer_count;
    play_tally tally = {0};
    for (size_t i = 1; i < count; i++)
        players[i] = (actor){&peers[i], .seed = &seed};
    for (double end = line_seconds(line) + seconds; line_seconds(line) < end;) {
        for (size_t i = 1; i < count; i++) {
            act(&players[i]);
            pass_time(TURN / (double)(count - 1));
            count_outcomes(&peers[i], &tally);
        }
    }
    return tally;
}
