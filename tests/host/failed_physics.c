/* Physics that goes wrong, whether it says so or not, and steps that cannot be taken. */
#include "fixture.h"

#define KICK "{\"op\": \"set\", \"part\": \"box0\", \"values\": {\"velocity\": [0, 3, 0]}}"
#define ADD_COUNTER                                                                           \
    "{\"op\": \"add\", \"entity\": {\"scripts\": [{\"source\": \"function on_step() state.n " \
    "= (state.n or 0) + 1 world.part('box1'):apply_impulse(0, 1, 0) end\"}]}}"

static const cairn_simulation_view *open_on(const char *library) {
    restart_host((host_options){.threads = 2, .physics = library});
    open_text(heap_text());
    return simulations->view(simulation);
}

static void run_to_the_last_good_step(void) {
    step(LATE_STEP / 2);
    apply(KICK);
    step(LATE_STEP / 2);
    apply(ADD_BALL("just in time"));
}

static void run_past_the_failure(void) {
    step(7);
    apply(ADD_BALL("too late"));
    step(8);
}

static void expect_failure(const char *library, const char *cause) {
    const cairn_simulation_view *view = open_on(library);
    run_to_the_last_good_step();
    assert_null(simulations->find_failure(simulation));
    cairn_bytes good = checkpoint();
    run_past_the_failure();

    const cairn_simulation_failure *failure = simulations->find_failure(simulation);
    assert_non_null(failure);
    assert_int_equal(failure->step, LATE_STEP + 1);
    assert_int_equal(failure->part, view->physics->find(view->world, CAIRN_PART, VICTIM));
    assert_contains(failure->message.message, "step 41: part \"" VICTIM "\"");
    assert_contains(failure->message.message, cause);
    assert_int_equal(view->failures, 1);

    assert_done(simulations->return_to_good(simulation, &error));
    assert_null(view->failure);
    assert_true(same_bytes(checkpoint(), good));
}

TEST(a_failure_that_is_reported_can_be_gone_back_from) {
    expect_failure(FAULTY(reports_a_runaway), "runaway");
}

TEST(a_nan_that_is_not_reported_is_traced_to_its_step) {
    expect_failure(FAULTY(goes_nan), "not finite");
    assert_contains(whole_log(), "failed at step 41: part \"" VICTIM "\"");
}

TEST(stepping_alone_finds_a_nan) {
    enum { FAR_TOO_LONG = 100000 };
    const cairn_simulation_view *view = open_on(FAULTY(goes_nan));
    for (int i = 0; i < FAR_TOO_LONG && !view->failure; i++)
        step(1);
    assert_non_null(view->failure);
    assert_int_equal(view->failure->step, LATE_STEP + 1);
}

TEST(a_bad_library_never_blocks_a_good_one) {
    open_on(NULL);
    run_to_the_last_good_step();
    run_past_the_failure();
    cairn_bytes expected = checkpoint();
    const char *bad[] = {FAULTY(goes_nan), FAULTY(reports_a_runaway), FAULTY(saves_garbage)};
    for (size_t i = 0; i < sizeof bad / sizeof *bad; i++) {
        const cairn_simulation_view *view = open_on(bad[i]);
        run_to_the_last_good_step();
        run_past_the_failure();
        assert_int_equal(swap_to(FAULTY(crashes_on_step)), CAIRN_SWAP_REFUSED);
        assert_int_equal(swap_to(PHYSICS_LIBRARY), CAIRN_SWAP_DONE);
        assert_contains(error.message, "last good");
        assert_string_equal(view->library_path, PHYSICS_LIBRARY);
        assert_null(view->failure);
        assert_int_equal(view->swaps, 1);
        assert_true(same_bytes(checkpoint(), expected));
    }
}

TEST(a_step_that_cannot_be_taken_leaves_the_world_as_it_was) {
    const char *libraries[] = {FAULTY(refuses_a_step), FAULTY(dies_in_a_step)};
    for (size_t i = 0; i < 4; i++) {
        const cairn_simulation_view *view = open_on(libraries[i % 2]);
        if (i >= 2)
            apply(ADD_COUNTER);
        run_to_the_last_good_step();
        cairn_bytes before = checkpoint();
        assert_refused(simulations->step(simulation, &error), i % 2 ? "out of memory" : "limit");
        assert_false(view->is_lost);
        assert_true(same_bytes(checkpoint(), before));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        HOST_TEST(a_failure_that_is_reported_can_be_gone_back_from),
        HOST_TEST(a_nan_that_is_not_reported_is_traced_to_its_step),
        HOST_TEST(stepping_alone_finds_a_nan),
        HOST_TEST(a_bad_library_never_blocks_a_good_one),
        HOST_TEST(a_step_that_cannot_be_taken_leaves_the_world_as_it_was),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
