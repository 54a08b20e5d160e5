#include "picture.h"

#define FAR_OUT 1e7 /* m */

static const cairn_render_sun slanting_sun = {.direction = {1, -1, 0}};

/* Of the ground 4 m to the right of the origin, over that 4 m to the left. */
static double shadow_ratio(cairn_frame frame, cairn_render_sun sun) {
    frame.sun = sun;
    picture taken = take(&frame);
    return brightness_at(&taken, MIDDLE_X + 4 * METRE, MIDDLE_Y) /
           brightness_at(&taken, MIDDLE_X - 4 * METRE, MIDDLE_Y);
}

static void the_sun_casts_a_shadow(void **state) {
    (void)state;
    cairn_render_instance roof = block(0, 4, 0, 2, 0.1f, 2);
    assert_above(0.7, shadow_ratio(overhead_view(&roof, 1), slanting_sun));
}

static void a_caster_out_of_view_still_casts(void **state) {
    (void)state;
    cairn_render_instance casters[] = {block(-296, 300, 0, 2, 0.1f, 2), block(0, 0, 3, 1, 1, 1)};
    assert_above(0.7, shadow_ratio(overhead_view(casters, 2), slanting_sun));
    assert_int_equal(stage_statistics(&studio).instances_culled, 1);
}

static void shadows_can_be_turned_off(void **state) {
    (void)state;
    cairn_render_instance roof = block(0, 4, 0, 2, 0.1f, 2);
    cairn_render_sun shadowless = {.direction = {1, -1, 0}, .shadow_distance = -1};
    assert_above(shadow_ratio(overhead_view(&roof, 1), shadowless), 0.95);
    roof = made_of(roof, (cairn_material_description){.flags = CAIRN_MATERIAL_NO_SHADOW});
    assert_above(shadow_ratio(overhead_view(&roof, 1), slanting_sun), 0.95);
}

static void shadows_suit_the_scale_of_the_world(void **state) {
    (void)state;
    for (int power = -2; power <= 2; power += 2) {
        float scale = powf(10, (float)power);
        cairn_render_instance roof = block(0, 4 * scale, 0, scale, 0.1f * scale, scale);
        cairn_frame frame = overhead_view(&roof, 1);
        frame.camera.position[1] *= scale;
        frame.sky.haze_distance = -1;
        assert_above(0.7, shadow_ratio(frame, slanting_sun));
    }
}

static void cascades_cover_near_and_far_alike(void **state) {
    (void)state;
    cairn_render_instance casters[] = {block(0, 4, 0, 2, 0.1f, 2),
                                       block(0, 9.5, 0, 0.02f, 0.02f, 0.02f),
                                       block(0, 0, 900, 1, 1, 1)};
    assert_above(0.7, shadow_ratio(overhead_view(casters, 3), slanting_sun));
}

static void a_surface_does_not_shadow_itself(void **state) {
    (void)state;
    cairn_render_instance slab = block(0, -0.4, 0, 40, 1, 40);
    cairn_frame frame = overhead_view(&slab, 1);
    static const float heights[] = {0.1f, 0.4f, 1, 30};
    for (size_t i = 0; i < COUNT_OF(heights); i++) {
        frame.sun = (cairn_render_sun){.direction = {1, -heights[i], 0.3f}};
        picture with = take(&frame);
        frame.sun.shadow_distance = -1;
        picture without = take(&frame);
        assert_int_equal(count_changed(&with, &without, 2), 0);
    }
}

/* With texels wider than pixels, the camera slides by whole pixels. So must the shadow's steps. */
static void shadows_hold_still_as_the_camera_moves(void **state) {
    (void)state;
    cairn_render_instance roof = block(-20, 20, 0, 5, 0.1f, 5);
    roof.rotation[1] = 0.3f;
    roof.rotation[3] = 1;
    cairn_frame frame = overhead_view(&roof, 1);
    frame.sun = (cairn_render_sun){.direction = {1, -1, 0}, .shadow_distance = 20000};
    picture before = take(&frame);
    assert_above(brightness_at(&before, 4, 4), brightness_at(&before, MIDDLE_X, MIDDLE_Y) + 30);
    const int slide = 2;
    frame.camera.position[0] += (double)slide / METRE;
    picture after = take(&frame);
    for (int y = 0; y < HEIGHT; y++) {
        for (int x = 4; x < WIDTH - 4 - slide; x++) {
            assert_above(4, fabs((double)after.pixels[y][x][1] - before.pixels[y][x + slide][1]));
        }
    }
}

static void the_picture_is_the_same_far_from_the_origin(void **state) {
    (void)state;
    picture taken[2];
    for (int far = 0; far < 2; far++) {
        double out = far * FAR_OUT;
        cairn_render_instance dice[] = {block(out + 0.013, 0.005, out, 0.01f, 0.01f, 0.01f),
                                        block(out - 0.011, 0.005, out, 0.01f, 0.01f, 0.01f)};
        cairn_batch batch = studio.api->create_batch(studio.renderer, &dice[1], 1, &studio.error);
        cairn_render_line line = {.from = {out, 0, out}, .to = {out + 0.01, 0.02, out}};
        cairn_frame frame = front_view(dice, 1);
        frame.camera = camera_at(out + 0.003, 0.03, out + 0.06, 0.4f, 0);
        frame.sun.shadow_distance = -1; /* whose texels lie differently there */
        frame.batches = &batch;
        frame.planes = &(cairn_render_instance){0};
        frame.lines = &line;
        frame.batch_count = frame.plane_count = frame.line_count = 1;
        taken[far] = take(&frame);
        assert_int_equal(stage_statistics(&studio).instances_drawn, 2);
    }
    assert_above(10, count_changed(&taken[0], &taken[1], 3));
}

static cairn_frame night_view(const cairn_render_light *lights, uint32_t count) {
    cairn_frame frame = overhead_view(NULL, 0);
    put_out_the_daylight(&frame);
    frame.lights = lights;
    frame.light_count = count;
    return frame;
}

static void a_point_light_fades_to_nothing_at_its_range(void **state) {
    (void)state;
    cairn_render_light light = {
        .position = {0, 1, 0}, .color = {0, 1, 0}, .intensity = 1, .range = 4};
    cairn_frame frame = night_view(&light, 1);
    picture taken = take(&frame);
    assert_above(shade_at(&taken, MIDDLE_X, MIDDLE_Y).green, 170);
    assert_above(1, shade_at(&taken, MIDDLE_X, MIDDLE_Y).red);
    assert_in_range(shade_at(&taken, MIDDLE_X + 2 * METRE, MIDDLE_Y).green, 30, 80);
    assert_above(1, brightness_at(&taken, MIDDLE_X + 4 * METRE + 2, MIDDLE_Y));
}

static void a_spot_light_keeps_to_its_cone(void **state) {
    (void)state;
    cairn_render_light light = {.position = {0, 3, 0},
                                .direction = {1, -1, 0},
                                .inner_angle = 0.2f,
                                .outer_angle = 0.3f,
                                .intensity = 20};
    cairn_frame frame = night_view(&light, 1);
    picture taken = take(&frame);
    assert_above(brightness_at(&taken, MIDDLE_X + 3 * METRE, MIDDLE_Y), 120);
    assert_above(1, brightness_at(&taken, MIDDLE_X, MIDDLE_Y));
    assert_above(1, brightness_at(&taken, MIDDLE_X + 3 * METRE, MIDDLE_Y + 2 * METRE));
}

static void every_light_up_to_the_limit_shines(void **state) {
    (void)state;
    enum { COLUMNS = 16, SPACING = 9 /* pixels */ };
    cairn_render_light lights[CAIRN_RENDER_MAX_LIGHTS + 1] = {
        {.position = {0, -500, 0}, .range = 1}};
    int places[CAIRN_RENDER_MAX_LIGHTS][2];
    for (int i = 0; i < (int)CAIRN_RENDER_MAX_LIGHTS; i++) {
        places[i][0] = SPACING * (i % COLUMNS) - 68;
        places[i][1] = SPACING * (i / COLUMNS) - 32;
        lights[i + 1] = (cairn_render_light){
            .position = {(double)places[i][0] / METRE, 0.2, (double)places[i][1] / METRE},
            .intensity = 0.1f,
            .range = 0.4f};
    }
    cairn_frame frame = night_view(lights, COUNT_OF(lights));
    picture taken = take(&frame);
    assert_int_equal(stage_statistics(&studio).lights_drawn, CAIRN_RENDER_MAX_LIGHTS);
    for (size_t i = 0; i < COUNT_OF(places); i++) {
        assert_above(brightness_at(&taken, MIDDLE_X + places[i][0], MIDDLE_Y + places[i][1]), 120);
    }
}

static void a_light_behind_the_camera_reaches_the_whole_view(void **state) {
    (void)state;
    cairn_render_light light = {.position = {3, 12, 1}, .intensity = 100, .range = 40};
    cairn_frame frame = night_view(&light, 1);
    picture taken = take(&frame);
    for (int corner = 0; corner < 4; corner++) {
        assert_above(brightness_at(&taken, corner & 1 ? WIDTH - 2 : 1, corner & 2 ? HEIGHT - 2 : 1),
                     60);
    }
}

static void the_default_sky_is_blue_with_a_sun(void **state) {
    (void)state;
    cairn_frame frame = front_view(NULL, 0);
    frame.sun = (cairn_render_sun){.direction = {-3, -3, 10}};
    picture taken = take(&frame);
    assert_above(shade_at(&taken, MIDDLE_X + 3 * METRE, MIDDLE_Y - 3 * METRE).red, 240);
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        const uint8_t *pixel = taken.pixels[i / WIDTH][i % WIDTH];
        assert_above(pixel[2] + 12, pixel[0]);
    }
    frame.sky.cloud_cover = -1;
    picture clear = take(&frame);
    assert_above(count_changed(&taken, &clear, 8), 100);
    assert_above(shade_at(&clear, 4, 4).blue, shade_at(&clear, 4, 4).red + 50);
}

static void the_sky_lights_what_the_sun_does_not(void **state) {
    (void)state;
    cairn_frame frame = overhead_view(NULL, 0);
    frame.sun.intensity = -1;
    frame.sky = (cairn_render_sky){.zenith = {0, 1, 0}, .horizon = {0, 1, 0}};
    picture taken = take(&frame);
    shade ground = shade_at(&taken, MIDDLE_X, MIDDLE_Y);
    assert_above(ground.green, ground.red + 100);
}

static void the_ground_has_a_grid_and_melts_into_the_horizon(void **state) {
    (void)state;
    cairn_render_instance ground = {.color = {0.1f, 0.3f, 0.1f, 1}};
    cairn_frame frame = overhead_view(NULL, 0);
    frame.planes = &ground;
    frame.camera.position[1] = 2.5; /* a metre is 4 * METRE pixels */
    picture above = take(&frame);
    assert_above(brightness_at(&above, MIDDLE_X + 2 * METRE, MIDDLE_Y + 2 * METRE),
                 brightness_at(&above, MIDDLE_X + 4 * METRE, MIDDLE_Y + 2 * METRE) + 2);

    frame.camera = camera_at(0, 2, 0, 0, 0);
    picture level = take(&frame);
    const uint8_t *near = level.pixels[HEIGHT - 1][9], *far = level.pixels[MIDDLE_Y][9];
    assert_above(near[1], near[2] + 30);
    assert_above(far[2], near[2] + 80);
}

static void a_tilted_plane_meets_solids_where_it_should(void **state) {
    (void)state;
    cairn_material_description unlit = {.flags = CAIRN_MATERIAL_UNLIT};
    cairn_render_instance slab = made_of(painted(block(0, 0, -0.5, 8, 8, 1), 0, 1, 0, 1), unlit);
    cairn_render_instance ramp = made_of(painted(block(0, -2, 0, 0, 0, 0), 0, 0, 1, 1), unlit);
    ramp.rotation[0] = 0.3f;
    ramp.rotation[3] = 1;
    cairn_frame frame = front_view(&slab, 1);
    frame.planes = &ramp;
    frame.plane_count = 1;
    picture taken = take(&frame);
    assert_above(shade_at(&taken, MIDDLE_X, MIDDLE_Y + 2 * METRE - 3).green, 250);
    assert_above(5, shade_at(&taken, MIDDLE_X, MIDDLE_Y + 2 * METRE + 2).green);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_sun_casts_a_shadow),
        cmocka_unit_test(a_caster_out_of_view_still_casts),
        cmocka_unit_test(shadows_can_be_turned_off),
        cmocka_unit_test(shadows_suit_the_scale_of_the_world),
        cmocka_unit_test(cascades_cover_near_and_far_alike),
        cmocka_unit_test(a_surface_does_not_shadow_itself),
        cmocka_unit_test(shadows_hold_still_as_the_camera_moves),
        cmocka_unit_test(the_picture_is_the_same_far_from_the_origin),
        cmocka_unit_test(a_point_light_fades_to_nothing_at_its_range),
        cmocka_unit_test(a_spot_light_keeps_to_its_cone),
        cmocka_unit_test(every_light_up_to_the_limit_shines),
        cmocka_unit_test(a_light_behind_the_camera_reaches_the_whole_view),
        cmocka_unit_test(the_default_sky_is_blue_with_a_sun),
        cmocka_unit_test(the_sky_lights_what_the_sun_does_not),
        cmocka_unit_test(the_ground_has_a_grid_and_melts_into_the_horizon),
        cmocka_unit_test(a_tilted_plane_meets_solids_where_it_should),
    };
    return run_with_presets(tests, COUNT_OF(tests));
}
