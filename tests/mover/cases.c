/* The mover, where mechanics or geometry gives the answer. */
#include "fixture.h"

#include "mover/mover.h"

#define RADIUS 0.3
#define SKIN (RADIUS / 50)
#define DEGREES (CAIRN_PI / 180)

/* A plane through the origin that rises along x. */
static void add_slope(test_world *world, double angle) {
    test_add_part(world, "slope",
                  "'shape': {'type': 'plane'}, 'rotation': [0, 0, %.9g, %.9g]" TERRAIN,
                  sin(angle / 2), cos(angle / 2));
}

/* From x = `start` on, with its top at `height`. */
static void add_block(test_world *world, double start, double height) {
    test_add_part(world, NULL, BOX(20, 4, 40) AT(%g, %g, 0) TERRAIN, start + 10, height - 2);
}

static void it_falls_and_jumps_on_a_parabola(void **state) {
    (void)state;
    test_world *world = test_begin_on_ground(NULL);
    cairn_mover mover = {.feet = {0, 10, 0}};
    walk(world, &mover, 1, 0, RATE);
    assert_vector_near(feet_of(&mover), 1, 10 - GRAVITY / 2, 0, 1e-9);
    assert_vector_near(dvec3_load(mover.velocity), 1, -GRAVITY, 0, 1e-9);
    walk(world, &mover, 0, 0, RATE);
    assert_vector_near(feet_of(&mover), 1, 0, 0, 1e-5);
    assert_int_equal(mover.ground, test_id(world, CAIRN_PART, "ground"));

    for (int frame = 0; frame < RATE / 2; frame++) /* only the first is on the ground */
        play_frame(world, &mover, (cairn_mover_input){.jump_speed = GRAVITY / 2});
    assert_near(mover.feet[1], GRAVITY / 8, 1e-5);
    assert_near(walk(world, &mover, 0, 0, RATE), RATE / 2.0 - 1, 1);

    test_add_part(world, "ceiling", CUBE(4) AT(0, 4, 0) TERRAIN);
    play_frame(world, &mover, (cairn_mover_input){.jump_speed = 20});
    assert_near(mover.feet[1], 0.2, 1e-3);
    assert_near(mover.velocity[1], 0, 0);
    test_close(world);
}

static void it_crosses_seams_at_full_speed(void **state) {
    (void)state;
    for (floor_kind kind = 0; kind < FLOOR_COUNT; kind++) {
        test_case("%s", floor_names[kind]);
        test_world *world = test_begin(NULL);
        add_floor(world, kind, 12, 1);
        cairn_mover mover = land_at(world, -4, 0.1, -3);
        assert_int_equal(walk(world, &mover, 4, 3, 2 * RATE), 0);
        assert_vector_near(feet_of(&mover), 4, 0, 3, 1e-3);
        test_close(world);
    }
}

static void it_slides_along_a_wall_and_stops_in_a_corner(void **state) {
    (void)state;
    test_world *world = test_begin_on_ground(NULL);
    add_block(world, 1, 3);
    test_add_part(world, NULL, CUBE(10) AT(0, 0, 10) TERRAIN);
    cairn_mover mover = land_at(world, 0, 0, 0);
    walk(world, &mover, 2, 3, RATE);
    assert_vector_near(feet_of(&mover), 1 - RADIUS, 0, 3, 1e-3);
    assert_vector_near(dvec3_load(mover.velocity), 0, 0, 3, 1e-2);
    walk(world, &mover, 2, 3, RATE);
    assert_vector_near(feet_of(&mover), 1 - RADIUS, 0, 5 - RADIUS, 1e-3);
    test_close(world);
}

static void it_climbs_a_step_only_up_to_its_step_height(void **state) {
    (void)state;
    FOR_VALUES (limit, 0.05, 0.2, 0.4, 0.7)
        FOR_VALUES (share, 0.3, 1, 1.2)
            FOR_VALUES (speed, 0.2, 3, 25)
                FOR_VALUES (sideways, 0, 2) {
                    test_case("%g of %g m at %g m/s, %g sideways", share, limit, speed, sideways);
                    test_world *world = test_begin_on_ground(NULL);
                    add_block(world, 0.4, share * limit);
                    cairn_mover mover = land_at(world, 0, 0, 0);
                    mover.step_height = limit;
                    int frames = (int)ceil(RATE / speed);
                    assert_int_equal(walk(world, &mover, speed, sideways * speed, frames), 0);
                    assert_near(mover.feet[1], share <= 1 ? share * limit : 0, SKIN / 2);
                    if (share <= 1)
                        assert_near(mover.feet[0], speed * frames / RATE, 0.03);
                    assert_int_equal(walk(world, &mover, -speed, 0, frames), 0);
                    assert_near(mover.feet[1], 0, SKIN / 2);
                    test_close(world);
                }
}

static void it_takes_stairs_at_any_frame_rate_and_falls_off_a_ledge(void **state) {
    (void)state;
    FOR_VALUES (seconds, 0.002, 1.0 / 60, 0.25) {
        test_case("frames of %g s", seconds);
        test_world *world = test_begin_on_ground(NULL);
        for (int step = 1; step <= 8; step++)
            add_block(world, 0.5 + 0.25 * step, 0.2 * step);
        cairn_mover mover = land_at(world, 0, 0, 0);
        for (int way = 1; way >= -1; way -= 2) {
            for (long frame = lround(1 / seconds); frame > 0; frame--) {
                play_frame(world, &mover,
                           (cairn_mover_input){.velocity = {4 * way}, .seconds = seconds});
                assert_true(mover.grounded);
            }
            assert_near(mover.feet[0], way > 0 ? 4 : 0, 0.03);
            assert_near(mover.feet[1], way > 0 ? 1.6 : 0, SKIN / 2);
        }
        mover = land_at(world, 22, 2, 0);
        assert_above(walk(world, &mover, 3, 0, 2 * RATE), RATE * sqrt(2 * 1.3 / GRAVITY) - 1);
        assert_vector_near(feet_of(&mover), 28, 0, 0, 0.01);
        test_close(world);
    }
}

static void it_climbs_a_bevelled_kerb(void **state) {
    (void)state;
    test_world *world = test_begin_on_ground(NULL);
    test_add_part(world, NULL,
                  "'shape': {'type': 'wedge', 'size': [4, 0.3, 0.15]}" AT(0, 0.15, 0.075) TERRAIN);
    test_add_part(world, NULL, BOX(4, 0.6, 4) AT(0, 0, -2) TERRAIN);
    cairn_mover mover = land_at(world, 0, 0, 1);
    assert_int_equal(walk(world, &mover, 0, -1, 2 * RATE), 0);
    assert_vector_near(feet_of(&mover), 0, 0.3, -1, 0.01);
    test_close(world);
}

static void on_a_walkable_slope_it_neither_slides_nor_hops(void **state) {
    (void)state;
    FOR_VALUES (degrees, 5, 30, 50)
        FOR_VALUES (speed, 0, 2, -2, -30) {
            test_case("%g° at %g m/s", degrees, speed);
            double angle = degrees * DEGREES, hover = RADIUS * (1 / cos(angle) - 1);
            test_world *world = test_begin(NULL);
            add_slope(world, angle);
            cairn_mover mover = land_at(world, 0, 1, 0);
            assert_int_equal(walk(world, &mover, speed, speed / 2, RATE), 0);
            assert_vector_near(feet_of(&mover), speed, speed * tan(angle) + hover, speed / 2, 1e-4);
            assert_vector_near(dvec3_load(mover.ground_normal), -sin(angle), cos(angle), 0, 1e-6);
            test_close(world);
        }
}

static void a_steep_slope_cannot_be_stood_on_or_climbed(void **state) {
    (void)state;
    FOR_VALUES (degrees, 31, 55, 80) {
        test_case("%g°", degrees);
        double angle = degrees * DEGREES, hover = RADIUS * (1 / cos(angle) - 1);
        test_world *world = test_begin_on_ground(NULL);
        add_slope(world, angle);
        cairn_mover mover = {.steepest_slope = 30 * DEGREES,
                             .feet = {10 / tan(angle), 10 + hover, 0}};
        assert_int_equal(walk(world, &mover, 0, 0, RATE), RATE);
        assert_near(mover.feet[1], 10 + hover - GRAVITY / 2 * sin(angle) * sin(angle), 1e-3);
        walk(world, &mover, 0, 0, 3 * RATE);
        assert_int_equal(walk(world, &mover, 5, 1, RATE), 0);
        assert_vector_near(feet_of(&mover), -RADIUS * tan(angle / 2), 0, 1, 2e-3);
        for (int frame = 0; frame < 4 * RATE; frame++) {
            play_frame(world, &mover, (cairn_mover_input){.velocity = {5}, .jump_speed = 3});
            assert_below(mover.feet[1], 3 * 3 / (2 * GRAVITY) + 1e-3);
        }
        test_close(world);
    }
}

static void two_steep_slopes_hold_it_between_them(void **state) {
    (void)state;
    test_world *world = test_begin(NULL);
    add_slope(world, 60 * DEGREES);
    test_add_part(world, NULL,
                  "'shape': {'type': 'plane'}, 'rotation': [0, 0, -0.5, 0.8660254]" TERRAIN);
    cairn_mover mover = land_at(world, 0.5, 3, 0);
    assert_int_equal(walk(world, &mover, 0, 2, RATE), 0);
    assert_vector_near(feet_of(&mover), 0, RADIUS, 2, 0.01);
    test_close(world);
}

static void a_platform_carries_it_and_a_jump_keeps_its_speed(void **state) {
    (void)state;
    FOR_VALUES (climb, -8, 0, 8)
        FOR_VALUES (speed, 2, 90) {
            test_case("%g m/s up and %g along", climb, speed);
            test_world *world = test_begin(NULL);
            test_add_part(world, "deck", BOX(8, 0.2, 8) KINEMATIC AT(0, -0.1, 0));
            test_add_part(world, "rail", BOX(0.1, 1, 8) KINEMATIC AT(-0.5, 0.5, 0));
            cairn_mover mover = land_at(world, 0, 0, 0);
            test_set(world, CAIRN_PART, "deck", "'velocity': [%g, %g, 0]", speed, climb);
            test_set(world, CAIRN_PART, "rail", "'velocity': [%g, %g, 0]", speed, climb);
            assert_int_equal(walk(world, &mover, 0, 1, RATE), 0);
            assert_vector_near(feet_of(&mover), speed, climb, 1, 1e-3);
            assert_vector_near(dvec3_load(mover.velocity), speed, climb, 1, 1e-2);

            play_frame(world, &mover, (cairn_mover_input){.jump_speed = GRAVITY / 2});
            walk(world, &mover, 0, 0, RATE / 2 - 1);
            assert_vector_near(feet_of(&mover), 1.5 * speed, 1.5 * climb + GRAVITY / 8, 1, 2e-3);
            walk(world, &mover, 0, 0, RATE);
            assert_true(mover.grounded);
            assert_near(mover.feet[1], 2.5 * climb, 1e-3);
            assert_near(mover.feet[0], 2.5 * speed, 0.01);
            test_close(world);
        }
}

static void a_turntable_carries_it_round_and_turns_it(void **state) {
    (void)state;
    test_world *world = test_begin(NULL);
    test_add_part(world, "table", CYLINDER(3, 0.2) KINEMATIC AT(0, -0.1, 0) SPINNING(0, 1.5, 0));
    cairn_mover mover = land_at(world, 2, 0, 0);
    double heading = 0;
    for (int frame = 0; frame < 10 * RATE; frame++) {
        assert_int_equal(walk(world, &mover, 0, 0, 1), 0);
        heading += mover.ground_turn;
    }
    assert_near(heading, 15, 2e-3);
    assert_vector_near(feet_of(&mover), 2 * cos(15), 0, -2 * sin(15), 5e-3);
    test_close(world);
}

static void a_wall_sweeps_it_off_a_platform(void **state) {
    (void)state;
    test_world *world = test_begin_on_ground(NULL);
    test_add_part(world, "deck", BOX(2, 0.2, 2) KINEMATIC AT(0, 0.9, 0) MOVING(2, 0, 0));
    test_add_part(world, NULL, BOX(0.02, 2, 4) AT(2.01, 2.1, 0) TERRAIN);
    cairn_mover mover = land_at(world, 0, 1, 0);
    walk(world, &mover, 0, 0, 3 * RATE);
    assert_near(mover.feet[1], 0, 1e-3);
    assert_below(mover.feet[0], 2 - RADIUS + 1e-3);
    test_close(world);
}

static void a_piston_shoves_it_but_not_through_a_wall(void **state) {
    (void)state;
    test_world *world = test_begin_on_ground(NULL);
    test_add_part(world, "piston", BOX(20, 20, 20) KINEMATIC AT(-11, 0, 0) MOVING(1, 0, 0));
    test_add_part(world, NULL, BOX(0.02, 40, 40) AT(2.01, 0, 0) TERRAIN);
    cairn_mover mover = {0};
    walk(world, &mover, 0, 0, 2 * RATE);
    assert_vector_near(feet_of(&mover), 1 + RADIUS, 0, 0, 1e-3);
    assert_false(mover.stuck);
    walk(world, &mover, 0, 0, RATE * 3 / 4);
    assert_vector_near(feet_of(&mover), 2 - RADIUS, 0, 0, 0.02);
    assert_true(mover.stuck);
    test_close(world);
}

static void it_pushes_what_its_strength_can_move(void **state) {
    (void)state;
    FOR_VALUES (strength, 400, 2000) { /* friction holds 589 N */
        test_case("%g N", strength);
        test_world *world = test_begin_on_ground(NULL);
        test_add_part(world, "crate", CUBE(1) AT(1, 0.5, 0) ", 'mass': 100");
        cairn_mover mover = {.strength = strength};
        walk(world, &mover, 1, 0, 3 * RATE);
        double crate = test_position(world, "crate").x;
        assert_near(crate, strength > 589 ? 3.6 : 1, strength > 589 ? 0.25 : 0.03);
        assert_near(mover.feet[0], crate - 0.5 - RADIUS, 0.03);
        test_close(world);
    }
}

static void it_weighs_on_what_it_stands_on(void **state) {
    (void)state;
    test_world *world = test_begin(WEIGHTLESS ", " SLEEPLESS);
    test_add_part(world, "scale", BOX(2, 0.2, 2) AT(0, -0.1, 0) ", 'mass': 50");
    test_join(world, NULL, "spring", NULL, "scale",
              "'at_a': [0, -2, 0], 'stiffness': 8000, 'damping': 1000");
    cairn_mover mover = land_at(world, 0, 0, 0);
    assert_int_equal(walk(world, &mover, 0, 0, 3 * RATE), 0);
    assert_near(mover.feet[1], -80 * GRAVITY / 8000, 0.015);
    test_close(world);
}

static void it_gets_out_of_what_it_starts_in(void **state) {
    (void)state;
    for (solid kind = 0; kind < SOLID_COUNT; kind++)
        FOR_VALUES (size, 0.5, 2, 6)
            FOR_VALUES (depth, 0, 0.7) {
                test_case("a %s of %g m, %g m under the ground", solid_names[kind], size, depth);
                test_world *world = test_begin_on_ground(NULL);
                test_add_part(world, NULL, "%s" AT(0, %g, 0) TERRAIN, SOLID(kind, size), size / 2);
                cairn_mover mover = {.feet = {0, -depth, 0}};
                walk(world, &mover, 0, 0, 1);
                assert_near(mover.stuck, 0, 0);
                assert_near(is_inside(world, &mover), 0, 0);
                assert_above(mover.feet[1], -0.01);
                assert_below(dvec3_length(feet_of(&mover)), size + 1);
                test_close(world);
            }
    for (floor_kind kind = 0; kind < FLOOR_COUNT; kind++) {
        test_case("%s", floor_names[kind]);
        test_world *world = test_begin(NULL);
        add_floor(world, kind, 12, 1);
        assert_near(land_at(world, 0.2, -0.5, 0.1).feet[1], 0, 1e-3);
        test_close(world);
    }
}

static void a_filter_hides_parts(void **state) {
    (void)state;
    test_world *world = test_begin_on_ground(NULL);
    test_add_part(world, "curtain", CUBE(2) AT(2, 1, 0) TERRAIN);
    cairn_id curtain = test_id(world, CAIRN_PART, "curtain");
    cairn_query_filter filter = {sizeof filter, .ignored = &curtain, .ignored_count = 1};
    cairn_mover mover = land_at(world, 0, 0, 0);
    play_frame(world, &mover,
               (cairn_mover_input){.velocity = {2}, .seconds = 1, .filter = &filter});
    assert_vector_near(feet_of(&mover), 2, 0, 0, 1e-4);
    test_close(world);
}

static void a_bad_number_is_refused_and_changes_nothing(void **state) {
    (void)state;
    const cairn_query_filter long_list = {.ignored_count = CAIRN_MOVER_MOST_IGNORED + 1};
    const struct {
        cairn_mover mover;
        cairn_mover_input input;
        const char *cause;
    } cases[] = {{.mover.radius = -1, .cause = "radius"},
                 {.mover.height = 0.5, .cause = "height"},
                 {.mover.steepest_slope = 45, .cause = "steepest_slope"},
                 {.mover.feet = {0, NAN, 0}, .cause = "feet"},
                 {.input.velocity = {INFINITY}, .cause = "velocity"},
                 {.input.seconds = -1, .cause = "seconds"},
                 {.input.filter = &long_list, .cause = "limit"}};
    test_world *world = test_begin(NULL);
    for (size_t i = 0; i < COUNT(cases); i++) {
        cairn_mover mover;
        memcpy(&mover, &cases[i].mover, sizeof mover);
        assert_false(mover_move(world->world, world->physics, NULL, &mover, &cases[i].input, NULL,
                                &world->error));
        assert_contains(world->error.message, cases[i].cause);
        assert_memory_equal(&mover, &cases[i].mover, sizeof mover);
    }
    test_close(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WORLD_TEST(it_falls_and_jumps_on_a_parabola),
        WORLD_TEST(it_crosses_seams_at_full_speed),
        WORLD_TEST(it_slides_along_a_wall_and_stops_in_a_corner),
        WORLD_TEST(it_climbs_a_step_only_up_to_its_step_height),
        WORLD_TEST(it_takes_stairs_at_any_frame_rate_and_falls_off_a_ledge),
        WORLD_TEST(it_climbs_a_bevelled_kerb),
        WORLD_TEST(on_a_walkable_slope_it_neither_slides_nor_hops),
        WORLD_TEST(a_steep_slope_cannot_be_stood_on_or_climbed),
        WORLD_TEST(two_steep_slopes_hold_it_between_them),
        WORLD_TEST(a_platform_carries_it_and_a_jump_keeps_its_speed),
        WORLD_TEST(a_turntable_carries_it_round_and_turns_it),
        WORLD_TEST(a_wall_sweeps_it_off_a_platform),
        WORLD_TEST(a_piston_shoves_it_but_not_through_a_wall),
        WORLD_TEST(it_pushes_what_its_strength_can_move),
        WORLD_TEST(it_weighs_on_what_it_stands_on),
        WORLD_TEST(it_gets_out_of_what_it_starts_in),
        WORLD_TEST(a_filter_hides_parts),
        WORLD_TEST(a_bad_number_is_refused_and_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
