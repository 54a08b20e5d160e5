/* Editing together: ids, names, gestures, undo and roles. */
#include "crowd.h"
#include "quotas.h"

#include <inttypes.h>

#define MOVE(name, x) "{'op': 'set', 'part': '" name "', 'values': {'position': [" #x ", 5, 0]}}"

static peer *ann, *bob;

static void start(void) {
    start_host(yard_text(1, 2));
    ann = join_guest("Ann", NEAR);
    bob = join_guest("Bob", FAR_AND_BAD);
}

static double x_of(const char *name) {
    return part_of(peers, name).position[0];
}

/* A crate on a rope, with an entity that names both. */
static const char *add_crate(int x) {
    return format("{'op': 'group', 'commands': ["
                  "{'op': 'add', 'part': {'id': %" PRIu64
                  ", 'name': 'Crate', 'shape': 'box', 'position': [%d, 5, 0]}},"
                  "{'op': 'add', 'constraint': {'id': %" PRIu64
                  ", 'name': 'rope', 'type': 'rope', 'a': 'car0',"
                  " 'b': %" PRIu64 "}},"
                  "{'op': 'add', 'entity': {'id': %" PRIu64 ", 'name': 'Crate', 'part': 'Crate',"
                  " 'bindings': [{'key': 'e', 'constraint': 'rope', 'property': 'winch'}]}}]}",
                  CAIRN_PROVISIONAL_OBJECT, x, CAIRN_PROVISIONAL_OBJECT + 1,
                  CAIRN_PROVISIONAL_OBJECT, CAIRN_PROVISIONAL_ENTITY);
}

TEST(additions_that_were_planned_at_once_do_not_collide) {
    start();
    cairn_ticket anns = ask_edit(ann, "Add", 0, add_crate(3)),
                 bobs = ask_edit(bob, "Add", 0, add_crate(7));
    cairn_ticket later =
        ask_edit(bob, "Weigh", 0,
                 format("{'op': 'set', 'part': %" PRIu64 ", 'values': {'mass': 77}}",
                        CAIRN_PROVISIONAL_OBJECT));
    expect_accepted(bob, later);
    assert_never_diverged();
    assert_int_equal(await_outcome(ann, anns).first_removed, part_id(peers, "Crate"));
    assert_int_equal(await_outcome(bob, bobs).first_removed, part_id(peers, "Crate 2"));
    assert_true(x_of("Crate") == 3 && x_of("Crate 2") == 7 && part_of(peers, "Crate 2").mass == 77);
    assert_true(part_id(peers, "Crate 2") < 100);
    const char *text = text_of_world(peers);
    assert_contains(text, quoted("'name': 'Crate 2', 'part': 'Crate 2'"));
    assert_contains(text, quoted("'constraint': 'rope 2'"));
    assert_contains(text, quoted("'name': 'rope 2', 'type': 'rope'"));
}

TEST(a_name_that_no_editor_planned_is_refused_if_it_is_taken) {
    start();
    expect_refused(
        ann, ask_edit(ann, "Add", 0, "{'op': 'add', 'part': {'name': 'box0', 'shape': 'box'}}"),
        "already");
    edit(ann, "Add", "{'op': 'add', 'part': {'id': 500, 'name': 'real', 'shape': 'box'}}");
    assert_int_equal(part_id(ann, "real"), 500);
    assert_never_diverged();
}

TEST(a_drag_is_one_edit_and_sends_few) {
    start();
    const char *before = text_of_world(peers);
    cairn_ticket first = ask_edit(ann, "Move", 9, MOVE("box0", 0)), last = 0;
    assert_null(network->gesture_inverse(ann->room, 9));
    for (int frame = 1; frame <= 120; frame++) {
        last = ask_edit(
            ann, "Move", 9,
            format("{'op': 'set', 'part': 'box0', 'values': {'position': [%d, 5, 0]}}", frame));
        pass_time(0.007);
    }
    expect_accepted(ann, last);
    assert_int_equal(await_outcome(ann, first).kind, CAIRN_NEWS_SUPERSEDED);
    assert_true(x_of("box0") == 120);
    assert_in_range(run_of(ann).revision, 20, 70);
    assert_non_null(network->gesture_inverse(ann->room, 9));

    expect_accepted(ann, network->undo(ann->room));
    assert_string_equal(text_of_world(ann), before);
    assert_string_equal(status_of(ann).undo_label, "");
    assert_string_equal(status_of(ann).redo_label, "Move");

    expect_accepted(bob, ask_edit(bob, "Add", 4, add_crate(1)));
    cairn_id id = part_id(bob, "Crate");
    expect_accepted(bob, ask_edit(bob, "Add", 4, add_crate(2)));
    assert_int_equal(part_id(bob, "Crate"), id);
    expect_accepted(bob, network->cancel_gesture(bob->room, 4));
    assert_string_equal(text_of_world(bob), before);
    assert_never_diverged();
}

TEST(each_undoes_their_own_edits) {
    start();
    edit(ann, "Move one", MOVE("box0", 1));
    edit(bob, "Move two", MOVE("box1", 2));
    edit(bob, "Weigh", "{'op': 'set', 'part': 'box0', 'values': {'mass': 9}}");
    assert_string_equal(status_of(ann).undo_label, "Move one");
    expect_accepted(ann, network->undo(ann->room));
    assert_true(x_of("box0") == 0 && x_of("box1") == 2 && part_of(peers, "box0").mass == 9);
    expect_accepted(ann, network->undo(ann->room));
    assert_true(x_of("box1") == 2);
    expect_accepted(ann, network->redo(ann->room));
    assert_true(x_of("box0") == 1);
    assert_never_diverged();
}

TEST(an_edit_in_the_way_is_named_and_can_be_passed_over) {
    start();
    edit(ann, "Move two", MOVE("box1", 4));
    edit(ann, "Move one", MOVE("box0", 1));
    edit(bob, "Nudge", MOVE("box0", 2));
    expect_refused(ann, network->undo(ann->room),
                   "Bob has since changed or used the same thing, in \"Nudge\"");
    assert_true(x_of("box0") == 2);
    expect_accepted(ann, network->undo(ann->room));
    assert_true(x_of("box0") == 2 && x_of("box1") != 4);

    edit(ann, "Add", add_crate(3));
    edit(bob, "Tie", "{'op': 'add', 'constraint': {'type': 'rod', 'a': 'box1', 'b': 'Crate'}}");
    expect_refused(ann, network->undo(ann->room), "Bob");
    expect_accepted(bob, network->undo(bob->room));
    expect_accepted(ann, network->undo(ann->room));
    assert_false(part_id(peers, "Crate"));
    assert_never_diverged();
}

TEST(a_redo_finds_its_ids_still_free) {
    start();
    edit(ann, "Add", add_crate(3));
    cairn_id id = part_id(ann, "Crate");
    expect_accepted(ann, network->undo(ann->room));
    edit(bob, "Add",
         format("{'op': 'add', 'part': {'id': %" PRIu64 ", 'shape': 'box'}}",
                CAIRN_PROVISIONAL_OBJECT));
    expect_accepted(ann, network->redo(ann->room));
    assert_int_equal(part_id(ann, "Crate"), id);
    assert_never_diverged();
}

TEST(a_run_has_a_history_of_its_own) {
    start();
    edit(ann, "Before", MOVE("box0", 1));
    control(ann, CAIRN_CONTROL_PLAY, 0);
    assert_string_equal(status_of(ann).undo_label, "");
    edit(ann, "During", MOVE("box1", 9));
    control(bob, CAIRN_CONTROL_STOP, 0);
    pass_time(0.2);
    assert_string_equal(status_of(ann).undo_label, "Before");
    assert_true(x_of("box0") == 1 && x_of("box1") != 9);
    assert_never_diverged();
}

TEST(the_host_enforces_roles) {
    start();
    uint32_t number = status_of(ann).player;
    control(peers, CAIRN_CONTROL_PLAY, 0);
    network->set_role(peers->room, number, CAIRN_ROLE_DRIVE);
    expect_refused(ann, ask_edit(ann, "Move", 0, MOVE("box0", 1)), "drive, but not build");
    expect_refused(ann, ask_command(ann, MOVE("box0", 1)), "drive, but not build");
    expect_refused(
        ann,
        ask_command(ann, "{'op': 'group', 'commands': [{'op': 'key', 'key': 'w', 'down': true},"
                         " {'op': 'remove', 'part': 'box0'}]}"),
        "not build");
    expect_refused(ann, network->control(ann->room, CAIRN_CONTROL_STOP, 0), "not build");
    expect_refused(ann, network->undo(ann->room), "not build");
    expect_accepted(ann, ask_command(ann, "{'op': 'group', 'commands': [{'op': 'key', 'key': 'w', "
                                          "'down': true, 'player': 40}]}"));
    assert_contains(text_of_world(peers), quoted(format("{'key': 'w', 'player': %u}", number)));

    network->set_role(peers->room, number, CAIRN_ROLE_WATCH);
    network->set_role(ann->room, number, CAIRN_ROLE_BUILD);
    expect_refused(ann, ask_key(ann, "s", 1), "only watch");
    expect_refused(ann, network->take_machine(ann->room, part_id(ann, "car0")), "only watch");
    expect_accepted(ann, network->chat(ann->room, "fine"));
    assert_int_equal(status_of(ann).role, CAIRN_ROLE_WATCH);
    assert_null(strstr(text_of_world(peers), "held_keys"));

    network->set_role(peers->room, 0, CAIRN_ROLE_DRIVE);
    assert_int_equal(status_of(join_guest("Cy", NEAR)).role, CAIRN_ROLE_DRIVE);
    assert_never_diverged();
}

TEST(names_chat_and_presence_reach_everybody_as_text) {
    start();
    peer *twin = join_guest("Ann", NEAR);
    join_guest(" \x1b[2J%s\n\xff\xe2\x80\xae", NEAR);
    expect_accepted(twin, network->chat(twin->room, "%n \"hi\"\r\n\x07there"));
    network->set_presence(twin->room, BYTES("view\0and selection"));
    network->set_presence(peers->room, BYTES("the host's"));
    pass_time(3);
    assert_non_null(player_of(bob, "[2J%s").name);
    assert_string_equal(find_news(bob, CAIRN_NEWS_CHAT)->name, "Ann 2");
    assert_string_equal(find_news(bob, CAIRN_NEWS_CHAT)->text.message, "%n \"hi\"   there");
    assert_true(same_bytes(player_of(bob, "Ann 2").presence, BYTES("view\0and selection")));
    assert_true(same_bytes(player_of(bob, "Host").presence, BYTES("the host's")));

    cairn_ticket last = 0;
    for (int i = 0; i < 20; i++)
        last = network->chat(ann->room, "again");
    expect_refused(ann, last, "limit");
    close_room(twin);
    pass_time(1);
    assert_string_equal(find_news(ann, CAIRN_NEWS_LEFT)->name, "Ann 2");
    assert_null(player_of(ann, "Ann 2").name);
}

TEST(a_burst_of_requests_is_paced_and_one_too_large_is_refused) {
    start_host(yard_text(1, 2));
    ann = join_guest("Ann", (line_quality){0});
    cairn_ticket last = 0;
    for (int i = 0; i < 1500; i++)
        last = network->cancel_gesture(ann->room, 1);
    expect_accepted(ann, last);
    network->set_role(peers->room, 1, CAIRN_ROLE_DRIVE);
    pass_time(0.2);
    expect_refused(ann,
                   ask_command(ann, format("{'op': 'set', 'app': 'notes', 'value': '%5000s'}", "")),
                   "limit of 4096");
    assert_never_diverged();
}

TEST(an_edit_of_a_refused_addition_does_not_reach_another_players_part) {
    start();
    expect_refused(ann,
                   ask_edit(ann, "Add", 0,
                            format("{'op': 'add', 'part': {'id': %" PRIu64 ", 'shape': 'absent'}}",
                                   CAIRN_PROVISIONAL_OBJECT)),
                   "absent");
    edit(peers, "Add", "{'op': 'add', 'part': {'name': 'hosts', 'shape': 'box'}}");
    await_outcome(
        ann, ask_edit(ann, "Delete", 0,
                      format("{'op': 'remove', 'part': %" PRIu64 "}", CAIRN_PROVISIONAL_OBJECT)));
    assert_true(part_id(peers, "hosts"));
}

TEST(what_was_meant_for_one_world_does_nothing_to_the_next) {
    start();
    expect_accepted(ann, network->take_machine(ann->room, part_id(ann, "car0")));
    control(peers, CAIRN_CONTROL_PLAY, 0);
    cairn_ticket late = ask_edit(ann, "Delete", 0, "{'op': 'remove', 'part': 'box0'}");
    cairn_simulation_source source = {.size = sizeof source, .bytes = text_bytes(yard_text(2, 1))};
    assert_done(recorders->load(peers->recorder, &source, &error));
    expect_refused(ann, late, "another world");
    assert_int_equal(run_of(peers).state, CAIRN_RUN_STOPPED);
    assert_false(player_of(ann, "Ann").machine);
    edit(ann, "Move", MOVE("box0", 1));
    assert_never_diverged();
}

TEST(a_hosts_edit_may_be_larger_than_a_guests) {
    start_host(yard_text(0, 1));
    ann = join_guest("Ann", NEAR);
    byte_buffer ballast = {0};
    memset(buffer_extend(&ballast, LARGEST_COMMAND), 0xff, LARGEST_COMMAND);
    const cairn_command large = {CAIRN_OP_SET, CAIRN_SUBJECT_SECTION, .name = "ballast",
                                 .content = keep(&ballast)};
    expect_refused(ann, network->edit(ann->room, "Import", 0, &large), "limit of 16777216");
    expect_accepted(peers, network->edit(peers->room, "Import", 0, &large));
    edit(ann, "Move", MOVE("box0", 1));
    pass_time(1.5);
    assert_true(part_of(ann, "box0").position[0] == 1);
    assert_int_equal(status_of(ann).checkpoints, 2);
    assert_int_equal(status_of(ann).repairs, 0);
}

TEST(a_key_in_a_group_has_no_longer_a_name_than_any_other) {
    start();
    control(peers, CAIRN_CONTROL_PLAY, 0);
    expect_refused(ann,
                   ask_command(ann, format("{'op': 'group', 'commands': [{'op': 'key', 'key': "
                                           "'%064d', 'down': true}]}",
                                           0)),
                   "limit of 63");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CROWD_TEST(additions_that_were_planned_at_once_do_not_collide),
        CROWD_TEST(a_name_that_no_editor_planned_is_refused_if_it_is_taken),
        CROWD_TEST(a_drag_is_one_edit_and_sends_few),
        CROWD_TEST(each_undoes_their_own_edits),
        CROWD_TEST(an_edit_in_the_way_is_named_and_can_be_passed_over),
        CROWD_TEST(a_redo_finds_its_ids_still_free),
        CROWD_TEST(a_run_has_a_history_of_its_own),
        CROWD_TEST(the_host_enforces_roles),
        CROWD_TEST(names_chat_and_presence_reach_everybody_as_text),
        CROWD_TEST(a_burst_of_requests_is_paced_and_one_too_large_is_refused),
        CROWD_TEST(an_edit_of_a_refused_addition_does_not_reach_another_players_part),
        CROWD_TEST(what_was_meant_for_one_world_does_nothing_to_the_next),
        CROWD_TEST(a_hosts_edit_may_be_larger_than_a_guests),
        CROWD_TEST(a_key_in_a_group_has_no_longer_a_name_than_any_other),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
