/* The shared run, and whose keys drive what. */
#include "crowd.h"
#include "random_play.h"

#include <math.h>

static peer *ann, *bob;

static void start(int cars) {
    start_host(yard_text(cars, 3));
    ann = join_guest("Ann", NEAR);
    bob = join_guest("Bob", NEAR);
}

static void take(peer *self, const char *part) {
    expect_accepted(self, network->take_machine(self->room, part ? part_id(self, part) : 0));
}

/* 1 forward, -1 back or 0, once it has had time to get there. */
static void assert_going(int first, int second, int third) {
    const int wanted[] = {first, second, third};
    pass_time(1);
    for (int car = 0; car < 3; car++)
        assert_int_equal(lroundf(part_of(peers, format("car%d", car)).velocity[0] / 2),
                         wanted[car]);
}

TEST(keys_drive_the_machine_that_a_player_has_taken) {
    start(3);
    const char *built = text_of_world(peers);
    take(ann, "roller0+1");
    expect_refused(bob, network->take_machine(bob->room, part_id(bob, "car0")), "Ann has taken");
    expect_refused(bob, network->take_machine(bob->room, part_id(bob, "ground")), "cannot move");
    take(bob, "car1");
    control(bob, CAIRN_CONTROL_PLAY, 0);
    ask_key(ann, "w", 1);
    ask_key(bob, "s", 1);
    assert_going(1, -1, 0);
    ask_key(peers, "s", 1);
    ask_key(bob, "s", 0);
    assert_going(1, 0, -1);
    ask_key(peers, "s", 0);
    take(ann, "car2");
    assert_going(0, 0, 1);
    take(ann, NULL);
    assert_going(1, 0, 1);
    assert_int_equal(player_of(ann, "Bob").machine, part_id(ann, "car1"));
    assert_never_diverged();

    control(ann, CAIRN_CONTROL_STOP, 0);
    assert_string_equal(text_of_world(ann), built);
    control(ann, CAIRN_CONTROL_PLAY, 0);
    expect_accepted(bob, ask_key(bob, "w", 1));
    control(ann, CAIRN_CONTROL_STOP_KEEPING_RESULT, 0);
    assert_null(strstr(text_of_world(ann), "driver"));
    assert_null(strstr(text_of_world(ann), "held_keys"));
}

TEST(scripts_and_rules_hear_their_driver_and_know_whose_key_it_was) {
    start(3);
    const char *script =
        "'scripts': [{'source': 'function on_key(k, down, player) state.by = (state.by or 0) * 10"
        " + player end function on_step() state.held = world.key_down([[e]]) end'}]";
    edit(ann, "Script",
         format("{'op': 'set', 'entity': 'car0', 'values': {%s, 'rule': {'when': {'type': 'key',"
                " 'key': 'e'}, 'do': [{'type': 'remove', 'part': 'box0'}]}}}",
                script));
    edit(ann, "Referee", format("{'op': 'add', 'entity': {'name': 'referee', %s}}", script));
    take(ann, "car0");
    take(bob, "car1");
    control(ann, CAIRN_CONTROL_PLAY, 0);
    expect_accepted(bob, ask_key(bob, "e", 1));
    pass_time(0.1);
    const char *text = text_of_world(peers), *referee = strstr(text, quoted("'entity': 'referee'"));
    const char *unheard = strstr(text, quoted("['held', false]"));
    assert_true(unheard && unheard < referee && strstr(referee, quoted("['by', 2, 'held', true]")));
    assert_true(part_id(peers, "box0"));
    expect_accepted(ann, ask_key(ann, "e", 1));
    pass_time(0.1);
    assert_false(part_id(peers, "box0"));
    assert_contains(text_of_world(peers), quoted("'by', 1,"));
    assert_contains(text_of_world(peers), quoted("'by', 21,"));
    take(bob, "car2"); /* which is nothing to the key that Ann holds */
    pass_time(0.1);
    assert_contains(text_of_world(peers), quoted("'by', 1,"));
    join_guest("Cy", NEAR);
    assert_never_diverged();
}

TEST(a_silent_player_lets_go_and_holds_nobody_up) {
    start(3);
    take(ann, "car0");
    control(ann, CAIRN_CONTROL_PLAY, 0);
    ask_key(ann, "w", 1);
    expect_accepted(
        ann, ask_command(ann, "{'op': 'add', 'constraint': {'name': '" CAIRN_GUEST_GRAB_PREFIX "1',"
                              " 'type': 'spring', 'a': 'box1', 'b': 'box0', 'stiffness': 10}}"));
    assert_going(1, 0, 0);
    ann->is_frozen = true;
    uint64_t step = step_of(bob);
    pass_time(2);
    assert_going(0, 0, 0);
    assert_in_range(step_of(bob) - step, 178, 182);
    assert_null(strstr(text_of_world(bob), CAIRN_GUEST_GRAB_PREFIX));
    assert_false(player_of(bob, "Ann").is_ready);
    ann->is_frozen = false;
    assert_never_diverged();
    assert_true(player_of(bob, "Ann").is_ready);
    assert_int_equal(status_of(ann).checkpoints, 1);
}

TEST(a_rewind_is_shared_and_replays_even_for_a_latecomer) {
    start(1);
    control(ann, CAIRN_CONTROL_PLAY, 0);
    pass_time(0.5);
    ask_key(bob, "w", 1);
    pass_time(0.5);
    control(ann, CAIRN_CONTROL_PAUSE, 0);
    uint64_t end = run_of(peers).now, hash = peers->view->physics->hash(peers->view->world);
    peer *late = join_guest("Cy", NEAR);
    control(bob, CAIRN_CONTROL_SEEK, 10);
    assert_never_diverged();
    assert_int_equal(step_of(late), 10);
    assert_int_equal(status_of(ann).checkpoints, 1);
    assert_int_equal(status_of(late).checkpoints, 2);

    control(late, CAIRN_CONTROL_STEP, (double)end - 10);
    assert_never_diverged();
    assert_int_equal(late->view->physics->hash(late->view->world), hash);
    control(late, CAIRN_CONTROL_STOP, 0);
    assert_never_diverged();
    assert_int_equal(step_of(late), 0);
    assert_int_equal(status_of(late).checkpoints, 2);
}

TEST(the_speed_is_shared) {
    start(1);
    control(ann, CAIRN_CONTROL_SPEED, 0.25);
    control(ann, CAIRN_CONTROL_PLAY, 0);
    pass_time(2);
    assert_in_range(step_of(bob), 28, 32);
    assert_true(status_of(join_guest("Cy", NEAR)).speed == 0.25);
    expect_refused(ann, network->control(ann->room, CAIRN_CONTROL_SPEED, NAN), "finite");
}

/* What a prediction rests on. */
TEST(a_key_applies_at_the_step_that_was_expected) {
    start_host(yard_text(1, 0));
    ann = join_guest("Ann", (line_quality){.delay = 0.075, .jitter = 0.01});
    control(ann, CAIRN_CONTROL_PLAY, 0);
    pass_time(2);
    assert_true(fabs(status_of(ann).round_trip - 0.15) < 0.02);
    uint64_t input_step = 0, step = step_of(ann);
    for (int press = 0; press < 20; press++) {
        cairn_pending pending;
        ask_key(ann, "w", press % 2 ? 0 : 1);
        poll_peer(ann);
        assert_int_equal(network->read_pending(ann->room, &pending, 1), 1);
        assert_int_equal(pending.command->key.player, 1);
        assert_in_range(pending.step - step_of(ann), 9, 19);
        uint64_t expected = pending.step;
        while (network->read_pending(ann->room, &pending, 1)) {
            assert_true(step_of(ann) <= expected);
            pass_time(0.001);
            assert_true(status_of(ann).input_step >= input_step && step_of(ann) - step <= 1);
            input_step = status_of(ann).input_step;
            step = step_of(ann);
        }
        assert_in_range(step_of(ann), expected, expected + 1);
    }
}

TEST(thirty_two_drivers_need_little_traffic) {
    enum { DRIVERS = 32 };
    start_host(yard_text(1, 0));
    while (peer_count <= DRIVERS)
        start_guest("Driver", NEAR);
    await_phase(&peers[DRIVERS], CAIRN_ROOM_LIVE);
    control(peers, CAIRN_CONTROL_PLAY, 0);
    cairn_room_status before = status_of(&peers[1]);
    double start_time = line_seconds(line);
    for (int tenth = 0; tenth < 20; tenth++) {
        for (int i = 1; i <= DRIVERS; i++) {
            network->set_presence(peers[i].room, (cairn_bytes){(int[16]){tenth}, sizeof(int[16])});
            if ((tenth + i) % 5 < 2)
                ask_key(&peers[i], "w", (tenth + i) % 5);
        }
        pass_time(0.1);
    }
    cairn_room_status after = status_of(&peers[1]);
    uint64_t bytes =
        after.bytes_sent + after.bytes_received - before.bytes_sent - before.bytes_received;
    assert_in_range((uint64_t)((double)bytes / (line_seconds(line) - start_time)), 3000, 10000);
    assert_int_equal(player_of(&peers[1], "Driver 32").presence.size, sizeof(int[16]));
    assert_never_diverged();
}

TEST(random_play_on_a_bad_line_ends_in_one_world) {
    start_host(yard_text(2, 6));
    for (int i = 0; i < 4; i++)
        join_guest("Player", FAR_AND_BAD);
    play_tally tally = play_at_random(1, 25);
    assert_never_diverged();
    assert_true(tally.accepted > 200 && tally.refused > 5);
}

TEST(a_key_rule_on_no_part_belongs_to_the_machine_that_it_drives) {
    start(3);
    edit(ann, "Rule",
         "{'op': 'add', 'entity': {'rule': {'when': {'type': 'key', 'key': 'e'}, 'do': ["
         "{'type': 'drive', 'constraint': 'axle0-1', 'value': 5},"
         "{'type': 'drive', 'constraint': 'axle0+1', 'value': 5}]}}}");
    take(ann, "car0");
    control(ann, CAIRN_CONTROL_PLAY, 0);
    ask_key(bob, "e", 1);
    assert_going(0, 0, 0);
    ask_key(ann, "e", 1);
    assert_going(1, 0, 0);
    assert_never_diverged();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CROWD_TEST(keys_drive_the_machine_that_a_player_has_taken),
        CROWD_TEST(scripts_and_rules_hear_their_driver_and_know_whose_key_it_was),
        CROWD_TEST(a_key_rule_on_no_part_belongs_to_the_machine_that_it_drives),
        CROWD_TEST(a_silent_player_lets_go_and_holds_nobody_up),
        CROWD_TEST(a_rewind_is_shared_and_replays_even_for_a_latecomer),
        CROWD_TEST(the_speed_is_shared),
        CROWD_TEST(a_key_applies_at_the_step_that_was_expected),
        CROWD_TEST(thirty_two_drivers_need_little_traffic),
        CROWD_TEST(random_play_on_a_bad_line_ends_in_one_world),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
