/* What each sample does when it is left alone. Its keys and scripts are tested in tests/scene. */
#include "test_mechanics.h"

#include <stdio.h>

#define OPEN_SAMPLE(name) test_open_file((test_options){0}, SAMPLES_FOLDER "/" name ".json")

static double uprightness(const test_world *world, const char *part) {
    return test_direction(world, part, Y_AXIS).y;
}

static void the_car_crosses_the_hills(void **state) {
    (void)state;
    test_world *world = OPEN_SAMPLE("car");
    double highest = 0;
    for (int step = 0; step < 20 * RATE; step++) {
        test_step(world, 1);
        highest = fmax(highest, test_position(world, "chassis").y);
        assert_above(uprightness(world, "chassis"), 0.9);
    }
    assert_above(highest, 2.5);
    assert_above(test_position(world, "chassis").x, 90); /* the hills end at 88 */
    assert_near(test_position(world, "chassis").z, 0, 4);
    assert_near(dvec3_length(test_velocity(world, "chassis")), 12 * 0.45, 0.05);

    double sag = 0;
    static const char *const struts[] = {"front left", "front right", "rear left", "rear right"};
    for (size_t i = 0; i < COUNT(struts); i++)
        sag += test_coordinate(world, struts[i]);
    assert_near(sag, 800 * GRAVITY / 22000, 0.01);
    test_close(world);
}

static void the_crane_lifts_its_load(void **state) {
    (void)state;
    test_world *world = OPEN_SAMPLE("crane");
    double cable = test_span(world, "cable");
    test_run(world, 8);
    assert_near(test_coordinate(world, "luff"), 0.3, 0.002);
    double rise = 6.8 * sin(0.3) + 0.2 * (1 - cos(0.3)); /* of the jib's tip */
    assert_near(test_position(world, "load").y, 0.5 + rise, 0.02);
    assert_near(test_span(world, "cable"), cable, 0.005);
    assert_near(test_constraint(world, "cable").force, 820 * GRAVITY, 80);
    assert_above(uprightness(world, "load"), 0.99);
    test_close(world);
}

static void the_rope_bridge_bears_its_barrel(void **state) {
    (void)state;
    enum { ROPES_A_SIDE = 17 };
    test_world *world = OPEN_SAMPLE("bridge");
    double furthest = -INFINITY;
    /* One crossing: with no rails, it wanders off the side in the end. */
    for (int step = 0; step < 5 * RATE; step++) {
        test_step(world, 1);
        furthest = fmax(furthest, test_position(world, "barrel").x);
        assert_above(test_position(world, "barrel").y, 3.5);
    }
    assert_above(furthest, 3);

    double span = 0, length = 0;
    for (int rope = 1; rope <= ROPES_A_SIDE; rope++) {
        span += test_span(world, NUMBERED("left rope", rope));
        length += test_constraint(world, NUMBERED("left rope", rope)).length;
    }
    assert_below(span, 1.01 * length);
    test_close(world);
}

static void the_boat_sails_across_the_wind(void **state) {
    (void)state;
    test_world *world = OPEN_SAMPLE("boat");
    test_run(world, 20);
    dvec3 velocity = test_velocity(world, "hull");
    assert_above(velocity.x, 2.5);
    assert_near(dvec3_dot(velocity, test_direction(world, "hull", Z_AXIS)), 0, 0.3);
    assert_near(test_position(world, "hull").y, 0.1, 0.1);
    assert_near(test_direction(world, "hull", Y_AXIS).z, 0.1, 0.08); /* it heels to leeward */

    test_apply(world, "{'op': 'set', 'settings': {'wind': [0, 0, 0]}}");
    test_run(world, 30);
    assert_below(dvec3_length(test_velocity(world, "hull")), 0.2);
    test_close(world);
}

static void the_glider_glides_straight(void **state) {
    (void)state;
    test_world *world = OPEN_SAMPLE("glider");
    dvec3 start = test_position(world, "fin");
    test_run(world, 20);
    dvec3 flown = dvec3_sub(test_position(world, "fin"), start);
    assert_above(flown.x, 550);
    assert_near(flown.x / -flown.y, 11, 3); /* its glide ratio */
    assert_near(flown.z, 0, 0.5);
    assert_above(uprightness(world, "fin"), 0.97);

    test_run(world, 30);
    assert_true(test_is_asleep(world, "fin"));
    assert_above(uprightness(world, "fin"), 0.97);
    test_close(world);
}

static void the_gear_train_keeps_its_ratios(void **state) {
    (void)state;
    test_world *world = OPEN_SAMPLE("gears");
    test_run(world, 20);
    double drive = test_coordinate(world, "drive");
    assert_near(test_spin(world, "pinion").z, 4, 0.01);
    assert_above(drive, 60);
    assert_near(test_coordinate(world, "first axle"), -drive / 3, 0.01);
    assert_near(test_coordinate(world, "second axle"), drive / 12, 0.01);
    assert_near(test_coordinate(world, "idler axle"), -drive / 6, 0.01);
    test_close(world);
}

static void the_walker_strides(void **state) {
    (void)state;
    const double foot_radius = 0.07, turn = 2 * M_PI / 3; /* s that the cranks take */
    test_world *world = OPEN_SAMPLE("walker");
    double highest = 0, slip = 0;
    int planted = 0, steps = (int)(2 * turn * RATE);
    for (int step = 0; step < steps; step++) {
        dvec3 before = test_position(world, "left front 1 foot");
        test_step(world, 1);
        dvec3 foot = test_position(world, "left front 1 foot");
        highest = fmax(highest, foot.y - foot_radius);
        if (foot.y < foot_radius + 0.002) {
            planted++;
            slip += fabs(foot.x - before.x);
        }
        assert_near(test_position(world, "body").y, 1.33, 0.05);
        assert_above(uprightness(world, "body"), 0.99);
    }
    /* A foot is lifted high and put down far ahead. While it is down, it only rolls on its ball. */
    double walked = test_position(world, "body").x;
    assert_vector_near(test_position(world, "body"), 4.2, 1.33, 0, 0.4);
    assert_above(highest, 0.25);
    assert_above(planted, steps / 6.0);
    assert_below(slip, 0.08 * walked);
    test_close(world);
}

static void the_clock_keeps_time(void **state) {
    (void)state;
    test_world *world = OPEN_SAMPLE("clock");
    test_run(world, 56);
    double swing = 0;
    int resting = 0;
    for (int step = 0; step < 4 * RATE; step++) {
        test_step(world, 1);
        swing = fmax(swing, test_coordinate(world, "pivot"));
        resting += fabs(test_spin(world, "escape wheel").z) < 0.03;
    }
    /* Its weight makes good what the air takes, and between beats the escapement holds it. */
    assert_near(swing, 0.105, 0.003);
    assert_above(resting, 2 * RATE);
    assert_near(test_coordinate(world, "seconds") * 60 / (2 * M_PI), 60, 0.5);
    assert_near(test_coordinate(world, "minutes") * 60 / (2 * M_PI), 1, 0.01);
    test_close(world);
}

static void the_ragdoll_tumbles_down_the_stairs_and_rests(void **state) {
    (void)state;
    static const char *const joints[] = {"waist",     "neck",      "left shoulder",  "left elbow",
                                         "left hip",  "left knee", "right shoulder", "right elbow",
                                         "right hip", "right knee"};
    test_world *world = OPEN_SAMPLE("ragdoll");
    for (int step = 0; step < 20 * RATE && !test_is_asleep(world, "pelvis"); step++) {
        test_step(world, 1);
        for (size_t i = 0; i < COUNT(joints); i++)
            assert_below(test_span(world, joints[i]), 0.02);
        assert_near(test_coordinate(world, "left knee"), -1.2, 1.2 + 0.15);
        assert_near(test_coordinate(world, "right elbow"), 1.2, 1.2 + 0.15);
    }
    assert_true(test_is_asleep(world, "pelvis"));
    assert_above(test_position(world, "pelvis").x, 2.7); /* the last two steps, or the ground */
    assert_below(test_position(world, "pelvis").y, 0.8);
    test_close(world);
}

static void the_stack_stands_until_the_ball_hits_it(void **state) {
    (void)state;
    test_world *world = OPEN_SAMPLE("stack");
    test_run(world, 3);
    assert_int_equal(test_status(world).awake_bodies, 0);
    assert_vector_near(test_position(world, "brick 11.1"), 0, 5.25, 0, 0.01);

    test_set(world, CAIRN_PART, "ball", "'velocity': [0, 0, -15]");
    test_run(world, 3);
    int knocked_out = 0; /* the wall may bridge the hole */
    for (int course = 1; course <= 4; course++)
        for (int place = 1; place <= 12 - course; place++) {
            char name[32];
            snprintf(name, sizeof name, "brick %d.%d", course, place);
            knocked_out += test_position(world, name).z < -1;
        }
    assert_above(knocked_out, 6);
    assert_below(test_position(world, "ball").z, -3);
    test_close(world);
}

static void drive_track(test_world *world, const char *axle, double speed) {
    for (int wheel = 1; wheel <= 4; wheel++)
        test_set(world, CAIRN_CONSTRAINT, NUMBERED(axle, wheel), "'motor': {'speed': %g}", speed);
}

static void the_tank_turns_on_the_spot_and_keeps_its_tracks(void **state) {
    (void)state;
    test_world *world = OPEN_SAMPLE("tank");
    drive_track(world, "left axle", -6);
    drive_track(world, "right axle", 6);
    test_run(world, 1.5);
    assert_below(test_direction(world, "hull", X_AXIS).z, -0.6);
    assert_vector_near(test_position(world, "hull"), 0, 0.67, 0, 0.1);
    for (int shoe = 1; shoe <= 22; shoe++) {
        dvec3 offset = dvec3_sub(test_position(world, NUMBERED("right shoe", shoe)),
                                 test_position(world, "hull"));
        assert_near(dvec3_dot(offset, test_direction(world, "hull", Z_AXIS)), 1.05, 0.02);
    }
    test_close(world);
}

static void the_catapult_holds_until_its_rope_is_cut(void **state) {
    (void)state;
    test_world *world = OPEN_SAMPLE("catapult");
    test_run(world, 1);
    assert_near(test_coordinate(world, "hinge"), 0, 0.01);
    assert_above(test_position(world, "banner").y, 4);
    test_apply(world, "{'op': 'set', 'constraint': 'rope', 'values': {'broken': true}}");
    test_run(world, 4);
    assert_above(test_position(world, "boulder").x, 11); /* the wall is at 10.5 */
    assert_below(test_position(world, "banner").y, 2.5);
    test_close(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {WORLD_TEST(the_car_crosses_the_hills),
                                       WORLD_TEST(the_tank_turns_on_the_spot_and_keeps_its_tracks),
                                       WORLD_TEST(the_crane_lifts_its_load),
                                       WORLD_TEST(the_rope_bridge_bears_its_barrel),
                                       WORLD_TEST(the_boat_sails_across_the_wind),
                                       WORLD_TEST(the_glider_glides_straight),
                                       WORLD_TEST(the_gear_train_keeps_its_ratios),
                                       WORLD_TEST(the_walker_strides),
                                       WORLD_TEST(the_clock_keeps_time),
                                       WORLD_TEST(the_catapult_holds_until_its_rope_is_cut),
                                       WORLD_TEST(the_ragdoll_tumbles_down_the_stairs_and_rests),
                                       WORLD_TEST(the_stack_stands_until_the_ball_hits_it)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
