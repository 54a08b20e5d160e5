/* Movers of any size run and jump at random through cluttered rooms. */
#include "fixture.h"

#include "dice.h"

#include <stdlib.h>

enum { ROOMS = 30, FRAMES = 400, CELLS = 12 };
static const double HALF_ROOM = 5; /* m */

static void add_hills(test_world *world, dice *dice) {
    byte_buffer heights = {0};
    for (int sample = 0; sample < (CELLS + 1) * (CELLS + 1); sample++)
        test_append(&heights, "%s%.3f", sample ? "," : "", roll_between(dice, 0, 1.2));
    test_add_part(world, NULL,
                  "'shape': {'type': 'heightfield', 'columns': %d, 'rows': %d, 'spacing': [1, 1], "
                  "'heights': [%.*s]}" AT(-6, 0, -6) TERRAIN, CELLS + 1, CELLS + 1,
                                          (int)heights.size, (const char *)heights.data);
    buffer_release(&heights);
}

/* Its walls are 1 cm thick. `motion` is the clutter's. */
static test_world *build_room(dice *dice, const char *motion) {
    test_world *world = test_begin(NULL);
    if (roll_one_in(dice, 2))
        add_hills(world, dice);
    else
        add_floor(world, roll_below(dice, FLOOR_COUNT), CELLS, 1);
    for (int side = -1; side <= 1; side += 2) {
        test_add_part(world, NULL, BOX(0.01, 80, 12) AT(%g, 0, 0) TERRAIN, side * HALF_ROOM);
        test_add_part(world, NULL, BOX(12, 80, 0.01) AT(0, 0, %g) TERRAIN, side * HALF_ROOM);
    }
    for (int count = 0; count < 16; count++) {
        dvec3 at = roll_vector(dice, 4), turn = roll_vector(dice, roll_below(dice, 2));
        solid kind = roll_below(dice, SOLID_COUNT);
        double size = roll_between(dice, 0.2, 2);
        test_add_part(world, NULL,
                      "%s, 'motion': '%s', 'rotation': [%g, %g, %g, 1]" AT(%g, %g, %g), SOLID(kind, size), motion, turn.x, turn.y, turn.z, at.x,
                          1.2 + at.y / 3, at.z);
    }
    return world;
}

static cairn_mover roll_mover(dice *dice) {
    cairn_mover mover = {.feet = {0, 4.5, 0}};
    mover.radius = roll_between(dice, 0.15, 0.6);
    mover.height = 2 * mover.radius + roll_between(dice, 0, 1.5);
    mover.step_height = roll_between(dice, -0.1, 0.6);
    mover.steepest_slope = roll_between(dice, 0.3, 1.3);
    return mover;
}

static void steer(dice *dice, cairn_mover_input *input) {
    if (roll_one_in(dice, 20)) {
        dvec3 velocity = roll_vector(dice, roll_one_in(dice, 4) ? 60 : 5);
        *input = (cairn_mover_input){.velocity = {velocity.x, 0, velocity.z}};
        input->seconds = roll_one_in(dice, 4) ? roll_between(dice, 0.001, 0.2) : 0;
    }
    input->jump_speed = roll_one_in(dice, 40) ? 5 : 0;
}

static void assert_in_room(const cairn_mover *mover) {
    assert_below(fmax(fabs(mover->feet[0]), fabs(mover->feet[2])),
                 HALF_ROOM - 0.97 * mover->radius);
    assert_above(mover->feet[1], -0.021 * mover->radius);
}

static int room_count(void) {
    const char *asked = getenv("ROOMS");
    return asked ? (int)strtol(asked, NULL, 10) : ROOMS;
}

static void it_never_ends_inside_or_passes_through_anything(void **state) {
    (void)state;
    double travelled = 0;
    for (int seed = 0; seed < room_count(); seed++) {
        dice dice = {seed};
        test_world *world = build_room(&dice, "static");
        cairn_mover mover = roll_mover(&dice);
        cairn_mover_input input = {0};
        for (int frame = 0; frame < FRAMES; frame++) {
            test_case("seed %d, frame %d", seed, frame);
            dvec3 before = feet_of(&mover);
            steer(&dice, &input);
            play_frame(world, &mover, input);
            assert_near(mover.stuck, 0, 0);
            assert_near(is_inside(world, &mover), 0, 0);
            assert_in_room(&mover);
            travelled += distance_between(before, feet_of(&mover));
        }
        test_close(world);
    }
    assert_above(travelled / room_count(), 20);
}

static void a_rollback_among_loose_parts_repeats_every_bit(void **state) {
    (void)state;
    for (int seed = 0; seed < room_count() / 6; seed++) {
        dice dice = {seed};
        test_world *world = build_room(&dice, "dynamic"), *copy = NULL;
        cairn_mover mover = roll_mover(&dice), twin;
        cairn_mover_input input = {0};
        for (int frame = 0; frame < FRAMES; frame++) {
            test_case("seed %d, frame %d", seed, frame);
            if (frame == FRAMES / 2) {
                copy = test_reopen(world, (test_options){.simd = CAIRN_SIMD_SCALAR});
                memcpy(&twin, &mover, sizeof twin);
            }
            steer(&dice, &input);
            play_frame(world, &mover, input);
            assert_in_room(&mover);
            if (copy)
                play_frame(copy, &twin, input);
        }
        assert_memory_equal(&mover, &twin, sizeof twin);
        assert_int_equal(test_hash(world), test_hash(copy));
        test_close(copy);
        test_close(world);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WORLD_TEST(it_never_ends_inside_or_passes_through_anything),
        WORLD_TEST(a_rollback_among_loose_parts_repeats_every_bit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
