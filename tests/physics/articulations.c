/* Trees of joints, which the lanes solve directly, and machines that share the lanes. */
#include "watch.h"

/* Thin links of 0.4 m along x from the origin, hinged about z, with a ball on the last. */
static void add_flail(test_world *world, int links, double mass) {
    for (int i = 0; i < links; i++) {
        test_add_part(world, NUMBERED("link", i),
                      BOX(0.3, 0.06, 0.06) AT(%g, 0, 0) INTANGIBLE ", 'mass': 1", 0.2 + 0.4 * i);
        test_join(world, NUMBERED("pin", i), "hinge", i ? NUMBERED("link", i - 1) : NULL,
                  NUMBERED("link", i), "'at': [%g, 0, 0], 'axis': [0, 0, 1]", 0.4 * i);
    }
    test_add_part(world, "ball",
                  SPHERE(0.5) AT(%g, 0, 0) INTANGIBLE ", 'mass': %g", 0.4 * links + 0.55, mass);
    test_join(world, NULL, "ball", NUMBERED("link", links - 1), "ball", "'at': [%g, 0, 0]",
              0.4 * links);
}

/* Out of its plane, it is a million times as hard to turn as one of its links. */
static void a_long_chain_of_thin_hinged_links_swings_in_the_lanes(void **state) {
    (void)state;
    FOR_VALUES (links, 6, 12, 24) {
        test_case("%g links", links);
        test_world *world = test_begin(SLEEPLESS);
        add_flail(world, (int)links, 20);
        double at_play = 20 * GRAVITY * 0.4 * links;
        WATCH(world, 1.5) {
            assert_near(test_counter(world, "islands solved exactly"), 0, 0);
            assert_near(test_counter(world, "total energy"), 0, 0.01 * at_play);
            assert_near(test_position(world, "ball").z, 0, 1e-3);
            assert_below(test_span(world, "pin 1"), 4e-4);
        }
        test_close(world);
    }
}

/* A servo holds a light arm, which carries 50 kg at 1 m on a hinge that rests on its stop. */
static test_world *open_boom(double max_force) {
    test_world *world = test_begin(SLEEPLESS);
    test_add_part(world, "arm", BOX(0.5, 0.1, 0.1) AT(0.25, 0, 0) INTANGIBLE ", 'mass': 2");
    test_add_part(world, "load", CUBE(0.3) AT(1, 0, 0) INTANGIBLE ", 'mass': 50");
    test_join(world, "servo", "hinge", NULL, "arm",
              "'at': [0, 0, 0], 'axis': [0, 0, 1], 'motor': {'position': 0, 'max_force': %g}",
              max_force);
    test_join(world, "stop", "hinge", "arm", "load",
              "'at': [0.5, 0, 0], 'axis': [0, 0, 1], 'limits': [0, 1]");
    return world;
}

static void a_motor_holds_a_load_only_if_it_is_strong_enough(void **state) {
    (void)state;
    double torque = GRAVITY * (2 * 0.25 + 50);
    double inertia = 2 * (0.26 / 12 + 0.25 * 0.25) + 50 * (1 + 0.09 / 6);
    FOR_VALUES (share, 0.5, 0.9, 1.1, 10) {
        test_case("%g of the load's torque", share);
        test_world *world = open_boom(share * torque);
        test_run(world, 0.1);
        assert_near(test_spin(world, "load").z, -fmax(1 - share, 0) * torque / inertia * 0.1, 2e-3);
        assert_near(test_coordinate(world, "stop"), 0, 1e-3);
        assert_near(test_counter(world, "islands solved exactly"), 0, 0);
        test_close(world);
    }
}

/* Each has its own masses, motors and drop, so they need different efforts at different times. */
static void add_buggy(test_world *world, int index) {
    double z = 5 * index, y = 0.45 + 0.2 * (index % 5);
    test_add_part(world, NUMBERED("body", index),
                  BOX(2, 0.3, 1) AT(0, %g, %g) SPINNING(0, 0, %d) ", 'mass': %d", y, z, index % 3,
                                                        100 + 40 * (index % 7));
    for (int i = 0; i < 4; i++) {
        test_name wheel = test_numbered("wheel", 4 * index + i);
        test_add_part(world, wheel.text,
                      CYLINDER(0.4, 0.2) AT(%g, %g, %g) LYING ", 'mass': 10, 'restitution': %g",
                                            i % 2 ? 0.8 : -0.8, y, z + (i < 2 ? 0.7 : -0.7),
                                            0.5 * (index % 2));
        test_join(world, NULL, "hinge", NUMBERED("body", index), wheel.text,
                  "'axis': [0, 0, 1], 'motor': {'speed': -6, 'max_force': %d}",
                  30 + 50 * (index % 4));
    }
    test_add_part(world, NUMBERED("stick", index),
                  BOX(0.1, 0.1, 2) AT(-6, 1, %g) SPINNING(%d, 1, 0) ", 'restitution': 0.4", z,
                                                          6 + index % 4);
}

static void a_machine_has_the_same_bits_whatever_shares_its_lanes(void **state) {
    (void)state;
    enum { FEW = 2, MANY = 20 };
    test_world *few = test_begin_on_ground(SLEEPLESS), *many = test_begin_on_ground(SLEEPLESS);
    for (int i = 0; i < MANY; i++) {
        add_buggy(many, i);
        if (i < FEW)
            add_buggy(few, i);
    }
    double articulated = 0;
    WATCH(many, 1) {
        test_step(few, 1);
        articulated = fmax(articulated, test_counter(many, "joints solved directly") -
                                            4 * test_counter(many, "islands solved exactly"));
        for (int i = 0; i < 2 * FEW; i++) {
            test_name name = test_numbered(i % 2 ? "stick" : "body", i / 2);
            assert_near(
                distance_between(test_position(few, name.text), test_position(many, name.text)), 0,
                0);
        }
    }
    assert_above(articulated, 2 * MANY);
    test_close(few);
    test_close(many);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WORLD_TEST(a_long_chain_of_thin_hinged_links_swings_in_the_lanes),
        WORLD_TEST(a_motor_holds_a_load_only_if_it_is_strong_enough),
        WORLD_TEST(a_machine_has_the_same_bits_whatever_shares_its_lanes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
