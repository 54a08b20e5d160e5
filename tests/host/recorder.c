/* Undo, the timeline and the character, as a program with no editor uses them. */
#include "fixture.h"

#include <cairn/character.h>
#include <cairn/history.h>
#include <cairn/timeline.h>
#include <math.h>

static const cairn_recorders *recorders;
static const cairn_history *history;
static const cairn_timeline *timeline;

static const cairn_command remove_victim = {CAIRN_OP_REMOVE, CAIRN_SUBJECT_PART, .name = VICTIM};

static cairn_recorder *record_heap(void) {
    recorders = host->find_interface(host, CAIRN_RECORDER);
    history = host->find_interface(host, CAIRN_HISTORY);
    timeline = host->find_interface(host, CAIRN_TIMELINE);
    open_text(heap_text());
    return recorders->open(simulation, 0);
}

static cairn_recorder_status status_of(const cairn_recorder *recorder) {
    cairn_recorder_status status = {.size = sizeof status};
    recorders->status(recorder, &status);
    return status;
}

static uint64_t hash_after(cairn_recorder *recorder, int steps) {
    while (steps--)
        assert_done(timeline->step(recorder, &error));
    return hash();
}

static void an_edit_is_undone_by_its_inverse(void **state) {
    cairn_recorder *recorder = record_heap();
    const char *original = save_text();
    uint64_t version = status_of(recorder).built_version;
    (void)state;
    assert_done(history->edit(recorder, "Delete", 0, &remove_victim, &error));
    assert_refused(history->edit(recorder, "Again", 0, &remove_victim, &error), VICTIM);
    assert_string_equal(history->peek(recorder, true).label, "Delete");
    assert_null(history->peek(recorder, false).label);
    assert_int_not_equal(status_of(recorder).built_version, version);

    assert_done(history->undo(recorder, &error));
    assert_string_equal(save_text(), original);
    assert_int_equal(status_of(recorder).built_version, version);
    assert_done(history->redo(recorder, &error));
    assert_false(has_part(VICTIM));
    recorders->close(recorder);
}

static void a_run_replays_its_commands_and_returns_to_the_world_as_built(void **state) {
    cairn_recorder *recorder = record_heap();
    uint64_t built = hash(), early = hash_after(recorder, 10);
    (void)state;
    hash_after(recorder, 10);
    assert_done(recorders->apply(recorder, &remove_victim, &error));
    uint64_t late = hash_after(recorder, 20);

    assert_done(timeline->seek(recorder, 10, &error));
    assert_int_equal(hash(), early);
    assert_true(has_part(VICTIM) && !status_of(recorder).is_live);
    assert_int_equal(hash_after(recorder, 30), late);
    assert_true(!has_part(VICTIM) && status_of(recorder).is_live);

    assert_done(timeline->stop(recorder, false, &error));
    assert_int_equal(status_of(recorder).state, CAIRN_RUN_STOPPED);
    assert_int_equal(hash(), built);
    recorders->close(recorder);
}

static bool add_impulse(void *total, const cairn_command *command) {
    assert_int_equal(command->op, CAIRN_OP_IMPULSE);
    *(double *)total += command->load.linear[0];
    return true;
}

static void a_character_lands_stops_at_a_crate_and_pushes_it(void **state) {
    const cairn_characters *characters = host->find_interface(host, CAIRN_CHARACTER);
    cairn_character character = {.feet = {0, 0.5, 0}};
    cairn_character_input input = {sizeof input, {3, 0, 0}, .seconds = 1.0 / 60};
    double impulse = 0;
    (void)state;
    open_text(
        "{\"cairn\": 1, \"parts\": [{\"layer\": \"terrain\", \"shape\": {\"type\": \"plane\"}},"
        "{\"position\": [4, 1, 0], \"shape\": {\"type\": \"box\", \"size\": [2, 2, 2]}}]}");
    for (int frame = 0; frame < 120; frame++)
        characters->move(simulations->view(simulation), &character, &input,
                         &(cairn_command_sink){&impulse, add_impulse});
    assert_true(character.grounded && fabs(character.feet[1]) < 0.02);
    assert_true(fabs(character.feet[0] - 2.7) < 0.02); /* the crate's face, less the radius */
    assert_true(impulse > 0);
}

/* At this rate a checkpoint is due every 200 steps, whatever the clock says. */
enum { SLOW_RATE = 10, SEGMENT = 20 * SLOW_RATE, LAST = SEGMENT + 30 };

/* Records a run that is kicked just before its checkpoints, so that it has contacts to lose. */
static cairn_recorder *record_on(const char *library, uint64_t hashes[LAST + 1]) {
    static const cairn_command kick = {CAIRN_OP_IMPULSE, CAIRN_SUBJECT_PART, .name = VICTIM,
                                       .load.linear = {2000, 1000, 0}};
    cairn_recorder *recorder = record_heap();
    apply(format("{\"op\": \"set\", \"settings\": {\"rate\": %d, \"sleep\": false}}", SLOW_RATE));
    assert_int_equal(swap_to(library), CAIRN_SWAP_DONE);
    step(20);
    for (int moment = 1; moment <= LAST; moment++) {
        assert_done(timeline->step(recorder, &error));
        if (moment % SEGMENT == SEGMENT - 3 || moment == SEGMENT)
            assert_done(recorders->apply(recorder, &kick, &error));
        hashes[moment] = hash();
    }
    return recorder;
}

static void a_plugin_that_declares_inexact_resumption_is_replayed_exactly(void **state) {
    uint64_t hashes[LAST + 1];
    cairn_recorder *recorder = record_on(FAULTY(declares_inexact), hashes);
    (void)state;
    static const int moments[] = {SEGMENT + 10, 5, SEGMENT + 1, SEGMENT - 2};
    for (size_t i = 0; i < sizeof moments / sizeof *moments; i++) {
        assert_done(timeline->seek(recorder, moments[i], &error));
        assert_int_equal(hash(), hashes[moments[i]]);
    }
    assert_int_equal(hash_after(recorder, LAST - (SEGMENT - 2)), hashes[LAST]);
    assert_int_equal(status_of(recorder).halt.count, 0);

    assert_done(timeline->export_run(recorder, "run", &error));
    assert_contains(whole_log(), format("--steps %d", LAST - SEGMENT));
    recorders->close(recorder);
    assert_int_equal(swap_to(FAULTY(declares_inexact)), CAIRN_SWAP_DONE);
    assert_contains(error.message, "\"Faulty physics\" does not resume exactly");
}

static void one_that_does_not_declare_it_is_found_out(void **state) {
    uint64_t hashes[LAST + 1];
    cairn_recorder *recorder = record_on(FAULTY(forgets_contacts), hashes);
    (void)state;
    assert_done(timeline->seek(recorder, 5, &error));
    assert_int_not_equal(hash(), hashes[5]);
    assert_int_equal(status_of(recorder).halt.reason, CAIRN_HALT_INEXACT);
    recorders->close(recorder);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        HOST_TEST(an_edit_is_undone_by_its_inverse),
        HOST_TEST(a_run_replays_its_commands_and_returns_to_the_world_as_built),
        HOST_TEST(a_plugin_that_declares_inexact_resumption_is_replayed_exactly),
        HOST_TEST(one_that_does_not_declare_it_is_found_out),
        HOST_TEST(a_character_lands_stops_at_a_crate_and_pushes_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
