/* A host and its guests in one process, on a simulated line. It builds on the host's fixture. */
#ifndef TESTS_NETWORK_CROWD_H
#define TESTS_NETWORK_CROWD_H

#include "formats/error.h"
#include "simulated_line.h"
#include "simulation/simulation.h"

#include <cairn/history.h>
#include <cairn/replica.h>
#include <cairn/timeline.h>

/* Last, since its globals have the names of parameters in those. */
#include "fixture.h"

#define CROWD_TEST(name) cmocka_unit_test_setup_teardown(name, crowd_set_up, crowd_tear_down)

#define NEAR ((line_quality){.delay = 0.01})
/* A round trip of 200 ms, with a tenth lost each way. */
#define FAR_AND_BAD \
    ((line_quality){.delay = 0.1, .jitter = 0.02, .loss = 0.1, .repeats = 0.03, .damage = 0.01})
#define CUT_OFF ((line_quality){.loss = 1})

/* An item of news that has been kept. */
typedef struct heard {
    cairn_news_kind kind;
    cairn_ticket ticket;
    char name[CAIRN_PLAYER_NAME_CAPACITY];
    cairn_error text;
    cairn_id first_removed; /* by its inverse */
    double time;
} heard;

typedef struct peer {
    cairn_simulation *simulation;
    const cairn_simulation_view *view;
    cairn_recorder *recorder;
    cairn_room *room;
    uint32_t end; /* of the line */
    bool is_frozen;
    byte_buffer news;
} peer;

extern const cairn_network *network;
extern const cairn_recorders *recorders;
extern const cairn_replica *replica;
extern simulated_line *line;
extern peer peers[CAIRN_MOST_PLAYERS]; /* the host is first */
extern size_t peer_count;

int crowd_set_up(void **state);
int crowd_tear_down(void **state);

/* World text in which ' stands for ", for legibility. */
const char *quoted(const char *text);
/* Cars "car0" and on, side by side, whose "w" and "s" drive them along x; and boxes that fall in a
 * heap far from them. Nothing sleeps. */
const char *yard_text(int cars, int boxes);

/* The next peer, with a world and no room. A NULL library is the installed one. */
peer *add_peer(const char *world, const char *library);
/* Fills in the simulation, the recorder and the line. */
void open_room(peer *self, cairn_room_options options);
void close_room(peer *self);

/* Its player is "Host". */
peer *start_host(const char *world);
/* One starts to join, and the other also waits until it is in. */
peer *start_guest(const char *name, line_quality quality);
peer *join_guest(const char *name, line_quality quality);

void poll_peer(peer *self);
/* Polls every peer that is not frozen, each few simulated milliseconds. */
void pass_time(double seconds);
/* Each of these fails the test if it takes a simulated minute. */
void await_phase(peer *self, cairn_room_phase phase);
heard await_outcome(peer *self, cairn_ticket ticket);
void expect_accepted(peer *self, cairn_ticket ticket);
void expect_refused(peer *self, cairn_ticket ticket, const char *cause);
/* The newest of that kind, or NULL. */
const heard *find_news(const peer *self, cairn_news_kind kind);

/* Each takes JSON as `quoted` does. */
cairn_ticket ask_edit(peer *self, const char *label, uint64_t gesture, const char *json);
cairn_ticket ask_command(peer *self, const char *json);
cairn_ticket ask_key(peer *self, const char *key, double amount);
void edit(peer *self, const char *label, const char *json);
void control(peer *self, cairn_run_control wanted, double amount);

cairn_room_status status_of(const peer *self);
cairn_recorder_status run_of(const peer *self);
uint64_t step_of(const peer *self);
cairn_id part_id(const peer *self, const char *name);
cairn_part_state part_of(const peer *self, const char *name);
/* By name; its name is NULL if there is none. */
cairn_player player_of(const peer *self, const char *name);
const char *text_of_world(const peer *self);

/* Pauses any run, waits for the guests who are still in, and compares their whole states with the
 * host's. */
void assert_one_world(void);
/* And that no guest has needed a repair. */
void assert_never_diverged(void);

#endif
