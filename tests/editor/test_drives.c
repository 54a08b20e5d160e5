/* Chains, ropes, tracks, gears and skid steering. A new world is seen from +x and +z. */
#include "fixture.h"

#include "tools/part_meshes.h"
#include "tools/route.h"

#include <formats/list.h>

#define WORLD(parts, constraints)                                                           \
    "{'cairn': 1, 'parts': [{'layer': 'terrain', 'shape': {'type': 'plane'}}, " parts "], " \
    "'constraints': [" constraints "], 'app': {'cairn.scene': {'entities': [{'camera': "    \
    "{'position': [0, 5, 10], 'target': [0, 2, 0]}}]}}}"
#define WHEEL(name, radius, x, y, z)                                                             \
    "{'name': '" name "', 'shape': {'type': 'cylinder', 'radius': " #radius ", 'length': 0.4}, " \
    "'position': [" #x ", " #y ", " #z "], 'rotation': [0.70710678, 0, 0, 0.70710678]}"
#define BLOCK(name, x, y, more)                                                                \
    "{'name': '" name "', 'shape': {'type': 'box', 'size': [0.5, 0.5, 0.5]}, 'position': [" #x \
    ", " #y ", 0], " more "}"

static double random_between(uint64_t *random, double low, double high) {
    return low + (high - low) * random_below(random, 1001) / 1000;
}

static void hold_key(editor *self, const char *key, uint32_t steps) {
    runner *run = self->document->runner;
    runner_step(run, 1);
    runner_key(run, key, true);
    runner_step(run, steps);
    runner_key(run, key, false);
}

/* Routes */

static void a_loop_has_equal_links_and_clears_its_wheels(void **state) {
    (void)state;
    uint64_t random = 2;
    for (int round = 0; round < 100; round++) {
        arena memory = {0};
        route way = {.count = 2 + random_below(&random, 5), .is_loop = true};
        dquat tilt = dquat_about(dvec3_normalize(DVEC3(1, 2, 3)), random_between(&random, 0, 6));
        FOR_EACH_OF (wheel, way.stops, way.count) {
            wheel->point.x = random_between(&random, -3, 3);
            wheel->point.y = random_between(&random, -3, 3);
            wheel->point = dquat_rotate(tilt, wheel->point);
            wheel->axis = dquat_rotate(tilt, dvec3_axis(2));
            wheel->radius = random_between(&random, 0.4, 1);
        }
        byte_buffer pins = route_pins(&memory, &way, 0.3);
        const dvec3 *pin = LIST_ITEMS(&pins, dvec3);
        size_t links = LIST_COUNT(&pins, dvec3) - 1;
        assert_true(links >= 6 && links % 2 == 0);
        assert_at(pin[links], pin[0], 0);
        for (size_t link = 0; link < links; link++) {
            assert_close(dvec3_distance(pin[link], pin[link + 1]), dvec3_distance(pin[0], pin[1]),
                         1e-9);
            FOR_EACH_OF (wheel, way.stops, way.count)
                assert_true(dvec3_distance(pin[link], wheel->point) > 0.999 * wheel->radius);
        }
        FOR_EACH_OF (wheel, way.stops, way.count)
            assert_true(route_encloses(&pins, wheel->axis, wheel->point));
        assert_false(route_encloses(&pins, way.stops[0].axis, dquat_rotate(tilt, DVEC3(5, 0, 0))));
        arena_release(&memory);
    }
}

/* Chains and ropes */

static void a_chain_hangs_between_two_posts(void **state) {
    (void)state;
    editor *self = editor_open(WORLD(
        BLOCK("left", -2, 3, "'layer': 'terrain'") ", " BLOCK("right", 2, 3, "'layer': 'terrain'"),
        ""));
    char *before = world_text(self);
    use_tool(self, "chain");
    click(self, DVEC3(-1.75, 3, 0));
    click(self, DVEC3(1.75, 3, 0));
    click(self, DVEC3(1.75, 3, 0));
    assert_int_equal(settle(self)->part_count, 14);
    assert_int_equal(settle(self)->constraint_count, 15);
    runner_step(self->document->runner, 90);
    assert_close(pose_of(self, "link 7").position.y, 3 - 0.1 * 3.375, 0.02);
    assert_close(worst_joint_gap(self), 0, 0.002);
    runner_stop(self->document->runner, false);
    document_undo(self->document);
    assert_world_is(self, before);

    set_option(self, "Link", 0.05);
    set_option(self, "Sag", 200);
    click(self, DVEC3(-1.75, 3, 0));
    click(self, DVEC3(30, 0, -30));
    self->tolerant = true;
    type_keys(self, "\r");
    settle_refused(self, "from 1 to 2000 links");
    free(before);
    editor_close(self);
}

static void a_rope_over_a_pulley_lifts_the_lighter_load(void **state) {
    (void)state;
    editor *self = editor_open(
        WORLD(WHEEL("pulley", 0.6, 0, 4, 0) ", " BLOCK("heavy", -0.65, 2, "'mass': 60") ", " BLOCK(
                  "light", 0.65, 2, "'mass': 30"),
              "{'type': 'hinge', 'b': 'pulley', 'axis': [0, 0, 1]}"));
    use_tool(self, "chain");
    set_choice(self, "Kind", "Rope");
    click(self, DVEC3(-0.65, 2.25, 0));
    click(self, DVEC3(0, 4, 0.2));
    click(self, DVEC3(0.65, 2.25, 0));
    type_keys(self, "\r");
    runner_step(self->document->runner, 60);
    double rise = pose_of(self, "light").position.y - 2;
    assert_true(rise > 0.3);
    assert_close(pose_of(self, "heavy").position.y, 2 - rise, 0.1);
    editor_close(self);
}

#define SPROCKETS(second_z)                                                               \
    WORLD(WHEEL("small", 0.4, -1, 3, 0) ", " WHEEL("large", 0.8, 1, 3, second_z),         \
          "{'name': 'drive', 'type': 'hinge', 'b': 'small', 'axis': [0, 0, 1], 'motor': " \
          "{'speed': 3}}, {'name': 'driven', 'type': 'hinge', 'b': 'large', 'axis': [0, 0, -1]}")

static void a_chain_round_sprockets_drives_them(void **state) {
    (void)state;
    editor *self = editor_open(SPROCKETS(0));
    use_tool(self, "chain");
    click(self, DVEC3(-1, 3, 0.2));
    click(self, DVEC3(1, 3, 0.2));
    type_keys(self, "\r");
    dvec3 start = pose_of(self, "link 5").position;
    runner_step(self->document->runner, 60);
    assert_close(constraint_of(self, "drive")->coordinate, 3, 0.1);
    assert_close(constraint_of(self, "driven")->coordinate, -1.5, 0.05);
    assert_true(dvec3_distance(pose_of(self, "link 5").position, start) > 0.7);
    assert_close(pose_of(self, "link 5").position.z, 0, 0.001);
    editor_close(self);
}

static void no_loop_goes_round_wheels_in_two_planes(void **state) {
    (void)state;
    editor *self = editor_open(SPROCKETS(1));
    use_tool(self, "chain");
    click(self, DVEC3(-1, 3, 0.2));
    click(self, DVEC3(1, 3, 1.2));
    type_keys(self, "\r");
    assert_int_equal(settle(self)->part_count, 2);
    assert_non_null(strstr(toolbox_hint(self->toolbox), "one plane"));
    editor_close(self);
}

/* Vehicles */

static editor *build_vehicle(const char *steering, int axles) {
    editor *self = editor_open(NULL);
    use_tool(self, "place");
    set_choice(self, "Shape", "Slab");
    click(self, DVEC3_ZERO);
    use_tool(self, "wheel");
    set_choice(self, "Steer", steering);
    set_option(self, "Speed", 4);
    for (int axle = 0; axle < axles; axle++)
        click(self, dvec3_add(pose_of(self, "slab").position,
                              DVEC3(2.5 * axle / (axles - 1) - 1.25, 0.15, 0.75)));
    assert_int_equal(settle(self)->part_count, 1 + 2 * axles);
    return self;
}

/* Positive is to the left. */
static double heading_of(editor *self) {
    dvec3 forward = dtransform_axis(pose_of(self, "slab"), 0);
    return atan2(-forward.z, forward.x);
}

static void drives_and_turns_on_the_spot(editor *self) {
    for (int left = -1; left <= 1; left += 2) {
        hold_key(self, left > 0 ? "a" : "d", 60);
        assert_true(left * heading_of(self) > 0.4);
        assert_at(dvec3_reject(pose_of(self, "slab").position, DVEC3_UP), DVEC3_ZERO, 0.4);
        runner_stop(self->document->runner, false);
    }
    hold_key(self, "w", 80);
    assert_true(pose_of(self, "slab").position.x > 3);
    assert_close(heading_of(self), 0, 0.05);
}

static void skid_wheels_drive_and_turn(void **state) {
    (void)state;
    editor *self = build_vehicle("Skid", 2);
    drives_and_turns_on_the_spot(self);
    editor_close(self);
}

static void mirrored_skid_wheels_drive_and_turn(void **state) {
    (void)state;
    editor *self = build_vehicle("Skid", 2);
    select_parts(self, "wheel 2,wheel 4");
    document_delete(self->document);
    select_parts(self, "wheel,wheel 3");
    document_mirror(self->document, 2);
    drives_and_turns_on_the_spot(self);
    editor_close(self);
}

static void tracks_make_a_car_steer_by_skidding(void **state) {
    (void)state;
    editor *self = build_vehicle("At the front", 3);
    char *before = world_text(self);
    use_tool(self, "chain");
    set_choice(self, "Kind", "Track");
    click(self, DVEC3(-1.25, 0.45, 1.11));
    click(self, DVEC3(1.25, 0.45, 1.11));
    type_keys(self, "\r");
    assert_int_equal(settle(self)->part_count, 7 + 2 * 20);
    assert_null(value_get(inspect(self, ITEM_CONSTRAINT, "axle 5")->value, "steering"));
    assert_close(worst_joint_gap(self), 0, 1e-6);
    drives_and_turns_on_the_spot(self);
    assert_close(pose_of(self, "shoe 9").position.z - pose_of(self, "slab").position.z, 0.95, 0.1);
    runner_stop(self->document->runner, false);

    dvec3 shoe = pose_of(self, "shoe 33").position;
    select_parts(self, "slab");
    use_tool(self, "move");
    type_keys(self, "z2\r");
    assert_at(pose_of(self, "shoe 33").position, dvec3_add(shoe, DVEC3(0, 0, 2)), 1e-5);
    assert_close(worst_joint_gap(self), 0, 1e-5);
    document_undo(self->document);
    document_undo(self->document);
    assert_world_is(self, before);
    free(before);
    editor_close(self);
}

/* Gears */

typedef struct toothed {
    dtransform frame;
    int teeth;
} toothed;

#define MODULE 0.06

static dvec3 outline_of(const toothed *gear, int index) {
    return dtransform_point(
        gear->frame, dvec3_scale(gear_outline_point(gear->teeth, index), MODULE * gear->teeth / 2));
}

/* By the parity of the edges that a ray along x crosses. The gear's axis is z. */
static bool is_inside(const toothed *gear, dvec3 point) {
    bool inside = false;
    for (int index = 0; index < gear->teeth * GEAR_POINTS_A_TOOTH; index++) {
        dvec3 a = outline_of(gear, index), b = outline_of(gear, index + 1);
        inside ^= (a.y > point.y) != (b.y > point.y) &&
                  point.x < a.x + (b.x - a.x) * (point.y - a.y) / (b.y - a.y);
    }
    return inside;
}

/* The tips of the second gear reach between the teeth of the first, and into none of them. */
static void assert_meshed(const toothed *first, const toothed *second) {
    int reaching = 0;
    assert_close(dvec3_distance(first->frame.position, second->frame.position),
                 MODULE * (first->teeth + second->teeth) / 2, 1e-4);
    for (int index = 0; index < second->teeth * GEAR_POINTS_A_TOOTH; index++) {
        dvec3 corner = outline_of(second, index);
        if (dvec3_distance(corner, first->frame.position) > MODULE * (first->teeth / 2.0 + 1))
            continue;
        reaching++;
        assert_false(is_inside(first, corner));
    }
    assert_true(reaching > 0);
}

#define BOARD                                                                                     \
    WORLD("{'name': 'board', 'layer': 'terrain', 'shape': {'type': 'box', 'size': [8, 8, 0.2]}, " \
          "'position': [0, 2, -0.1]}",                                                            \
          "")

static void gears_mesh_at_any_bearing_and_stay_meshed(void **state) {
    (void)state;
    uint64_t random = 7;
    editor *self = editor_open(BOARD);
    use_tool(self, "gear");
    set_choice(self, "Drive", "With a motor");
    for (int round = 0; round < 8; round++) {
        int teeth[2] = {14 + (int)random_below(&random, 14), 14 + (int)random_below(&random, 14)};
        double bearing = random_between(&random, 0, 2 * PI);
        set_option(self, "Teeth", teeth[0]);
        click(self, DVEC3(0, 3, 0));
        set_option(self, "Teeth", teeth[1]);
        dvec3 toward = DVEC3(cos(bearing), sin(bearing), 0);
        click(self, dvec3_add_scaled(pose_of(self, "gear").position, toward,
                                     MODULE * (teeth[0] / 2.0 + teeth[1] / 3.0)));
        for (int moment = 0; moment < 4; moment++) {
            assert_meshed(&(toothed){pose_of(self, "gear"), teeth[0]},
                          &(toothed){pose_of(self, "gear 2"), teeth[1]});
            runner_step(self->document->runner, 7);
        }
        double turn = constraint_of(self, "gear axle")->coordinate;
        assert_true(turn > 0.5);
        assert_close(constraint_of(self, "gear axle 2")->coordinate, -turn * teeth[0] / teeth[1],
                     1e-3);
        runner_stop(self->document->runner, false);
        document_undo(self->document);
        document_undo(self->document);
    }
    editor_close(self);
}

static void a_gear_on_a_hub_makes_a_compound_train(void **state) {
    (void)state;
    editor *self = editor_open(BOARD);
    use_tool(self, "gear");
    set_choice(self, "Drive", "On W and S");
    set_option(self, "Teeth", 10);
    click(self, DVEC3(-2, 3, 0));
    set_option(self, "Teeth", 30);
    click(self, dvec3_add(pose_of(self, "gear").position, DVEC3(1.1, 0, 0)));
    set_option(self, "Teeth", 10);
    click(self, pose_of(self, "gear 2").position);
    set_option(self, "Teeth", 40);
    click(self, dvec3_add(pose_of(self, "gear 3").position, DVEC3(0.22, 0, 0.075)));
    assert_meshed(&(toothed){pose_of(self, "gear 4"), 40}, &(toothed){pose_of(self, "gear 3"), 10});
    hold_key(self, "w", 90);
    double turn = constraint_of(self, "gear axle")->coordinate;
    assert_true(turn > 2);
    assert_close(constraint_of(self, "gear axle 4")->coordinate, turn / 12, 1e-3);
    editor_close(self);
}

int main(int argument_count, char **arguments) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_loop_has_equal_links_and_clears_its_wheels),
        cmocka_unit_test(a_chain_hangs_between_two_posts),
        cmocka_unit_test(a_rope_over_a_pulley_lifts_the_lighter_load),
        cmocka_unit_test(a_chain_round_sprockets_drives_them),
        cmocka_unit_test(no_loop_goes_round_wheels_in_two_planes),
        cmocka_unit_test(skid_wheels_drive_and_turn),
        cmocka_unit_test(mirrored_skid_wheels_drive_and_turn),
        cmocka_unit_test(tracks_make_a_car_steer_by_skidding),
        cmocka_unit_test(gears_mesh_at_any_bearing_and_stay_meshed),
        cmocka_unit_test(a_gear_on_a_hub_makes_a_compound_train),
    };
    if (argument_count > 1)
        cmocka_set_test_filter(arguments[1]);
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
