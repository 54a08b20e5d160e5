/* What a step costs in memory and in work, once a world has settled into its ways. */
#include "solids.h"

static void a_steady_step_allocates_nothing(void **state) {
    (void)state;
    test_world *world = test_begin(SLEEPLESS);
    add_floor(world, FLOOR_MESH, 8, 3);
    for (solid kind = 0; kind < SOLID_COUNT; kind++) {
        test_add_part(world, NULL, BOX(2, 0.5, 2) AT(%d, 0.25, 4), 3 * (int)kind - 8);
        test_add_part(world, NULL, "%s" AT(%d, 1, 4), SOLID(kind, 1), 3 * (int)kind - 8);
    }
    test_add_part(world, "arm", BOX(2, 0.2, 0.2) AT(0, 4, -4));
    test_add_part(world, "bob", SPHERE(0.2) AT(1, 2, -4));
    test_add_part(world, "bead", POINT AT(1, 1.5, -4));
    test_join(world, NULL, "motor", NULL, "arm", "'speed': 1");
    test_join(world, NULL, "rope", "arm", "bob", "'at_a': [1, 4, -4]");
    test_join(world, NULL, "spring", "bob", "bead", "'stiffness': 100, 'damping': 2");
    test_add_force(world, NULL, "'type': 'drag', 'part': 'bob', 'linear': 20");
    test_run(world, 15);

    size_t allocations = world->host.allocations;
    test_run(world, 10);
    assert_int_equal(world->host.allocations, allocations);
    assert_above(dvec3_length(test_velocity(world, "bob")), 0.5);
    test_close(world);
}

static void parts_that_come_and_go_leave_no_memory_behind(void **state) {
    (void)state;
    enum { ALIVE = 20, ROUND = 400 };
    test_world *world = test_begin_on_ground(NULL);
    double settled = 0;
    for (int i = 0; i < 3 * ROUND; i++) {
        test_add_part(world, NUMBERED("part", i),
                      "%s" AT(%d, 0.45, 0), SOLID((solid)(i % SOLID_COUNT), 1), i % ALIVE);
        if (i >= ALIVE - 1)
            test_remove(world, CAIRN_PART, NUMBERED("part", i - ALIVE + 1));
        test_step(world, 1);
        settled = i == ROUND ? test_counter(world, "memory") : settled;
    }
    assert_below(test_counter(world, "memory"), 1.25 * settled);
    test_close(world);
}

static void what_sleeps_or_is_static_costs_no_work(void **state) {
    (void)state;
    test_world *world = test_begin(NULL);
    add_floor(world, FLOOR_TILES, 12, 1);
    for (int i = 0; i < 25; i++)
        test_add_part(world, NULL, CUBE(1) AT(%d, 0.5, %d), i % 5 * 2 - 4, i / 5 * 2 - 4);
    test_step(world, 2);
    assert_above(test_counter(world, "contacts solved"), 25);
    test_run(world, 2);
    assert_near(test_counter(world, "awake bodies"), 0, 0);
    assert_near(test_counter(world, "pairs collided"), 0, 0);
    assert_near(test_counter(world, "contacts solved"), 0, 0);
    test_close(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {WORLD_TEST(a_steady_step_allocates_nothing),
                                       WORLD_TEST(parts_that_come_and_go_leave_no_memory_behind),
                                       WORLD_TEST(what_sleeps_or_is_static_costs_no_work)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
