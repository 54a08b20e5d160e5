/* The physics tells of its own failure, and of nothing else. */
#include "dynamics/state.h"
#include "test_mechanics.h"

#include <cairn/physics_registry.h>
#include <string.h>

enum { LOOK_PERIOD = 32 }; /* steps within which every joint has been looked at */

/* The last step failed, and the event, the status and the log agree on it. */
static void assert_failed(test_world *world, cairn_failure cause, const char *part) {
    cairn_world_status status = test_status(world);
    const cairn_event *event = test_event(world, CAIRN_EVENT_FAILURE);
    assert_non_null(event);
    assert_int_equal(status.failure, cause);
    assert_int_equal(status.failed_step, status.step);
    assert_int_equal(status.failed_part, test_id(world, CAIRN_PART, part));
    assert_int_equal(event->a, status.failed_part);
    assert_int_equal(event->b, status.failed_constraint);
    byte_buffer line = {0};
    test_append(&line, "step %d: the physics failed: part '%s'", (int)status.step, part);
    assert_contains(world->host.log, buffer_text(&line));
    buffer_release(&line);
}

static void assert_opens_in_both_forms(test_world *world) {
    test_close(test_reopen(world, (test_options){0}));
    const char *text = test_text(world);
    test_close(test_open_bytes((test_options){0}, (cairn_bytes){text, strlen(text)}));
}

static void assert_sound_for(test_world *world, double seconds) {
    test_run(world, seconds);
    assert_string_equal(world->host.log, "");
    assert_int_equal(test_status(world).failed_steps, 0);
    test_close(world);
}

/* For standing in for a solver that has gone wrong. */
static body *body_of(test_world *world, const char *part) {
    const dynamics *dynamics = world->world->dynamics;
    cairn_id id = test_id(world, CAIRN_PART, part);
    FOR_EACH (body, dynamics->bodies) {
        if (body->id == id)
            return body;
    }
    return NULL;
}

static void a_body_that_is_not_finite_is_named_and_stopped(void **state) {
    (void)state;
    for (int spoiled = 0; spoiled < 3; spoiled++) {
        test_case("member %d", spoiled);
        test_world *world = test_begin_on_ground(NULL);
        test_add_part(world, "sound", CUBE(1) AT(5, 9, 0));
        test_add_part(world, "box", CUBE(1) AT(0, 9, 0));
        test_step(world, 5);
        body *box = body_of(world, "box");
        if (spoiled == 0)
            box->position.x = NAN;
        else
            *(spoiled == 1 ? &box->velocity.y : &box->spin.z) = NAN;
        test_step(world, 1);
        assert_failed(world, CAIRN_FAILURE_NOT_FINITE, "box");
        assert_vector_near(test_position(world, "box"), 0, 9, 0, 0.5);
        assert_opens_in_both_forms(world);
        test_step(world, 5);
        assert_int_equal(test_status(world).failed_steps, 1);
        test_close(world);
    }
}

static void a_failed_body_beyond_the_edge_keeps_its_cache(void **state) {
    (void)state;
    test_world *world = test_begin(NULL);
    test_add_part(world, "ramp", "'shape': {'type': 'wedge', 'size': [1, 1, 1]}" AT(0, -1e12, 0));
    test_step(world, 1);
    body_of(world, "ramp")->position.y = -1e12 - 0.125; /* as it was before it first moved */
    test_world *reopened = test_reopen(world, (test_options){0});
    assert_string_equal(reopened->host.log, "");
    test_close(reopened);
    test_close(world);
}

/* Their arithmetic overflows in mid-step, and none of that may be left where a save would find it.
 */
static void absurd_spins_leave_a_cache_that_fits(void **state) {
    (void)state;
    FOR_VALUES (distance, 1e3, 1e6, 1e9, 1e12) {
        FOR_VALUES (spin, 1e5, 1e7, 1e9) {
            test_case("%g rad/s at %g m", spin, distance);
            test_world *world = test_begin(NULL);
            test_add_part(world, NULL,
                          "'shape': {'type': 'plane'}, 'motion': 'kinematic'" SPINNING(%g, %g, %g), spin, -spin, spin);
            test_add_part(world, NULL, SPHERE(2) AT(0, 0, %g) ", 'restitution': 0.9", distance);
            test_add_part(world, NULL,
                          BOX(1, 1e6, 0.5) AT(%g, 1, 0) ", 'restitution': 0.5", distance);
            for (int step = 0; step < 3; step++) {
                test_step(world, 1);
                test_world *reopened = test_reopen(world, (test_options){0});
                assert_string_equal(reopened->host.log, "");
                test_close(reopened);
            }
            test_close(world);
        }
    }
}

static cairn_wrench no_number(void *context, double time, const cairn_part_state *part,
                              const double *parameters, size_t count) {
    (void)context, (void)part, (void)parameters, (void)count;
    return (cairn_wrench){.force = {time > 0.1 ? NAN : 0}};
}

static void a_force_that_is_not_finite_is_logged_once(void **state) {
    (void)state;
    const cairn_physics_registry *registry = test_interface(CAIRN_PHYSICS_REGISTRY);
    test_world *world = test_begin(NULL);
    assert_true(registry->add_force(world->world, "bad", no_number, NULL, &world->error));
    test_add_part(world, "box", CUBE(1));
    test_add_force(world, NULL, "'type': 'custom', 'part': 'box', 'function': 'bad'");
    test_step(world, 8);
    assert_failed(world, CAIRN_FAILURE_NOT_FINITE, "box");
    test_step(world, 20);
    assert_int_equal(test_status(world).failed_steps, 21);
    assert_string_equal(strchr(world->host.log, '\n'), "\n");
    test_close(world);
}

static void a_body_that_reaches_the_greatest_speed_has_run_away(void **state) {
    (void)state;
    test_world *world = test_begin(WEIGHTLESS);
    test_add_part(world, "rocket", CUBE(1) ", 'mass': 1");
    test_add_force(world, NULL, "'type': 'thrust', 'part': 'rocket', 'force': [2.5e10, 0, 0]");
    test_step(world, 2);
    assert_int_equal(test_status(world).failed_steps, 0);
    test_step(world, 1);
    assert_failed(world, CAIRN_FAILURE_RUNAWAY, "rocket");
    assert_opens_in_both_forms(world);
    test_close(world);
}

static void energy_from_nowhere_is_a_runaway(void **state) {
    (void)state;
    test_world *world = test_begin(WEIGHTLESS ", " SLEEPLESS);
    test_add_part(world, "box", CUBE(1) MOVING(2, 0, 0));
    test_add_part(world, "far fan", CUBE(1) AT(0, 50, 0));
    test_join(world, NULL, "hinge", NULL, "far fan", "'motor': {'speed': 1}");
    test_step(world, 5);
    body_of(world, "box")->velocity.x = 500;
    test_step(world, 1);
    assert_failed(world, CAIRN_FAILURE_RUNAWAY, "box");
    test_close(world);
}

static void a_joint_that_cannot_close_is_named(void **state) {
    (void)state;
    static const char *const types[] = {"ball", "hinge", "slider", "suspension", "rod", "rope"};
    for (size_t i = 0; i < COUNT(types); i++) {
        test_case("%s", types[i]);
        test_world *world = test_begin(WEIGHTLESS ", " SLEEPLESS);
        test_add_part(world, "tug",
                      CUBE(0.2) AT(1, 0, 0) MOVING(3, 0, 0) ", 'motion': 'kinematic'");
        test_add_part(world, "post", CUBE(0.2) AT(-1, 0, 0) TERRAIN);
        test_add_part(world, "link", CUBE(0.2));
        /* A free slider would let the link escape along it. */
        const char *stops = strcmp(types[i], "slider") ? "'collide': false" : "'limits': [0, 0]";
        test_join(world, "near", types[i], "post", "link", "%s", stops);
        test_join(world, "far", types[i], "link", "tug", "%s", stops);
        for (int step = 0; step < 3 * LOOK_PERIOD && !test_status(world).failed_steps; step++)
            test_step(world, 1);
        assert_failed(world, CAIRN_FAILURE_OPEN_JOINT, "link");
        assert_in_range(test_status(world).failed_constraint,
                        test_id(world, CAIRN_CONSTRAINT, "near"),
                        test_id(world, CAIRN_CONSTRAINT, "far"));
        assert_contains(world->host.log, "from closed");
        assert_opens_in_both_forms(world);
        test_close(world);
    }
}

static void a_joint_that_someone_opened_may_take_its_time(void **state) {
    (void)state;
    test_world *world = test_begin(NULL);
    test_add_part(world, "bob", SPHERE(0.1) AT(0, -8, 0));
    test_join(world, "line", "rod", NULL, "bob", "'at_a': [0, 0, 0], 'length': 1");
    test_add_part(world, "door", CUBE(0.2) AT(9, 0, 0));
    test_join(world, NULL, "hinge", NULL, "door", NULL);
    test_run(world, 1);
    test_set(world, CAIRN_PART, "door", "'position': [15, 0, 0]");
    assert_sound_for(world, 4);
}

static void fast_worlds_that_are_right_raise_no_alarm(void **state) {
    (void)state;
    test_world *world = test_begin_on_ground(NULL);
    test_add_part(world, "bullet", SPHERE(0.01) AT(0, 1, 0) MOVING(3000, 0, 0));
    test_add_part(world, "target", CUBE(0.1) AT(300, 0.95, 0) ", 'mass': 0.001");
    test_add_part(world, "flywheel", CYLINDER(0.5, 0.1) AT(0, 5, 9) SPINNING(0, 100, 0));
    test_add_part(world, "top", CYLINDER(0.5, 0.1) AT(0, 50, 20) SPINNING(0, 3000, 0));
    test_join(world, NULL, "hinge", NULL, "flywheel", NULL);
    assert_sound_for(world, 1);

    world = test_begin(WEIGHTLESS);
    test_add_part(world, "at the limit", CUBE(1) MOVING(1e9, 0, 0));
    assert_sound_for(world, 0.2);

    world = test_begin("'gravity': [0, -1e6, 0]");
    test_add_part(world, "falling", CUBE(1));
    assert_sound_for(world, 0.2);

    world = test_begin(WEIGHTLESS);
    test_add_part(world, "pellet", SPHERE(0.01) ", 'mass': 0.01");
    test_step(world, 3);
    test_apply(world, "{'op': 'impulse', 'part': 'pellet', 'impulse': [10, 0, 0]}");
    test_step(world, 3);
    test_apply(world, "{'op': 'push', 'part': 'pellet', 'force': [1e5, 0, 0]}");
    assert_sound_for(world, 0.2);

    world = test_begin(WEIGHTLESS);
    test_add_part(world, "arrow", SPHERE(0.01) AT(100, 0, 0) ", 'mass': 1");
    test_join(world, NULL, "bungee", NULL, "arrow",
              "'at_a': [0, 0, 0], 'length': 1, 'stiffness': 1000");
    test_step(world, 1);
    assert_above(test_top_speed(world), 1000);
    assert_sound_for(world, 0.2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WORLD_TEST(a_body_that_is_not_finite_is_named_and_stopped),
        WORLD_TEST(a_failed_body_beyond_the_edge_keeps_its_cache),
        WORLD_TEST(absurd_spins_leave_a_cache_that_fits),
        WORLD_TEST(a_force_that_is_not_finite_is_logged_once),
        WORLD_TEST(a_body_that_reaches_the_greatest_speed_has_run_away),
        WORLD_TEST(energy_from_nowhere_is_a_runaway),
        WORLD_TEST(a_joint_that_cannot_close_is_named),
        WORLD_TEST(a_joint_that_someone_opened_may_take_its_time),
        WORLD_TEST(fast_worlds_that_are_right_raise_no_alarm)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
