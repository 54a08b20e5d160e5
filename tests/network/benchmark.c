/* benchmark_network drive [PARTS [SECONDS [DRIVERS]]]
 *   A server on the loopback address, in real time and on one thread. Each driver has a car, and
 *   sends keys and a presence over a real connection, but simulates nothing. Afterwards one whole
 *   guest joins, and must end on the server's hash.
 * benchmark_network edit [SECONDS [SEED]]
 *   Four guests play at random on a simulated line, with a round trip of 200 ms and 10% lost. */
#include "formats/list.h"
#include "puppet.h"
#include "random_play.h"
#include "system/clock.h"
#include "system/threads.h"
#include "wire/invite.h"
#include "wire/udp.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <time.h>

enum { PARTS_OF_A_CAR = 3, PRESENCE_SIZE = 64, WARM_UP_STEPS = 60, RATE = 60 };
/* Seconds between a driver's changes of key, and between its presences. */
static const double KEY_INTERVAL = 0.25, PRESENCE_INTERVAL = 0.1;
static const double LONGEST_JOIN = 5; /* s */

static double arguments[3];

typedef struct driver {
    udp *socket;
    puppet *link;
    double key_at, presence_at;
    uint64_t keys;
} driver;

typedef struct drive {
    cairn_room_status hosts;
    driver drivers[CAIRN_MOST_PLAYERS];
    size_t driver_count;
    _Atomic bool is_over, has_caught_up;
    double load_seconds, join_seconds; /* until the latecomer has the world, and is live; or zero */
    uint64_t join_bytes;

    /* The measured steps. */
    uint64_t steps, last_step;
    double processor_seconds, seconds;
    uint64_t bytes_sent, bytes_received;
} drive;

static double thread_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

static void steer(driver *self, double now) {
    if (now >= self->key_at) {
        puppet_say(self->link, (message){MESSAGE_KEY, .number = self->keys % 2 ? 0 : KEY_LEVELS,
                                         .name = text_bytes(self->keys % 4 < 2 ? "w" : "s")});
        self->keys++;
        self->key_at = fmax(self->key_at + KEY_INTERVAL, now);
    }
    if (now >= self->presence_at && !self->link->wire.extra.size) {
        const double view[PRESENCE_SIZE / sizeof(double)] = {now};
        message_write(&(message){MESSAGE_PRESENCE, .data = {view, sizeof view}},
                      &self->link->wire.extra);
        self->presence_at = now + PRESENCE_INTERVAL;
    }
}

static void run_drivers(void *context) {
    drive *run = context;
    while (!run->is_over) {
        FOR_EACH_OF (each, run->drivers, run->driver_count) {
            if (each->link->counts[MESSAGE_STEP])
                steer(each, clock_seconds());
            else
                each->key_at = clock_seconds() + KEY_INTERVAL * (double)(each - run->drivers) /
                                                     (double)run->driver_count;
            puppet_poll(each->link);
        }
        nanosleep(&(struct timespec){.tv_nsec = 4000000}, NULL);
    }
    FOR_EACH_OF (each, run->drivers, run->driver_count)
        connection_bid_farewell(&each->link->wire, &each->link->network, clock_seconds(), "");
}

static void run_latecomer(void *context) {
    drive *run = context;
    peer *self = &peers[1];
    double start = clock_seconds();
    self->room = network->join(host,
                               &(cairn_room_options){sizeof(cairn_room_options), self->simulation,
                                                     self->recorder, .invite = run->hosts.invite},
                               NULL);
    while (self->room && status_of(self).phase < CAIRN_ROOM_FINISHED) {
        network->wait(self->room, 0.1);
        network->poll(self->room);
        if (run->load_seconds == 0 && status_of(self).checkpoints) {
            run->load_seconds = clock_seconds() - start;
            run->join_bytes = status_of(self).bytes_received;
        }
        if (!run->has_caught_up && status_of(self).phase == CAIRN_ROOM_LIVE) {
            run->join_seconds = clock_seconds() - start;
            run->has_caught_up = true;
        }
    }
    run->has_caught_up = true;
}

/* Takes the totals away at the first measured step, and adds them at the last. */
static void count_step(void *context) {
    drive *run = context;
    if (++run->steps != WARM_UP_STEPS && run->steps != run->last_step)
        return;
    cairn_room_status status = status_of(peers);
    run->processor_seconds = thread_seconds() - run->processor_seconds;
    run->seconds = clock_seconds() - run->seconds;
    run->bytes_sent = status.bytes_sent - run->bytes_sent;
    run->bytes_received = status.bytes_received - run->bytes_received;
}

static void serve_once(void) {
    network->wait(peers->room, 0.1);
    poll_peer(peers);
}

static void connect_drivers(drive *run) {
    char place[PLACE_CAPACITY];
    pass key;
    uint64_t fingerprint = puppet_fingerprint(host, peers->simulation, peers->recorder);
    assert_done(invite_read(run->hosts.invite, place, &key, &error));
    FOR_EACH_OF (each, run->drivers, run->driver_count) {
        assert_done((each->socket = udp_aim_at(host, place, &error)));
        each->link = puppet_join(udp_line(each->socket), run->hosts.invite, "Driver", fingerprint);
        puppet_say(each->link,
                   (message){MESSAGE_TAKE,
                             .number = part_id(peers, format("car%td", each - run->drivers))});
    }
}

/* The same steps and keys with nothing around them, as `cairn run --commands` takes them. */
static double time_plain_steps(const char *world, const drive *run) {
    const uint64_t period = (uint64_t)(KEY_INTERVAL * RATE);
    cairn_simulation *plain = add_peer(world, NULL)->simulation;
    double start = 0;
    for (size_t car = 0; car < run->driver_count; car++) {
        const char *json =
            format("{'op': 'set', 'entity': 'car%zu', 'values': {'driver': {'player': %zu}}}", car,
                   car + 1);
        assert_done(simulation_apply_json(plain, text_bytes(quoted(json)), NULL, &error));
    }
    for (uint64_t taken = 0; taken < run->last_step; taken++) {
        start = taken == WARM_UP_STEPS ? thread_seconds() : start;
        for (uint32_t car = 0; car < run->driver_count; car++) {
            uint64_t keys = taken / period;
            cairn_command key = command_key(keys % 4 < 2 ? "w" : "s", car + 1, keys % 2 ? 0 : 1);
            if (taken % period == car * period / run->driver_count)
                assert_done(simulation_apply(plain, &key, NULL, &error));
        }
        assert_done(simulation_step(plain, &error));
    }
    return thread_seconds() - start;
}

static void print_figures(const drive *run, double plain_seconds) {
    double steps = (double)(run->last_step - WARM_UP_STEPS),
           share = 1e-3 / run->seconds / (double)run->driver_count;
    printf("%zu drivers, %" PRIu64 " moving parts, %.1f steps a second\n", run->driver_count,
           simulation_status(peers->simulation).part_count - 1, steps / run->seconds);
    printf(
        "each driver: %.2f KB/s from the server and %.2f KB/s to it, with UDP's and IP's headers\n",
        (double)run->bytes_sent * share, (double)run->bytes_received * share);
    printf("processor time of a step: %.3f ms on the server and %.3f ms alone, %+.1f%%\n",
           1e3 * run->processor_seconds / steps, 1e3 * plain_seconds / steps,
           100 * (run->processor_seconds / plain_seconds - 1));
    printf("a latecomer had the world, %.2f MB, after %.2f s\n", 1e-6 * (double)run->join_bytes,
           run->load_seconds);
    if (run->join_seconds > 0)
        printf("it had caught up after %.2f s\n", run->join_seconds);
    else
        printf("it had not caught up after %g s: this machine is too slow or too busy\n",
               LONGEST_JOIN);
}

TEST(driving) {
    static drive run;
    int parts = arguments[0] > 0 ? (int)arguments[0] : 10000,
        cars = arguments[2] > 0 ? (int)arguments[2] : 32;
    assert_in_range(cars, 1, CAIRN_MOST_PLAYERS - 2);
    run.driver_count = (size_t)cars;
    run.last_step = WARM_UP_STEPS + (uint64_t)ceil(RATE * (arguments[1] > 0 ? arguments[1] : 10));
    const char *world = yard_text(cars, parts - PARTS_OF_A_CAR * cars);
    peer *server = add_peer(world, NULL);
    add_peer("", NULL);
    server->room = network->host(
        host,
        &(cairn_room_options){sizeof(cairn_room_options), server->simulation, server->recorder,
                              .autosave = "autosave", .after_step = count_step, .context = &run},
        &error);
    assert_done(server->room);
    run.hosts = status_of(server);
    connect_drivers(&run);
    cairn_thread *drivers = thread_start("drivers", run_drivers, &run);
    while (network->read_players(server->room, NULL, 0) < run.driver_count)
        serve_once();
    network->control(server->room, CAIRN_CONTROL_PLAY, 0);
    while (run.steps < run.last_step && !find_news(server, CAIRN_NEWS_HALTED))
        serve_once();
    size_t stayed = network->read_players(server->room, NULL, 0);

    cairn_thread *latecomer = thread_start("latecomer", run_latecomer, &run);
    for (double end = clock_seconds() + LONGEST_JOIN; !run.has_caught_up && clock_seconds() < end;)
        serve_once();
    run.is_over = true;
    for (network->finish(server->room); status_of(server).phase != CAIRN_ROOM_FINISHED;)
        serve_once();
    thread_join(drivers);
    thread_join(latecomer);
    FOR_EACH_OF (each, run.drivers, run.driver_count) {
        puppet_destroy(each->link);
        udp_close(each->socket);
    }
    assert_int_equal(stayed, run.driver_count);
    assert_int_equal(status_of(&peers[1]).phase, CAIRN_ROOM_FINISHED);
    assert_int_equal(peers[1].view->physics->hash(peers[1].view->world),
                     server->view->physics->hash(server->view->world));
    assert_int_equal(status_of(&peers[1]).repairs, 0);
    print_figures(&run, time_plain_steps(world, &run));
}

TEST(editing) {
    double seconds = arguments[0] > 0 ? arguments[0] : 600;
    start_host(yard_text(2, 6));
    for (int i = 0; i < 4; i++)
        join_guest("Player", FAR_AND_BAD);
    play_tally tally = play_at_random((uint64_t)arguments[1], seconds);
    assert_never_diverged();
    printf("%g s: %" PRIu64 " requests accepted and %" PRIu64 " refused\n", seconds, tally.accepted,
           tally.refused);
    FOR_EACH_OF (each, peers, peer_count) {
        cairn_room_status status = status_of(each);
        printf("player %u: hash %016" PRIx64 ", %" PRIu64 " checkpoints, %" PRIu64
               " repairs, %.2f KB/s in and %.2f out\n",
               status.player, each->view->physics->hash(each->view->world), status.checkpoints,
               status.repairs, 1e-3 * (double)status.bytes_received / seconds,
               1e-3 * (double)status.bytes_sent / seconds);
    }
}

int main(int count, char **words) {
    bool drives = count > 1 && !strcmp(words[1], "drive");
    if (count > 5 || !(drives || (count > 1 && !strcmp(words[1], "edit")))) {
        fputs("benchmark_network drive [PARTS [SECONDS [DRIVERS]]] | edit [SECONDS [SEED]]\n",
              stderr);
        return 2;
    }
    for (int i = 2; i < count; i++)
        arguments[i - 2] = strtod(words[i], NULL);
    const struct CMUnitTest parts[] = {CROWD_TEST(driving), CROWD_TEST(editing)};
    cmocka_set_test_filter(drives ? "driving" : "editing");
    return cmocka_run_group_tests(parts, NULL, NULL);
}
