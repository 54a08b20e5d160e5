/* Machines and structures that stand still under load, through joints, stops, motors and contacts.
 */
#include "watch.h"

/* A level arm along x of 0.7 m links of 6 kg. Each joint is a hinge about z with these members, and
 * the last link is "tip". */
static test_world *open_arm(int links, double tip_mass, const char *members) {
    test_world *world = test_begin(SLEEPLESS);
    for (int i = 0; i < links; i++) {
        test_name name = i == links - 1 ? (test_name){"tip"} : test_numbered("link", i);
        test_add_part(world, name.text,
                      BOX(0.7, 0.07, 0.07) AT(%g, 0, 0) ", 'mass': %g", 0.7 * (i + 0.5),
                                              i == links - 1 ? tip_mass : 6);
        test_join(world, NUMBERED("joint", i), "hinge", i ? NUMBERED("link", i - 1) : NULL,
                  name.text, "'at': [%g, 0, 0], 'axis': [0, 0, 1], %s", 0.7 * i, members);
    }
    return world;
}

static void expect_level_arm(int links, double tip_mass, const char *members) {
    test_case("%d links, %g kg at the tip", links, tip_mass);
    test_world *world = open_arm(links, tip_mass, members);
    WATCH(world, 2) {
        assert_near(test_position(world, "tip").y, 0, 0.002 * links);
    }
    double weight = (6 * (links - 1) + tip_mass) * GRAVITY;
    assert_near(test_constraint(world, "joint 0").force, weight, 0.02 * weight);
    assert_below(test_top_speed(world), 0.005);
    test_close(world);
}

static void an_arm_of_servos_holds_level(void **state) {
    (void)state;
    FOR_VALUES (links, 2, 4, 7) {
        FOR_VALUES (tip_mass, 6, 300) {
            expect_level_arm((int)links, tip_mass, "'motor': {'position': 0}");
        }
    }
}

static void a_boom_lies_on_its_stops(void **state) {
    (void)state;
    FOR_VALUES (links, 2, 5, 8) {
        FOR_VALUES (tip_mass, 6, 300) {
            expect_level_arm((int)links, tip_mass, "'limits': [0, 2]");
        }
    }
}

/* The shoulder carries 18 kg at 1.05 m. If it gives, the arm falls as one bar of 2.1 m. */
static void an_arm_gives_way_by_the_torque_that_its_shoulder_lacks(void **state) {
    (void)state;
    double needed = 18 * GRAVITY * 1.05, inertia = 18 * 2.1 * 2.1 / 3;
    FOR_VALUES (share, 0.9, 0.97, 1.03) {
        test_case("%g of the torque", share);
        test_world *world = open_arm(3, 6, "'motor': {'position': 0}");
        test_set(world, CAIRN_CONSTRAINT, "joint 0", "'motor': {'max_force': %g}", share * needed);
        test_run(world, 0.4);
        assert_near(test_spin(world, "tip").z, -0.4 * fmax(0, 1 - share) * needed / inertia, 0.01);
        test_close(world);
    }
}

static void a_chair_stands_on_five_casters_that_point_every_way(void **state) {
    (void)state;
    FOR_VALUES (mass, 12, 140) {
        test_case("%g kg", mass);
        test_world *world = test_begin_on_ground(SLEEPLESS);
        test_add_part(world, "seat", CYLINDER(0.35, 0.04) AT(0, 0.13, 0) ", 'mass': %g", mass);
        for (int i = 0; i < 5; i++) {
            double x = 0.3 * cos(0.4 * M_PI * i), z = 0.3 * sin(0.4 * M_PI * i);
            double heading = 2.1 * i * i, trail_x = cos(heading), trail_z = sin(heading);
            test_name fork = test_numbered("fork", i), wheel = test_numbered("wheel", i);
            test_add_part(world, fork.text, CUBE(0.03) AT(%g, 0.09, %g) ", 'mass': 0.08", x, z);
            test_add_part(world, wheel.text,
                          SPHERE(0.03) AT(%g, 0.03, %g) ", 'mass': 0.12", x + 0.025 * trail_x,
                                          z + 0.025 * trail_z);
            test_join(world, NULL, "hinge", "seat", fork.text, NULL);
            test_join(world, NULL, "hinge", fork.text, wheel.text, "'axis': [%g, 0, %g]", -trail_z,
                      trail_x);
        }
        WATCH(world, 3) {
            assert_vector_near(test_position(world, "seat"), 0, 0.13, 0, 0.003);
        }
        test_close(world);
    }
}

static void a_press_stalls_on_the_blocks_under_it(void **state) {
    (void)state;
    FOR_VALUES (force, 300, 4e4) {
        test_case("%g N", force);
        test_world *world = test_begin_on_ground(NULL);
        test_add_part(world, "lower", BOX(0.2, 0.1, 0.2) AT(0, 0.05, 0) ", 'mass': 0.6");
        test_add_part(world, "upper", BOX(0.2, 0.1, 0.2) AT(0, 0.15, 0) ", 'mass': 0.6");
        test_add_part(world, "platen", BOX(0.4, 0.1, 0.4) AT(0, 0.4, 0) ", 'mass': 15");
        test_join(world, "ram", "slider", NULL, "platen",
                  "'motor': {'speed': -0.3, 'max_force': %g}", force);
        test_run(world, 0.6);
        WATCH(world, 1.5) {
            assert_near(test_coordinate(world, "ram"), -0.15, 0.003);
            assert_vector_near(test_position(world, "upper"), 0, 0.15, 0, 0.003);
        }
        test_close(world);
    }
}

/* A semicircle of mean radius 1.5 m. Its stone number `count` / 2 is the keystone. */
static test_world *open_arch(int count, double thickness) {
    test_world *world = test_begin_on_ground(SLEEPLESS);
    double half = M_PI / count / 2;
    for (int i = 0; i < count; i++) {
        byte_buffer points = {0};
        for (int corner = 0; corner < 8; corner++) {
            double radius = 1.5 * (1 + (corner & 1 ? thickness : -thickness) / 2);
            test_append(&points, "%s[%.9g, %.9g, %g]", corner ? ", " : "", radius * cos(half) - 1.5,
                        radius * sin(corner & 2 ? half : -half), corner & 4 ? 0.4 : -0.4);
        }
        double angle = (2 * i + 1) * half;
        test_add_part(world, NUMBERED("stone", i),
                      "'shape': {'type': 'hull', 'points': [%s]}" AT(%.9g, %.9g, 0) TURNED_ABOUT_Z ", 'density': 2400, 'friction': 0.9",
                          buffer_text(&points), 1.5 * cos(angle), 1.5 * sin(angle),
                          HALF_ANGLE(angle));
        buffer_release(&points);
    }
    return world;
}

/* It needs a thickness of 0.107 of its radius (Milankovitch, 1907). */
static void an_arch_stands_only_if_it_is_thick_enough(void **state) {
    (void)state;
    FOR_VALUES (count, 11, 27, 41) {
        test_case("%g stones", count);
        test_name keystone = test_numbered("stone", (int)count / 2);
        test_world *thick = open_arch((int)count, 0.17), *thin = open_arch((int)count, 0.07);
        WATCH(thick, 3) {
            assert_vector_near(test_position(thick, keystone.text), 0, 1.5, 0, 0.02);
        }
        test_run(thin, 1.5);
        assert_below(test_position(thin, keystone.text).y, 1.3);
        test_close(thick);
        test_close(thin);
    }
}

/* A ring of four capsules of 1 cm radius round an opening of 12 by 7 cm, between their axes. Its
 * lower bar is named for it. Odd rings face along x, and ring 0 is static. */
static void add_ring(test_world *world, int index, double y) {
    const char *rest = index ? ", 'mass': 0.1" : TERRAIN;
    const char *lying = index % 2 ? LYING : ", 'rotation': [0, 0, 1, 1]";
    double x = index % 2 ? 0 : 0.035, z = 0.035 - x;
    for (int bar = 0; bar < 4; bar++) {
        test_name name = bar ? test_numbered("bar", 4 * index + bar) : test_numbered("ring", index);
        int side = bar % 2 ? 1 : -1;
        if (bar < 2)
            test_add_part(world, name.text,
                          CAPSULE(0.01, 0.07) AT(0, %g, 0) "%s%s", y + 0.06 * side, lying, rest);
        else
            test_add_part(world, name.text,
                          CAPSULE(0.01, 0.12) AT(%g, %g, %g) "%s", x * side, y, z * side, rest);
        if (bar && index)
            test_join(world, NULL, "attach", NUMBERED("ring", index), name.text, NULL);
    }
}

static void interlocked_rings_carry_a_load_by_contact_alone(void **state) {
    (void)state;
    enum { RINGS = 7 };
    FOR_VALUES (mass, 2, 80) {
        test_case("%g kg", mass);
        test_world *world = test_begin(SLEEPLESS);
        for (int i = 0; i < RINGS; i++)
            add_ring(world, i, -0.1 * i);
        test_add_part(world, "load", SPHERE(0.12) AT(0, -0.8, 0) ", 'mass': %g", mass);
        test_join(world, NULL, "attach", NUMBERED("ring", RINGS - 1), "load", NULL);
        test_apply(world, "{'op': 'impulse', 'part': 'load', 'impulse': [%g, 0, 0]}", 0.05 * mass);
        WATCH(world, 3) {
            assert_near(test_position(world, "load").y, -0.8, 0.008);
        }
        test_close(world);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WORLD_TEST(an_arm_of_servos_holds_level),
        WORLD_TEST(a_boom_lies_on_its_stops),
        WORLD_TEST(an_arm_gives_way_by_the_torque_that_its_shoulder_lacks),
        WORLD_TEST(a_chair_stands_on_five_casters_that_point_every_way),
        WORLD_TEST(a_press_stalls_on_the_blocks_under_it),
        WORLD_TEST(an_arch_stands_only_if_it_is_thick_enough),
        WORLD_TEST(interlocked_rings_carry_a_load_by_contact_alone)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
