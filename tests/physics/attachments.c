/* Attached parts are one rigid body. */
#include "solids.h"

/* 2 kg at the origin and 6 kg at x = 2, so the centre is at 1.5. */
static test_world *open_dumbbell(void) {
    test_world *world = test_begin(WEIGHTLESS);
    test_add_part(world, "light", SPHERE(0.5) ", 'mass': 2");
    test_add_part(world, "heavy", CUBE(1) AT(2, 0, 0) ", 'mass': 6");
    test_join(world, "weld", "attach", "light", "heavy", NULL);
    return world;
}

#define DUMBBELL_INERTIA (0.4 * 2 * 0.25 + 1 + 2 * 1.5 * 1.5 + 6 * 0.5 * 0.5)

static void they_share_mass_centre_and_inertia(void **state) {
    (void)state;
    test_world *world = open_dumbbell();
    test_apply(world, "{'op': 'impulse', 'part': 'light', 'impulse': [0, 4, 0]}");
    test_run(world, 3);
    double spin = -4 * 1.5 / DUMBBELL_INERTIA;
    assert_vector_near(test_spin(world, "heavy"), 0, 0, spin, 1e-5);
    assert_vector_near(test_momentum(world), 0, 4, 0, 1e-4);
    assert_vector_near(test_position(world, "heavy"), 1.5 + 0.5 * cos(3 * spin),
                       1.5 + 0.5 * sin(3 * spin), 0, 1e-4);
    test_close(world);
}

static void detached_pieces_keep_their_velocities(void **state) {
    (void)state;
    test_world *world = open_dumbbell();
    test_apply(world, "{'op': 'impulse', 'part': 'light', 'impulse': [0, 9, 2]}");
    test_run(world, 1);
    dvec3 light = test_velocity(world, "light"), heavy = test_velocity(world, "heavy");
    dvec3 spin = test_spin(world, "heavy");
    test_remove(world, CAIRN_CONSTRAINT, "weld");
    test_run(world, 1);
    assert_below(distance_between(test_velocity(world, "light"), light), 1e-5);
    assert_below(distance_between(test_velocity(world, "heavy"), heavy), 1e-5);
    assert_below(distance_between(test_spin(world, "light"), spin), 1e-5);
    assert_above(distance_between(test_position(world, "light"), test_position(world, "heavy")), 3);
    test_close(world);
}

static void attaching_in_flight_keeps_momentum(void **state) {
    (void)state;
    test_world *world = open_dumbbell();
    test_remove(world, CAIRN_CONSTRAINT, "weld");
    test_step(world, 1);
    test_set(world, CAIRN_PART, "light", "'velocity': [0, 2, 0]");
    test_join(world, NULL, "attach", "heavy", "light", NULL);
    test_step(world, 1);
    assert_vector_near(test_momentum(world), 0, 4, 0, 1e-4);
    assert_vector_near(test_spin(world, "light"), 0, 0, -4 * 1.5 / DUMBBELL_INERTIA, 1e-5);
    test_close(world);
}

static void removing_the_middle_part_splits_a_body(void **state) {
    (void)state;
    test_world *world = test_begin(NULL);
    for (int i = 0; i < 3; i++) {
        test_add_part(world, NUMBERED("part", i), CUBE(1) AT(%d, 0, 0), i);
        test_join(world, NULL, "attach", i ? NUMBERED("part", i - 1) : NULL, NUMBERED("part", i),
                  NULL);
    }
    test_run(world, 1);
    assert_vector_near(test_position(world, "part 2"), 2, 0, 0, 0);
    test_remove(world, CAIRN_PART, "part 1");
    test_run(world, 1);
    assert_vector_near(test_position(world, "part 0"), 0, 0, 0, 0);
    assert_near(test_velocity(world, "part 2").y, -GRAVITY, 1e-3);
    test_close(world);
}

static void a_thousand_parts_are_one_body(void **state) {
    (void)state;
    byte_buffer parts = {0}, welds = {0};
    for (int i = 0; i < 1000; i++) {
        test_append(&parts, ", {'name': 'part %d', " CUBE(0.25)
                                AT(%g, %g, %g) "}", i, 0.2 * (i % 10), 0.5 + 0.2 * (i / 10 % 10),
                                   0.002 * (i - i % 100));
        if (i)
            test_append(&welds, "%s{'type': 'attach', 'a': 'part %d', 'b': 'part %d'}",
                        i > 1 ? ", " : "", i / 2, i);
    }
    test_world *world = test_open("{'cairn': 1, 'parts': [{'shape': {'type': 'plane'}" TERRAIN
                                  "}%s], 'constraints': [%s]}",
                                  buffer_text(&parts), buffer_text(&welds));
    buffer_release(&parts);
    buffer_release(&welds);
    test_run(world, 0.5);
    assert_near(test_counter(world, "bodies"), 2, 0);
    assert_near(test_counter(world, "awake pairs"), 1, 0);
    test_run(world, 2);
    assert_true(test_is_asleep(world, "part 999"));
    assert_near(test_position(world, "part 999").y, 1.925, 0.002);
    test_close(world);
}

static void a_cup_of_parts_holds_a_ball(void **state) {
    (void)state;
    test_world *world = test_begin_on_ground(NULL);
    test_add_part(world, "base", BOX(2, 0.2, 2) AT(0, 0.1, 0));
    for (int i = 0; i < 2; i++) {
        test_add_part(world, NUMBERED("side", i), BOX(0.1, 1, 2) AT(%g, 0.7, 0), i ? 0.95 : -0.95);
        test_join(world, NULL, "attach", "base", NUMBERED("side", i), NULL);
    }
    test_add_part(world, "ball",
                  SPHERE(0.2) AT(0, 2, 0) MOVING(1, 0, 0) ", 'rolling_resistance': 0.01");
    test_run(world, 4);
    assert_vector_near(test_position(world, "ball"), 0, 0.4, 0, 0.71);
    assert_near(test_position(world, "ball").y, 0.4, 2e-3);
    test_close(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {WORLD_TEST(they_share_mass_centre_and_inertia),
                                       WORLD_TEST(detached_pieces_keep_their_velocities),
                                       WORLD_TEST(attaching_in_flight_keeps_momentum),
                                       WORLD_TEST(removing_the_middle_part_splits_a_body),
                                       WORLD_TEST(a_thousand_parts_are_one_body),
                                       WORLD_TEST(a_cup_of_parts_holds_a_ball)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
