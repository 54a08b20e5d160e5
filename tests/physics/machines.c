/* Joints that work together: gears, linkages and a car. */
#include "solids.h"

static void gears_pass_on_inertia_by_the_square_of_their_ratio(void **state) {
    (void)state;
    test_world *world = test_begin(WEIGHTLESS);
    test_add_part(world, "pinion", CUBE(1) ", 'mass': 6");
    test_add_part(world, "wheel", CUBE(1) AT(3, 0, 0) ", 'mass': 600");
    test_join(world, "in", "hinge", NULL, "pinion", "'motor': {'speed': 100, 'max_force': 10}");
    test_join(world, "out", "hinge", NULL, "wheel", "'axis': [1, 0, 0]");
    test_join(world, NULL, "gear", "in", "out", "'ratio': -0.2");
    test_run(world, 5);
    assert_near(test_spin(world, "pinion").y, 5 * 10 / (1 + 100 * 0.04), 0.02);
    assert_near(test_coordinate(world, "out"), -0.2 * test_coordinate(world, "in"), 1e-3);
    test_close(world);
}

static void a_falling_rack_turns_its_pinion(void **state) {
    (void)state;
    test_world *world = test_begin(NULL);
    test_add_part(world, "pinion", CUBE(1) ", 'mass': 6");
    test_add_part(world, "rack", BOX(0.1, 4, 0.1) AT(2, 0, 0) ", 'mass': 4");
    test_join(world, "axle", "hinge", NULL, "pinion", "'axis': [0, 0, 1]");
    test_join(world, "guide", "slider", NULL, "rack", NULL);
    test_join(world, NULL, "gear", "axle", "guide", "'ratio': 0.25");
    test_run(world, 2);
    assert_near(test_velocity(world, "rack").y, -2 * GRAVITY * 4 / (4 + 16), 0.01);
    assert_near(test_coordinate(world, "guide"), 0.25 * test_coordinate(world, "axle"), 1e-3);
    test_close(world);
}

static void a_gear_added_later_meshes_where_things_stand(void **state) {
    (void)state;
    test_world *world = test_begin(WEIGHTLESS);
    test_add_part(world, "pinion", CUBE(1));
    test_add_part(world, "wheel", CUBE(1) AT(3, 0, 0));
    test_join(world, "in", "hinge", NULL, "pinion", "'motor': {'speed': 4}");
    test_join(world, "out", "hinge", NULL, "wheel", NULL);
    test_run(world, 2);
    test_join(world, "mesh", "gear", "in", "out", "'ratio': 2");
    test_run(world, 1);
    assert_near(test_coordinate(world, "out"), 8, 0.02);
    test_set(world, CAIRN_CONSTRAINT, "mesh", "'ratio': -1");
    test_run(world, 1);
    assert_near(test_coordinate(world, "out"), 4, 0.05);
    test_close(world);
}

static void add_bar(test_world *world, const char *name, dvec3 from, dvec3 to) {
    dvec3 along = dvec3_sub(to, from), middle = dvec3_add_scaled(from, along, 0.5);
    double angle = atan2(along.y, along.x);
    test_add_part(world, name,
                  BOX(%g, 0.1, 0.1) AT(%g, %g, 0) ", 'rotation': [0, 0, %.9g, %.9g], 'group': 1",
                                       dvec3_length(along), middle.x, middle.y, sin(angle / 2),
                                       cos(angle / 2));
}

static void add_pin(test_world *world, const char *name, const char *a, const char *b, dvec3 at) {
    test_join(world, name, "hinge", a, b, "'at': [%g, %g, 0], 'axis': [0, 0, 1]", at.x, at.y);
}

static void a_four_bar_linkage_follows_its_geometry(void **state) {
    (void)state;
    const dvec3 pins[4] = {{0, 0, 0}, {1, 0, 0}, {4, 3, 0}, {4, 0, 0}};
    static const char *const bars[] = {NULL, "crank", "coupler", "rocker", NULL};
    test_world *world = test_begin(NULL);
    for (int i = 0; i < 3; i++)
        add_bar(world, bars[i + 1], pins[i], pins[i + 1]);
    for (int i = 0; i < 3; i++)
        add_pin(world, NUMBERED("pin", i), bars[i], bars[i + 1], pins[i]);
    add_pin(world, "pin 3", NULL, "rocker", pins[3]);
    test_set(world, CAIRN_CONSTRAINT, "pin 0", "'motor': {'speed': 3}");
    test_run(world, 0.5);
    for (int step = 0; step < 5 * RATE; step++) {
        test_step(world, 1);
        double angle = test_coordinate(world, "pin 0");
        double diagonal = hypot(4 - cos(angle), sin(angle));
        double opening = atan2(sin(angle), 4 - cos(angle)) +
                         acos((diagonal * diagonal + 9 - 18) / (6 * diagonal));
        assert_near(test_coordinate(world, "pin 3"), PI / 2 - opening, 2e-3);
    }
    assert_near(test_coordinate(world, "pin 0"), 16.5, 0.05);
    test_close(world);
}

static void a_hard_crank_drives_a_slider(void **state) {
    (void)state;
    test_world *world = test_begin(NULL);
    add_bar(world, "crank", (dvec3){0, 0, 0}, (dvec3){0.5, 0, 0});
    add_bar(world, "rod", (dvec3){0.5, 0, 0}, (dvec3){2.5, 0, 0});
    test_add_part(world, "block", CUBE(0.6) AT(2.5, 0, 0));
    test_join(world, NULL, "motor", NULL, "crank",
              "'at': [0, 0, 0], 'axis': [0, 0, 1], 'speed': 6");
    add_pin(world, NULL, "crank", "rod", (dvec3){0.5, 0, 0});
    add_pin(world, NULL, "rod", "block", (dvec3){2.5, 0, 0});
    test_join(world, NULL, "slider", NULL, "block", "'axis': [1, 0, 0]");
    for (int step = 1; step < 3 * RATE; step++) {
        test_step(world, 1);
        double angle = 6.0 * step / RATE;
        assert_vector_near(test_position(world, "block"),
                           0.5 * cos(angle) + sqrt(4 - pow(0.5 * sin(angle), 2)), 0, 0, 3e-3);
    }
    test_close(world);
}

/* Its wheelbase is 2 m. Wheels 0 and 1 are in front and steer; the others drive. */
static test_world *open_car(void) {
    test_world *world = test_begin_on_ground(NULL);
    test_add_part(world, "body", BOX(2.6, 0.3, 1) AT(0, 0.6, 0) ", 'mass': 400");
    for (int i = 0; i < 4; i++) {
        test_add_part(world, NUMBERED("wheel", i),
                      CYLINDER(0.3, 0.1) LYING AT(%d, 0.3, %g) ", 'mass': 10, 'friction': 2",
                                                  i < 2 ? 1 : -1, i % 2 ? 0.6 : -0.6);
        test_join(world, NUMBERED("strut", i), "suspension", "body", NUMBERED("wheel", i),
                  "'stiffness': 15000, 'damping': 1500, 'limits': [-0.1, 0.2], %s",
                  i < 2 ? "'steering': {'speed': 1, 'max_force': 2000, 'limits': [-0.25, 0.25]}"
                        : "'motor': {'speed': 0, 'max_force': 40}");
    }
    return world;
}

static void a_car_sags_by_its_weight_until_its_stops(void **state) {
    (void)state;
    test_world *world = open_car();
    test_run(world, 4);
    assert_near(test_coordinate(world, "strut 0"), 100 * GRAVITY / 15000, 1e-3);
    assert_true(test_is_asleep(world, "body"));
    test_set(world, CAIRN_PART, "body", "'mass': 4000");
    test_run(world, 3);
    assert_near(test_coordinate(world, "strut 0"), 0.2, 3e-3);
    test_close(world);
}

static void a_car_steers_to_its_limit_and_turns_by_its_wheelbase(void **state) {
    (void)state;
    test_world *world = open_car();
    for (int i = 0; i < 4; i++)
        test_set(world, CAIRN_CONSTRAINT, NUMBERED("strut", i), "%s",
                 i < 2 ? "'steering': {'angle': 1}" : "'motor': {'speed': -8}");
    test_run(world, 8);
    dvec3 axle = test_direction(world, "wheel 0", Y_AXIS);
    assert_near(dvec3_dot(axle, test_direction(world, "body", X_AXIS)), sin(0.25), 0.01);
    double curvature = test_spin(world, "body").y / dvec3_length(test_velocity(world, "body"));
    assert_near(curvature, tan(0.25) / 2, 0.02);
    test_close(world);
}

static void a_knee_snaps_through_its_dead_centre_and_lifts_its_weight_again(void **state) {
    (void)state;
    const dvec3 pins[3] = {{0, 0, 0}, {0.8, -0.6, 0}, {0, -1.2, 0}};
    const double drop = 0.8;
    FOR_VALUES (mass, 10, 100, 1000) {
        test_case("%g times a bar's mass", mass);
        test_world *world = test_begin(NULL);
        for (int i = 0; i < 2; i++) {
            add_bar(world, NUMBERED("bar", i), pins[i], pins[i + 1]);
            test_set(world, CAIRN_PART, NUMBERED("bar", i), "'mass': 1");
        }
        test_add_part(world, "weight", CUBE(0.2) AT(0, -1.2, 0) ", 'group': 1, 'mass': %g", mass);
        add_pin(world, NULL, NULL, "bar 0", pins[0]);
        add_pin(world, NULL, "bar 0", "bar 1", pins[1]);
        add_pin(world, NULL, "bar 1", "weight", pins[2]);
        test_join(world, NULL, "slider", NULL, "weight", "'axis': [0, 1, 0]");
        assert_near(test_next_peak(world, "weight"), pins[2].y, 0.1 * drop);
        assert_below(test_position(world, "bar 0").x, 0);
        test_close(world);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WORLD_TEST(gears_pass_on_inertia_by_the_square_of_their_ratio),
        WORLD_TEST(a_falling_rack_turns_its_pinion),
        WORLD_TEST(a_gear_added_later_meshes_where_things_stand),
        WORLD_TEST(a_four_bar_linkage_follows_its_geometry),
        WORLD_TEST(a_hard_crank_drives_a_slider),
        WORLD_TEST(a_car_sags_by_its_weight_until_its_stops),
        WORLD_TEST(a_car_steers_to_its_limit_and_turns_by_its_wheelbase),
        WORLD_TEST(a_knee_snaps_through_its_dead_centre_and_lifts_its_weight_again)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
