/* The orthographic view, in which a metre is METRE pixels at every depth. */
#include "picture.h"

static cairn_frame orthographic(cairn_frame frame) {
    frame.orthographic_height = (double)HEIGHT / METRE;
    return frame;
}

static bool is_red(const picture *taken, int x, int y) {
    const uint8_t *pixel = taken->pixels[y][x];
    return pixel[0] > 2 * pixel[2] + 20;
}

static void size_does_not_depend_on_depth(void **state) {
    static const double depths[] = {0, -900, 900}; /* the last is behind the camera */
    (void)state;
    FOR_EACH_OF (depth, depths, COUNT_OF(depths)) {
        /* It is long, so that any perspective would show its side. */
        cairn_render_instance beam = painted(block(4, 2, *depth, 2, 1, 18), 0.8f, 0, 0, 1);
        cairn_frame frame = orthographic(front_view(&beam, 1));
        picture taken = take(&frame);
        int red = 0;
        for (int pixel = 0; pixel < WIDTH * HEIGHT; pixel++)
            red += is_red(&taken, pixel % WIDTH, pixel / WIDTH);
        assert_int_equal(red, 2 * METRE * METRE);
        assert_true(is_red(&taken, MIDDLE_X + 3 * METRE, MIDDLE_Y - 2 * METRE));
        assert_false(is_red(&taken, MIDDLE_X + 3 * METRE - 1, MIDDLE_Y - 2 * METRE));
        /* Every ray sees the same spot of the sky. */
        assert_memory_equal(taken.pixels[0][0], taken.pixels[HEIGHT - 1][WIDTH - 1], 4);
    }
}

static void what_is_nearer_covers_even_behind_the_camera(void **state) {
    const cairn_render_instance blocks[] = {painted(block(-3, 0, 30, 2, 2, 1), 0.8f, 0, 0, 0.95f),
                                            painted(block(-3, 0, 15, 2, 2, 1), 0, 0, 0.8f, 0.95f),
                                            painted(block(3, 0, 30, 2, 2, 1), 0.8f, 0, 0, 1),
                                            painted(block(3, 0, 29.99, 2, 2, 1), 0, 0, 0.8f, 1)};
    const cairn_render_line line = {{0, 3, 40}, {6, 3, 400}, {1, 0, 0, 1}, .width = 4};
    cairn_frame frame = orthographic(front_view(blocks, COUNT_OF(blocks)));
    (void)state;
    frame.lines = &line;
    frame.line_count = 1;
    picture taken = take(&frame);
    assert_true(is_red(&taken, MIDDLE_X - 3 * METRE, MIDDLE_Y));
    assert_true(is_red(&taken, MIDDLE_X + 3 * METRE, MIDDLE_Y));
    assert_true(is_red(&taken, MIDDLE_X + 5 * METRE, MIDDLE_Y - 3 * METRE));
}

static void the_near_plane_cuts_meshes_but_not_the_ground(void **state) {
    const cairn_render_instance blocks[] = {painted(block(-4, 3, 0, 2, 1, 2), 0.8f, 0, 0, 1),
                                            painted(block(0, 0, 0, 2, 1, 2), 0.8f, 0, 0, 1),
                                            painted(block(4, -0.6, 0, 2, 1, 2), 0.8f, 0, 0, 1)};
    cairn_frame frame = orthographic(overhead_view(blocks, COUNT_OF(blocks)));
    (void)state;
    frame.camera.position[1] = -5;
    frame.camera.near_plane = 6;
    frame.sun.shadow_distance = -1;
    picture taken = take(&frame);
    assert_false(is_red(&taken, MIDDLE_X - 4 * METRE, MIDDLE_Y)); /* cut off */
    assert_true(is_red(&taken, MIDDLE_X, MIDDLE_Y));
    assert_false(is_red(&taken, MIDDLE_X + 4 * METRE, MIDDLE_Y)); /* buried */
    frame.camera.near_plane = 1;
    picture nearer = take(&frame);
    assert_false(is_red(&nearer, MIDDLE_X, MIDDLE_Y));
    assert_memory_equal(nearer.pixels[5][5], taken.pixels[5][5], 4);
}

static void shadows_and_lamps_fall_where_they_should(void **state) {
    cairn_render_instance roof = block(0, 3, 0, 2, 0.01f, 2);
    cairn_frame frame = orthographic(overhead_view(&roof, 1));
    (void)state;
    frame.camera.position[1] = -2; /* under the ground, which it still sees from above */
    memcpy(frame.sun.direction, (float[]){1, -1, 0}, sizeof frame.sun.direction);
    picture taken = take(&frame);
    double lit = brightness_at(&taken, MIDDLE_X - 3 * METRE, MIDDLE_Y);
    assert_above(lit - 20, brightness_at(&taken, MIDDLE_X + 2 * METRE + 3, MIDDLE_Y));
    assert_above(lit - 20, brightness_at(&taken, MIDDLE_X + 4 * METRE - 3, MIDDLE_Y));
    assert_above(brightness_at(&taken, MIDDLE_X + 4 * METRE + 3, MIDDLE_Y), lit - 1);
    assert_above(1, fabs(brightness_at(&taken, 2, 2) - lit));

    const cairn_render_light lamp = {{-5, 0.5, 3}, .intensity = 0.3f, .range = 1.5f};
    put_out_the_daylight(&frame);
    frame.lights = &lamp;
    frame.light_count = 1;
    taken = take(&frame);
    assert_above(brightness_at(&taken, MIDDLE_X - 5 * METRE, MIDDLE_Y + 3 * METRE), 80);
    assert_above(5, brightness_at(&taken, MIDDLE_X - 3 * METRE, MIDDLE_Y + 3 * METRE));
}

static void ground_and_water_seen_edge_on_are_cut_at_their_levels(void **state) {
    const cairn_render_instance ground = {.position = {0, -3, 0}, .color = {0.8f, 0, 0, 1}};
    const cairn_render_instance sunk = painted(block(3, -4, -50, 2, 1, 1), 0, 0.8f, 0, 1);
    cairn_frame frame = orthographic(front_view(&sunk, 1));
    (void)state;
    frame.planes = &ground;
    frame.plane_count = 1;
    picture dry = take(&frame);
    assert_true(is_red(&dry, 5, MIDDLE_Y + 3 * METRE + 1));
    assert_false(is_red(&dry, 5, MIDDLE_Y + 3 * METRE - 1));
    assert_above(shade_at(&dry, MIDDLE_X + 3 * METRE, MIDDLE_Y + 4 * METRE).green, 100);

    frame.water = &(cairn_render_water){.level = 1};
    picture wet = take(&frame);
    assert_memory_equal(wet.pixels[MIDDLE_Y - METRE - 1][5], dry.pixels[MIDDLE_Y - METRE - 1][5],
                        3);
    assert_above(brightness_at(&dry, 5, MIDDLE_Y) - 30, brightness_at(&wet, 5, MIDDLE_Y));
}

static void an_older_frame_and_a_bad_height_are_in_perspective(void **state) {
    cairn_render_instance beam = block(3, 2, 0, 1, 1, 8);
    cairn_frame frame = front_view(&beam, 1), older = orthographic(frame);
    (void)state;
    picture wanted = take(&frame), taken = take(&older);
    assert_above(count_changed(&wanted, &taken, 8), 100);
    older.size = offsetof(cairn_frame, orthographic_height);
    taken = take(&older);
    assert_int_equal(count_changed(&wanted, &taken, 0), 0);
    frame.orthographic_height = NAN;
    taken = take(&frame);
    assert_int_equal(count_changed(&wanted, &taken, 0), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(size_does_not_depend_on_depth),
        cmocka_unit_test(what_is_nearer_covers_even_behind_the_camera),
        cmocka_unit_test(the_near_plane_cuts_meshes_but_not_the_ground),
        cmocka_unit_test(shadows_and_lamps_fall_where_they_should),
        cmocka_unit_test(ground_and_water_seen_edge_on_are_cut_at_their_levels),
        cmocka_unit_test(an_older_frame_and_a_bad_height_are_in_perspective),
    };
    return run_with_presets(tests, COUNT_OF(tests));
}
