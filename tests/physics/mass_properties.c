/* A part's own centre of mass and inertia. */
#include "test_mechanics.h"

#define CENTRE(x, y, z) ", 'centre_of_mass': [" #x ", " #y ", " #z "]"
#define INERTIA(x, y, z) ", 'inertia': [" #x ", " #y ", " #z "]"

static void strike(test_world *world, const char *part, dvec3 impulse, dvec3 at) {
    test_apply(world,
               "{'op': 'impulse', 'part': '%s', 'impulse': [%g, %g, %g], 'at': [%g, %g, %g]}", part,
               impulse.x, impulse.y, impulse.z, at.x, at.y, at.z);
}

static void a_part_spins_about_its_centre_of_mass(void **state) {
    (void)state;
    test_world *world = test_begin(WEIGHTLESS);
    test_add_part(world, "hammer", CUBE(1) CENTRE(2, 0, 0) SPINNING(0, 0, 1));
    test_run(world, 1);
    assert_vector_near(test_position(world, "hammer"), 2 - 2 * cos(1), -2 * sin(1), 0, 1e-4);
    assert_vector_near(test_velocity(world, "hammer"), 0, 0, 0, 0);
    test_close(world);
}

static void an_impulse_and_a_push_act_at_the_centre_of_mass(void **state) {
    (void)state;
    test_world *world = test_begin(WEIGHTLESS);
    test_add_part(world, "hammer", CUBE(1) CENTRE(0.4, 0, 0) ", 'mass': 2");
    test_apply(world, "{'op': 'impulse', 'part': 'hammer', 'impulse': [0, 2, 0]}");
    test_apply(world, "{'op': 'push', 'part': 'hammer', 'force': [0, 0, %d]}", 2 * RATE);
    test_step(world, 1);
    assert_vector_near(test_velocity(world, "hammer"), 0, 1, 1, 1e-5);
    assert_vector_near(test_spin(world, "hammer"), 0, 0, 0, 1e-6);
    test_close(world);
}

static void an_inertia_lies_along_its_own_axes(void **state) {
    (void)state;
    /* A third of a turn about (1, 1, 1) takes x to y, y to z and z to x. */
    test_world *world = test_begin(WEIGHTLESS);
    test_add_part(world, "rotor",
                  SPHERE(1) ", 'mass': 7" INERTIA(2, 4, 5) ", 'inertia_rotation': [1, 1, 1, 1]");
    strike(world, "rotor", Y_AXIS, (dvec3){1, 0, -1});
    strike(world, "rotor", X_AXIS, Z_AXIS);
    assert_vector_near(test_spin(world, "rotor"), 1.0 / 5, 1.0 / 2, 1.0 / 4, 1e-5);
    test_close(world);
}

static void a_point_with_an_inertia_turns(void **state) {
    (void)state;
    test_world *world = test_begin(WEIGHTLESS);
    test_add_part(world, "flywheel", POINT INERTIA(2, 2, 2) SPINNING(0, 0, 1));
    test_add_part(world, "particle", POINT CENTRE(1, 0, 0));
    test_step(world, 1);
    test_set(world, CAIRN_PART, "particle", "'spin': [0, 0, 1]");
    test_apply(world, "{'op': 'push', 'part': 'flywheel', 'torque': [0, 0, %d]}", RATE);
    test_step(world, 1);
    assert_vector_near(test_spin(world, "flywheel"), 0, 0, 1.5, 1e-5);
    assert_vector_near(test_spin(world, "particle"), 0, 0, 0, 0);
    test_close(world);
}

static void a_compound_sums_its_parts_own(void **state) {
    (void)state;
    /* Masses of 1 and 3 kg at x = -1 and 3 balance at x = 2. About z that is 9 + 3 kg·m², and the
     * parts add 1 and, being turned, the 7 that the second has about its y. */
    test_world *world = test_begin(WEIGHTLESS);
    test_add_part(world, "light", CUBE(1) ", 'mass': 1" CENTRE(-1, 0, 0) INERTIA(1, 1, 1));
    test_add_part(world, "heavy",
                  CUBE(1) AT(2, 0, 0) LYING ", 'mass': 3" CENTRE(1, 0, 0) INERTIA(5, 7, 6));
    test_join(world, NULL, "attach", "light", "heavy", NULL);
    strike(world, "light", (dvec3){0, 4, 0}, (dvec3){7, 0, 0});
    assert_vector_near(test_spin(world, "heavy"), 0, 0, 1, 1e-5);
    assert_vector_near(test_velocity(world, "heavy"), 0, 2, 0, 1e-5);
    assert_vector_near(test_velocity(world, "light"), 0, -2, 0, 1e-5);
    test_close(world);
}

static void a_pendulum_swings_by_its_own_inertia(void **state) {
    (void)state;
    const double mass = 2, arm = 0.5, moment = 1.5, swing = 0.05;
    double frequency = sqrt(mass * GRAVITY * arm / (moment + mass * arm * arm));
    test_world *world = test_begin(SLEEPLESS);
    test_add_part(world, "bob",
                  CUBE(0.2) ", 'mass': %g" CENTRE(0, % g, 0) INERTIA(1, 1, % g)
                      MOVING(%g, 0, 0) SPINNING(0, 0, %g), mass, -arm, moment,
                                                swing * frequency * arm, swing * frequency);
    test_join(world, "pivot", "hinge", NULL, "bob", "'axis': [0, 0, 1]");
    test_run(world, 3);
    assert_near(test_coordinate(world, "pivot"), swing * sin(3 * frequency), 0.02 * swing);
    assert_vector_near(test_position(world, "bob"), 0, 0, 0, 1e-3);
    test_close(world);
}

static void a_box_tips_once_its_centre_overhangs(void **state) {
    (void)state;
    test_world *world = test_begin(NULL);
    test_add_part(world, "table", BOX(2, 1, 8) TERRAIN AT(-1, -0.5, 0));
    test_add_part(world, "stays", BOX(2, 0.2, 1) AT(0.5, 0.1, 2) CENTRE(-0.6, 0, 0));
    test_add_part(world, "falls", BOX(2, 0.2, 1) AT(-0.5, 0.1, -2) CENTRE(0.6, 0, 0));
    test_run(world, 3);
    assert_vector_near(test_position(world, "stays"), 0.5, 0.1, 2, 5e-3);
    assert_below(test_position(world, "falls").y, -1);
    test_close(world);
}

static void a_weighted_ball_rights_itself_and_keeps_its_shape(void **state) {
    (void)state;
    test_world *world = test_begin_on_ground(NULL);
    test_add_part(world, "doll",
                  SPHERE(0.5) AT(0, 0.5, 0) CENTRE(0.3, 0, 0) ", 'angular_damping': 8");
    for (int step = 0; step < 10 * RATE; step++) {
        test_step(world, 1);
        assert_near(test_position(world, "doll").y, 0.5, 5e-3);
    }
    assert_vector_near(test_direction(world, "doll", X_AXIS), 0, -1, 0, 0.05);
    assert_near(test_position(world, "doll").x, 0.5 * PI / 2, 0.05);
    test_close(world);
}

static void a_shape_that_circles_its_centre_hits_what_is_in_its_way(void **state) {
    (void)state;
    /* Its shape moves at 30 m/s, five radii a step, while its centre of mass stands still. */
    test_world *world = test_begin(WEIGHTLESS);
    test_add_part(world, "head",
                  SPHERE(0.1) AT(3, 0, 0) CENTRE(-3, 0, 0)
                                     SPINNING(0, 0, 10) ", 'mass': 1e6" INERTIA(1e6, 1e6, 1e6));
    test_add_part(world, "wall", BOX(0.05, 1, 1) AT(0, 3, 0) ", 'mass': 1");
    test_step(world, 12);
    assert_below(test_velocity(world, "wall").x, -25);
    test_close(world);
}

static void ballast_keeps_a_float_upright(void **state) {
    (void)state;
    test_world *world = test_begin(NULL);
    test_add_force(world, NULL, "'type': 'water', 'drag': 4");
    test_add_part(world, "buoy", SPHERE(0.5) ", 'density': 500" CENTRE(0.3, 0, 0));
    test_run(world, 15);
    assert_vector_near(test_direction(world, "buoy", X_AXIS), 0, -1, 0, 0.02);
    assert_near(test_position(world, "buoy").y, 0, 0.01);
    test_close(world);
}

static void changing_them_moves_nothing_and_can_be_undone(void **state) {
    (void)state;
    test_world *world = test_begin(WEIGHTLESS);
    test_add_part(world, "ramp",
                  "'shape': {'type': 'wedge', 'size': [1, 3, 3]}, 'mass': 1" CENTRE(0, 0, 0));
    test_step(world, 1);
    test_set(world, CAIRN_PART, "ramp", "'centre_of_mass': null");
    assert_vector_near(test_position(world, "ramp"), 0, 0, 0, 1e-6);
    strike(world, "ramp", X_AXIS, (dvec3){0, -0.5, -0.5});
    assert_vector_near(test_spin(world, "ramp"), 0, 0, 0, 1e-6);
    assert_contains(
        test_apply(world, "{'op': 'set', 'part': 'ramp', 'values': {'inertia': [1, 2, 3]}}"),
        "'inertia': null");
    assert_contains(
        test_apply_refused(world,
                           "{'op': 'set', 'part': 'ramp', 'values': {'inertia': [1, 1e20, 1]}}"),
        "inertia[1]: with a mass of 1 kg its radius of gyration is 1e+10 m");
    test_close(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WORLD_TEST(a_part_spins_about_its_centre_of_mass),
        WORLD_TEST(an_impulse_and_a_push_act_at_the_centre_of_mass),
        WORLD_TEST(an_inertia_lies_along_its_own_axes),
        WORLD_TEST(a_point_with_an_inertia_turns),
        WORLD_TEST(a_compound_sums_its_parts_own),
        WORLD_TEST(a_pendulum_swings_by_its_own_inertia),
        WORLD_TEST(a_box_tips_once_its_centre_overhangs),
        WORLD_TEST(a_weighted_ball_rights_itself_and_keeps_its_shape),
        WORLD_TEST(a_shape_that_circles_its_centre_hits_what_is_in_its_way),
        WORLD_TEST(ballast_keeps_a_float_upright),
        WORLD_TEST(changing_them_moves_nothing_and_can_be_undone)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
