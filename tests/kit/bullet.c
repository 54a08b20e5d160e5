/* The Bullet example, in what `verify-plugin` does not try. */
#include "test_mechanics.h"
#include "twins.h"

#include <cairn/physics_queries.h>

/* Steps until the event comes, for at most five seconds. */
static cairn_event await(test_world *world, cairn_event_type type) {
    for (int step = 0; step < 5 * RATE; step++) {
        test_step(world, 1);
        if (test_event(world, type))
            return *test_event(world, type);
    }
    fail_msg("there is no event of type %d", type);
    return (cairn_event){0};
}

static void a_ball_passes_a_sensor_hits_the_ground_and_sleeps(void **state) {
    (void)state;
    test_world *world = test_begin_on_ground(NULL);
    test_add_part(world, "ball", SPHERE(0.5) AT(0, 5.5, 0) ", 'mass': 2");
    test_add_part(world, "gate", CUBE(1) AT(0, 3, 0) TERRAIN ", 'sensor': true");
    assert_int_equal(await(world, CAIRN_EVENT_SENSOR_BEGIN).a, test_id(world, CAIRN_PART, "gate"));
    await(world, CAIRN_EVENT_SENSOR_END);
    cairn_event hit = await(world, CAIRN_EVENT_HIT);
    assert_non_null(test_event(world, CAIRN_EVENT_CONTACT_BEGIN));
    assert_int_equal(hit.a, test_id(world, CAIRN_PART, "ground"));
    assert_near(hit.normal[1], 1, 1e-6);
    assert_near(hit.speed, sqrt(2 * GRAVITY * 5), 0.2);
    assert_near(hit.impulse, 2 * sqrt(2 * GRAVITY * 5), 0.6);
    for (int step = 0; step < 3 * RATE; step++) {
        test_step(world, 1);
        assert_null(test_event(world, CAIRN_EVENT_CONTACT_END));
    }
    assert_true(test_is_asleep(world, "ball"));
    assert_int_equal(test_status(world).awake_bodies, 0);

    test_remove(world, CAIRN_PART, "ground");
    await(world, CAIRN_EVENT_CONTACT_END);
    test_run(world, 1);
    assert_below(test_velocity(world, "ball").y, -GRAVITY);
    test_close(world);
}

static void each_part_of_a_body_has_its_own_surface_and_layer(void **state) {
    (void)state;
    test_world *world = test_begin_on_ground(NULL);
    test_add_part(world, "keel", CUBE(0.5) AT(0, 0, 0) MOVING(2, 0, 0) ", 'layer': 'noncolliding'");
    test_add_part(world, "runner", BOX(2, 1, 2) AT(0, 0.5, 0) MOVING(2, 0, 0) ", 'friction': 0");
    test_join(world, NULL, "attach", "keel", "runner", NULL);
    test_run(world, 1);
    assert_vector_near(test_position(world, "runner"), 2, 0.5, 0, 0.01);

    const cairn_physics_queries *queries = test_interface(CAIRN_PHYSICS_QUERIES);
    cairn_id ignored[] = {test_id(world, CAIRN_PART, "runner")};
    const cairn_ray down = {{2, 3, 0}, {0, -1, 0}, 0};
    cairn_hit hit;
    assert_true(queries->cast_ray(world->world, &down, NULL, &hit));
    assert_int_equal(hit.part, ignored[0]);
    assert_true(queries->cast_ray(
        world->world, &down,
        &(cairn_query_filter){sizeof(cairn_query_filter), .ignored = ignored, .ignored_count = 1},
        &hit));
    assert_int_equal(hit.part, test_id(world, CAIRN_PART, "keel"));
    assert_near(hit.distance, 2.75, 0.01);
    test_close(world);
}

static void a_heavy_ball_meets_its_rolling_resistance(void **state) {
    (void)state;
    test_world *world = test_begin_on_ground(NULL);
    test_add_part(world, "ball",
                  SPHERE(0.5) AT(0, 0.5, 0) MOVING(3, 0, 0)
                      SPINNING(0, 0, -6) ", 'rolling_resistance': 0.05");
    test_run(world, 1);
    assert_near(test_velocity(world, "ball").x, 3 - GRAVITY * 0.1 / 1.4, 0.05);
    test_close(world);
}

static void a_hinge_and_a_twist_count_whole_turns_to_their_limits(void **state) {
    (void)state;
    test_world *world = test_begin(WEIGHTLESS);
    test_add_part(world, "drum", CUBE(1));
    test_add_part(world, "knob", CUBE(1) AT(5, 0, 0) SPINNING(0, -3, 0));
    test_join(world, "axle", "hinge", NULL, "drum",
              "'limits': [null, 10], 'motor': {'speed': 5, 'max_force': 5000}");
    test_join(world, "socket", "ball", NULL, "knob", "'twist': [-1, 0.2]");
    double farthest = 0;
    for (int step = 0; step < RATE; step++) {
        test_step(world, 1);
        farthest = fmax(farthest, asin(test_direction(world, "knob", X_AXIS).z));
    }
    assert_near(farthest, 1, 0.02);
    assert_near(test_constraint_detail(world, "axle").speed, 5, 1e-3);
    test_run(world, 2);
    assert_near(test_coordinate(world, "axle"), 10, 0.02);
    test_close(world);
}

static void links_carry_their_loads(void **state) {
    (void)state;
    test_world *world = test_begin(NULL);
    test_add_part(world, "bucket", POINT AT(0, -5, 0) ", 'mass': 3");
    test_add_part(world, "jumper", POINT AT(5, 0, 0));
    test_add_part(world, "sign", CUBE(0.2) AT(12, 0, 0) ", 'mass': 1");
    test_join(world, "line", "rope", NULL, "bucket", "'winch': -1");
    test_join(world, NULL, "bungee", NULL, "jumper",
              "'at_a': [5, -1, 0], 'length': 2, 'stiffness': 20, 'damping': 9");
    test_join(world, "bracket", "slider", NULL, "sign", "'at': [10, 0, 0], 'axis': [1, 0, 0]");
    test_run(world, 3);
    assert_near(test_position(world, "bucket").y, -2, 0.03);
    assert_near(test_constraint(world, "line").force, 3 * GRAVITY, 0.3);
    assert_near(test_position(world, "jumper").y, -3 - GRAVITY / 20, 0.01);
    assert_near(test_constraint_detail(world, "bracket").torque, 2 * GRAVITY, 0.2);
    test_set(world, CAIRN_CONSTRAINT, "bracket", "'break_torque': 15");
    assert_int_equal(await(world, CAIRN_EVENT_BREAK).a,
                     test_id(world, CAIRN_CONSTRAINT, "bracket"));
    test_close(world);
}

static void reading_never_alters_a_run(void **state) {
    (void)state;
    twins_stay_alike(9, false);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WORLD_TEST(a_ball_passes_a_sensor_hits_the_ground_and_sleeps),
        WORLD_TEST(each_part_of_a_body_has_its_own_surface_and_layer),
        WORLD_TEST(a_heavy_ball_meets_its_rolling_resistance),
        WORLD_TEST(a_hinge_and_a_twist_count_whole_turns_to_their_limits),
        WORLD_TEST(links_carry_their_loads),
        WORLD_TEST(reading_never_alters_a_run),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
