/* Worlds in which the solver's simplifications would show: thin, tiny, stiff or loaded. */
#include "dice.h"
#include "solids.h"

static void a_spinning_rod_gains_nothing_from_a_wall(void **state) {
    (void)state;
    for (int spin = 10; spin <= 640; spin *= 2) {
        test_case("%d rad/s", spin);
        test_world *world = test_begin(WEIGHTLESS);
        test_add_part(world, "wall", BOX(0.02, 4, 4) AT(0.6, 0, 0) TERRAIN);
        test_add_part(world, "rod", BOX(0.02, 2, 0.02) ", 'spin': [%g, 0, %d]", 0.1 * spin, spin);
        double start = test_counter(world, "total energy");
        for (int step = 0; step < RATE; step++) {
            test_step(world, 1);
            assert_below(test_counter(world, "total energy"), 1.02 * start);
        }
        assert_below(test_position(world, "rod").x, 0);
        test_close(world);
    }
}

static void a_thin_pendulum_does_not_spin_up(void **state) {
    (void)state;
    test_world *world = test_begin(SLEEPLESS);
    test_add_part(world, "rod", BOX(2, 0.02, 0.02) AT(1, 0, 0) MOVING(0, 0, 0.5) SPINNING(3, 0, 0));
    test_join(world, NULL, "ball", NULL, "rod", "'at': [0, 0, 0]");
    /* Three about its length, and the root of 3 g / 2 from its fall. */
    for (int step = 0; step < 10 * RATE; step++) {
        test_step(world, 1);
        assert_below(dvec3_length(test_spin(world, "rod")), 1.02 * sqrt(9 + 1.5 * GRAVITY));
    }
    test_close(world);
}

static void a_capsule_that_rolls_round_a_pivot_does_not_speed_up(void **state) {
    (void)state;
    const double tilt = 0.3, top = 0.05 + 0.255 * sin(tilt);
    test_world *world = test_begin_on_ground(SLEEPLESS);
    test_add_part(world, "arm",
                  CAPSULE(0.05, 0.2) ", 'position': [0, %g, %g], 'rotation': [%g, 0, 0, 1], "
                                     "'spin': [0, %g, %g]",
                          top - 0.155 * sin(tilt), 0.155 * cos(tilt), tan(PI / 4 + tilt / 2),
                          sin(tilt), -cos(tilt));
    test_join(world, NULL, "ball", NULL, "arm", "'at': [0, %g, 0]", top);
    test_run(world, 1);
    double spin = dvec3_length(test_spin(world, "arm"));
    assert_above(spin, 0.1);
    test_run(world, 10);
    assert_below(dvec3_length(test_spin(world, "arm")), 1.02 * spin);
    test_close(world);
}

static void a_bar_whirls_on_at_the_end_of_a_hinge(void **state) {
    (void)state;
    test_world *world = test_begin(WEIGHTLESS);
    test_add_part(world, "bar", BOX(1, 0.1, 0.1) AT(0.5, 0, 0) MOVING(0, 10, 0) SPINNING(0, 0, 20));
    test_join(world, NULL, "hinge", NULL, "bar", "'at': [0, 0, 0], 'axis': [0, 0, 1]");
    test_run(world, 3);
    assert_near(test_spin(world, "bar").z, 20, 0.6);
    test_close(world);
}

/* Particles of 1 kg in a level line, and `load` on the end, let go. Returns the worst stretch. */
static double swing_line(const char *type, const char *members, int count, double length,
                         double load) {
    test_world *world = test_begin(SLEEPLESS);
    for (int i = 1; i <= count; i++) {
        test_add_part(world, NUMBERED("bead", i), POINT ", 'position': [%g, 0, 0], 'mass': %g",
                      i * length, i == count ? load : 1);
        test_join(world, NULL, type, i > 1 ? NUMBERED("bead", i - 1) : NULL, NUMBERED("bead", i),
                  "'at_a': [%g, 0, 0]%s", (i - 1) * length, members);
    }
    double reach = 0, whole = count * length;
    for (int step = 0; step < 4 * RATE; step++) {
        test_step(world, 1);
        assert_below(test_counter(world, "total energy"), 0.06 * (load + count) * GRAVITY * whole);
        reach = fmax(reach, dvec3_length(test_position(world, NUMBERED("bead", count))));
    }
    test_close(world);
    return reach / whole - 1;
}

static void lines_hold_at_any_length_and_load(void **state) {
    (void)state;
    static const double lengths[] = {0.01, 0.05, 0.5}, loads[] = {1, 25, 1000};
    for (size_t i = 0; i < COUNT(lengths) * COUNT(loads); i++) {
        double length = lengths[i % COUNT(lengths)], load = loads[i / COUNT(lengths)];
        test_case("%g m, %g kg", length, load);
        assert_below(swing_line("rod", "", 12, length, load), 0.01);
        assert_below(swing_line("rope", "", 12, length, load), 0.01);
    }
}

static void chains_of_stiff_springs_are_as_good_as_rods(void **state) {
    (void)state;
    for (int load = 1; load <= 1000; load *= 10) {
        test_case("%d kg", load);
        assert_below(swing_line("spring", ", 'stiffness': 1e8", 9, 0.5, load), 0.01);
        assert_below(swing_line("bungee", ", 'stiffness': 1e12", 9, 0.5, load), 0.01);
    }
}

static void a_loaded_chain_never_swings_above_its_start(void **state) {
    (void)state;
    enum { LINKS = 20 };
    test_world *world = test_begin(SLEEPLESS);
    for (int i = 0; i <= LINKS; i++) {
        test_add_part(world, NUMBERED("link", i),
                      "%s, 'layer': 'noncolliding', 'position': [0, 0, %g]",
                      i < LINKS           ? CAPSULE(0.05, 0.3) LYING ", 'mass': 1"
                                          : SPHERE(0.25) ", 'mass': 1000", 0.5 * i + 0.25);
        test_join(world, NULL, "ball", i ? NUMBERED("link", i - 1) : NULL, NUMBERED("link", i),
                  "'at': [0, 0, %g]", 0.5 * i);
    }
    for (int step = 0; step < 30 * RATE; step++) {
        test_step(world, 1);
        assert_below(test_counter(world, "total energy"), 0.002 * 1000 * GRAVITY * 10);
    }
    test_close(world);
}

static void a_rope_gives_back_its_restitution_squared(void **state) {
    (void)state;
    for (int drop = 1; drop <= 3; drop++) {
        test_world *world = test_begin(NULL);
        test_add_part(world, "bob", SPHERE(0.1) ", 'position': [0, %d, 0]", drop);
        test_join(world, NULL, "rope", NULL, "bob",
                  "'at_a': [0, 4, 0], 'length': 4, 'restitution': 0.8");
        for (int step = 0; step < RATE && test_velocity(world, "bob").y <= 0; step++)
            test_step(world, 1);
        double highest = 0;
        for (int step = 0; step < RATE; step++) {
            test_step(world, 1);
            highest = fmax(highest, test_position(world, "bob").y);
        }
        assert_near(highest, 0.64 * drop, 0.015 * drop);
        test_close(world);
    }
}

static void a_heavy_box_lands_dead_on_light_ones(void **state) {
    (void)state;
    for (int count = 1; count <= 3; count++) {
        test_case("on %d", count);
        test_world *world = test_begin_on_ground(NULL);
        for (int i = 0; i < count; i++)
            test_add_part(world, NULL, CUBE(1) ", 'mass': 1, 'position': [0, %g, 0]", i + 0.5);
        test_add_part(world, "heavy",
                      CUBE(1) ", 'mass': 1000, 'position': [0.1, %g, 0]", count + 3.5);
        for (int step = 0; step < 3 * RATE; step++) {
            test_step(world, 1);
            assert_below(test_velocity(world, "heavy").y, 0.2);
        }
        assert_vector_near(test_position(world, "heavy"), 0.1, count + 0.5, 0, 0.03);
        test_close(world);
    }
}

static void twenty_dice_stand(void **state) {
    (void)state;
    test_world *world = test_begin_on_ground(SLEEPLESS);
    for (int i = 0; i < 20; i++)
        test_add_part(world, NUMBERED("die", i),
                      CUBE(0.01) ", 'position': [0, %g, 0]", 0.005 + 0.01 * i);
    test_run(world, 5);
    assert_vector_near(test_position(world, "die 19"), 0, 0.195, 0, 0.002);
    test_close(world);
}

static void what_drifts_together_keeps_its_momentum(void **state) {
    (void)state;
    test_world *world = test_begin(WEIGHTLESS);
    test_add_part(world, "light", CUBE(1) AT(-1.5, 0, 0) MOVING(5, 0, 0) ", 'mass': 2");
    test_add_part(world, "heavy", CUBE(1) ", 'mass': 2000");
    test_run(world, 3);
    assert_vector_near(test_momentum(world), 10, 0, 0, 0.01);
    test_close(world);
}

static void a_tangle_eases_apart_and_gains_no_speed(void **state) {
    (void)state;
    dice dice = {7};
    for (solid kind = 0; kind < SOLID_WEDGE; kind++) {
        test_case("%s", solid_names[kind]);
        test_world *world = test_begin(WEIGHTLESS);
        for (int i = 0; i < 12; i++) {
            dvec3 at = roll_vector(&dice, 0.3), axis = roll_vector(&dice, 1);
            test_add_part(world, NUMBERED("part", i),
                          "%s, 'position': [%g, %g, %g], 'rotation': [%g, %g, %g, 1]",
                          SOLID(kind, 1), at.x, at.y, at.z, axis.x, axis.y, axis.z);
        }
        test_run(world, 3);
        assert_below(test_top_speed(world), 0.01);
        double nearest = INFINITY;
        for (int i = 1; i < 12; i++)
            nearest = fmin(nearest, distance_between(test_position(world, "part 0"),
                                                     test_position(world, NUMBERED("part", i))));
        assert_above(nearest, kind == SOLID_CAPSULE ? 0.4 : 0.85);
        test_close(world);
    }
}

static void tumbling_sticks_do_not_fall_through_a_floor(void **state) {
    (void)state;
    enum { STICKS = 100 };
    dice dice = {11};
    for (floor_kind floor = FLOOR_MESH; floor <= FLOOR_HEIGHTFIELD; floor++) {
        test_world *world = test_begin(NULL);
        add_floor(world, floor, 100, 1);
        for (int i = 0; i < STICKS; i++) {
            dvec3 at = roll_vector(&dice, 1), axis = roll_vector(&dice, 1),
                  spin = roll_vector(&dice, 30);
            test_add_part(world, NUMBERED("stick", i),
                          "%s, 'group': 1, 'position': [%g, %g, %g], 'rotation': [%g, %g, %g, 1], "
                          "'velocity': [0, %g, 0], 'spin': [%g, %g, %g]",
                          i % 2           ? CAPSULE(0.02, 1.5)
                                          : BOX(1.5, 0.05, 0.3), at.x, at.y + 3, at.z, axis.x,
                                                axis.y, axis.z, roll_between(&dice, -40, -5),
                                                spin.x, spin.y, spin.z);
        }
        test_run(world, 1);
        for (int i = 0; i < STICKS; i++)
            assert_above(test_position(world, NUMBERED("stick", i)).y, 0);
        test_close(world);
    }
}

/* One body's links all need colours of their own, and there are only so many. */
static uint64_t load_a_tray(test_options options) {
    byte_buffer parts = {0};
    for (int i = 0; i < 144; i++)
        test_append(&parts, ", {" CUBE(0.5) ", 'position': [%d, 0.8, %d]}", i % 12 - 6, i / 12 - 6);
    test_world *world =
        test_open_with(options, "{'cairn': 1, 'parts': [{'shape': {'type': 'plane'}" TERRAIN
                                "}, {'name': 'last', " CUBE(0.5) AT(6, 0.8, 6) "}, {" BOX(14, 0.5, 14) AT(0, 0.25, 0) "}%s]}", buffer_text(&parts));
    buffer_release(&parts);
    test_run(world, 1);
    assert_vector_near(test_position(world, "last"), 6, 0.75, 6, 0.002);
    assert_below(test_top_speed(world), 0.01);
    uint64_t hash = test_hash(world);
    test_close(world);
    return hash;
}

static void a_tray_bears_more_parts_than_there_are_colours(void **state) {
    (void)state;
    assert_int_equal(load_a_tray((test_options){.threads = 2}),
                     load_a_tray((test_options){.simd = CAIRN_SIMD_SCALAR}));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WORLD_TEST(a_spinning_rod_gains_nothing_from_a_wall),
        WORLD_TEST(a_thin_pendulum_does_not_spin_up),
        WORLD_TEST(a_capsule_that_rolls_round_a_pivot_does_not_speed_up),
        WORLD_TEST(a_bar_whirls_on_at_the_end_of_a_hinge),
        WORLD_TEST(lines_hold_at_any_length_and_load),
        WORLD_TEST(chains_of_stiff_springs_are_as_good_as_rods),
        WORLD_TEST(a_loaded_chain_never_swings_above_its_start),
        WORLD_TEST(a_rope_gives_back_its_restitution_squared),
        WORLD_TEST(a_heavy_box_lands_dead_on_light_ones),
        WORLD_TEST(twenty_dice_stand),
        WORLD_TEST(what_drifts_together_keeps_its_momentum),
        WORLD_TEST(a_tangle_eases_apart_and_gains_no_speed),
        WORLD_TEST(tumbling_sticks_do_not_fall_through_a_floor),
        WORLD_TEST(a_tray_bears_more_parts_than_there_are_colours)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
