#include "picture.h"

#define UNLIT ((cairn_material_description){.flags = CAIRN_MATERIAL_UNLIT})

static cairn_render_instance wall(void) {
    return painted(block(0, 0, -0.5, 8, 8, 1), 1, 1, 1, 1);
}

static picture take_lit_from(cairn_render_instance instance, float x, float y, float z) {
    cairn_frame frame = front_view(&instance, 1);
    frame.sun = (cairn_render_sun){.direction = {-x, -y, -z}, .color = {0.6f, 0.6f, 0.6f}};
    frame.sky.intensity = -1;
    return take(&frame);
}

static cairn_texture plain_data(uint8_t red, uint8_t green, uint8_t blue) {
    return stage_texture(&studio, CAIRN_TEXTURE_DATA, 1, 1, (uint8_t[]){red, green, blue, 255});
}

static void unlit_colours_are_exact_srgb(void **state) {
    (void)state;
    static const float levels[] = {0, 0.002f, 0.01f, 0.05f, 0.2158f, 0.5f, 0.9f, 1};
    for (size_t i = 0; i < COUNT_OF(levels); i++) {
        float level = levels[i];
        picture taken = take_lit_from(made_of(painted(wall(), level, 0, 1, 1), UNLIT), 0, 0, 1);
        double encoded =
            level < 0.0031308 ? 12.92 * level : 1.055 * pow((double)level, 1 / 2.4) - 0.055;
        assert_above(1, fabs(shade_at(&taken, MIDDLE_X, MIDDLE_Y).red - 255 * encoded));
        assert_memory_equal(taken.pixels[MIDDLE_Y][MIDDLE_X] + 1, ((uint8_t[]){0, 255, 255}), 3);
    }
}

static void a_colour_map_is_upright(void **state) {
    (void)state;
    static const uint8_t quarters[] = {255, 0, 0,   255, 0, 255, 0, 255,
                                       0,   0, 255, 255, 0, 0,   0, 255};
    cairn_material_description material = {
        .color_map = stage_texture(&studio, CAIRN_TEXTURE_COLOR, 2, 2, quarters)};
    picture taken = take_lit_from(made_of(wall(), material), 0, 0, 1);
    shade top_left = shade_at(&taken, MIDDLE_X - 2 * METRE, MIDDLE_Y - 2 * METRE);
    shade top_right = shade_at(&taken, MIDDLE_X + 2 * METRE, MIDDLE_Y - 2 * METRE);
    shade bottom_left = shade_at(&taken, MIDDLE_X - 2 * METRE, MIDDLE_Y + 2 * METRE);
    assert_above(top_left.red, top_left.green + 100);
    assert_above(top_right.green, top_right.red + 100);
    assert_above(bottom_left.blue, bottom_left.red + 100);
}

static void box_mapping_counts_metres(void **state) {
    (void)state;
    static const uint8_t stripes[] = {255, 255, 255, 255, 0, 0, 0, 255};
    cairn_material_description material = {
        .flags = CAIRN_MATERIAL_BOX_MAPPED,
        .uv_scale = {0.5f, 0.5f},
        .color_map = stage_texture(&studio, CAIRN_TEXTURE_COLOR, 2, 1, stripes)};
    picture taken = take_lit_from(made_of(wall(), material), 0, 0, 1);
    for (int x = MIDDLE_X - 4 * METRE + METRE / 2; x < MIDDLE_X + 3 * METRE; x += 2 * METRE) {
        assert_above(brightness_at(&taken, x, MIDDLE_Y),
                     brightness_at(&taken, x + METRE, MIDDLE_Y) + 80);
    }
}

static void mipmaps_average_in_linear_colour(void **state) {
    (void)state;
    static uint8_t checks[64][64][4];
    for (int i = 0; i < 64 * 64; i++) {
        memset(checks[i / 64][i % 64], (i / 64 + i) % 2 ? 255 : 0, 4);
    }
    cairn_material_description material = UNLIT;
    material.color_map = stage_texture(&studio, CAIRN_TEXTURE_COLOR, 64, 64, checks);
    material.uv_scale[0] = material.uv_scale[1] = 9.7f;
    picture taken = take_lit_from(made_of(wall(), material), 0, 0, 1);
    for (int x = MIDDLE_X - 40; x < MIDDLE_X + 40; x++) {
        assert_in_range(taken.pixels[MIDDLE_Y][x][1], 184, 191); /* half the light, in sRGB */
    }
}

static void a_map_wraps_as_its_material_says(void **state) {
    (void)state;
    static const uint8_t stripes[] = {255, 255, 255, 255, 0, 0, 0, 255};
    static const char *const expected[] = {
        [CAIRN_WRAP_REPEAT] = "wbwb", [CAIRN_WRAP_CLAMP] = "wbbb", [CAIRN_WRAP_MIRROR] = "wbbw"};
    cairn_material_description material = {
        .flags = CAIRN_MATERIAL_UNLIT | CAIRN_MATERIAL_PIXELATED,
        .uv_scale = {2, 2},
        .color_map = stage_texture(&studio, CAIRN_TEXTURE_COLOR, 2, 1, stripes)};
    for (; material.wrap[0] < COUNT_OF(expected); material.wrap[0]++) {
        picture taken = take_lit_from(made_of(wall(), material), 0, 0, 1);
        /* Off a texel's middle, where only a pixelated map is pure. */
        for (int i = 0; i < 4; i++)
            assert_int_equal(taken.pixels[MIDDLE_Y][MIDDLE_X + (4 * i - 5) * METRE / 2][1],
                             expected[material.wrap[0]][i] == 'w' ? 255 : 0);
    }
}

static void an_emission_map_says_where_it_glows(void **state) {
    (void)state;
    static const uint8_t halves[] = {255, 0, 0, 255, 0, 0, 0, 255};
    cairn_material_description material = {
        .emission = {1, 1, 1},
        .emission_map = stage_texture(&studio, CAIRN_TEXTURE_COLOR, 2, 1, halves)};
    picture taken = take_lit_from(made_of(wall(), material), 0, 0, -1);
    shade glowing = shade_at(&taken, MIDDLE_X - 2 * METRE, MIDDLE_Y);
    assert_above(glowing.red, glowing.green + 100);
    assert_above(glowing.red, shade_at(&taken, MIDDLE_X + 2 * METRE, MIDDLE_Y).red + 100);
}

/* A green screen, whose left half is below the cutoff, stands between the sun and a wall. */
static void a_cutoff_cuts_holes_in_a_mesh_and_its_shadow(void **state) {
    (void)state;
    static const uint8_t halves[] = {0, 255, 0, 100, 0, 255, 0, 150};
    cairn_material_description material = {
        .flags = CAIRN_MATERIAL_UNLIT | CAIRN_MATERIAL_PIXELATED,
        .alpha_cutoff = 0.5f,
        .color_map = stage_texture(&studio, CAIRN_TEXTURE_COLOR, 2, 1, halves)};
    cairn_render_instance both[] = {
        wall(), made_of(painted(block(0, 2, 1, 6, 2, 0.01f), 1, 1, 1, 1), material)};
    cairn_frame frame = front_view(both, 2);
    frame.sun = (cairn_render_sun){.direction = {0, -3, -1}};
    frame.sky.intensity = -1;
    picture taken = take(&frame);
    int left = MIDDLE_X - 3 * METRE / 2, right = MIDDLE_X + 3 * METRE / 2;
    assert_memory_equal(taken.pixels[MIDDLE_Y - 2 * METRE][right], ((uint8_t[]){0, 255, 0}), 3);
    assert_above(shade_at(&taken, left, MIDDLE_Y - 2 * METRE).red, 60);
    assert_above(brightness_at(&taken, left, MIDDLE_Y + METRE),
                 brightness_at(&taken, right, MIDDLE_Y + METRE) + 50);
}

static void a_material_of_the_first_release_is_read_no_further(void **state) {
    (void)state;
    cairn_material_description old = {.size = offsetof(cairn_material_description, emission_map),
                                      .flags = CAIRN_MATERIAL_UNLIT,
                                      .alpha_cutoff = 2};
    cairn_render_instance red = painted(wall(), 1, 0, 0, 1);
    red.material = studio.api->create_material(studio.renderer, &old, &studio.error);
    picture taken = take_lit_from(red, 0, 0, 1);
    assert_memory_equal(taken.pixels[MIDDLE_Y][MIDDLE_X], ((uint8_t[]){255, 0, 0}), 3);
}

/* The wall's normals lean to its right and its top. */
static void assert_leans_up_and_right(cairn_material_description material) {
    cairn_render_instance relief = made_of(wall(), material);
    picture sides[] = {take_lit_from(relief, 1, 0, 1), take_lit_from(relief, -1, 0, 1),
                       take_lit_from(relief, 0, 1, 1), take_lit_from(relief, 0, -1, 1)};
    for (int i = 0; i < 4; i += 2) {
        assert_above(brightness_at(&sides[i], MIDDLE_X, MIDDLE_Y),
                     brightness_at(&sides[i + 1], MIDDLE_X, MIDDLE_Y) + 40);
    }
}

static void a_normal_map_tilts_the_surface(void **state) {
    (void)state;
    assert_leans_up_and_right(
        (cairn_material_description){.normal_map = plain_data(180, 180, 230)});
}

static void a_bump_map_tilts_the_surface(void **state) {
    (void)state;
    uint8_t ramp[16][16][4];
    for (int i = 0; i < 16 * 16; i++) {
        memset(ramp[i / 16][i % 16], 128 + 8 * (i / 16 - i % 16), 4);
    }
    assert_leans_up_and_right((cairn_material_description){
        .bump_map = stage_texture(&studio, CAIRN_TEXTURE_DATA, 16, 16, ramp), .bump_height = 8});
}

static picture take_ball(cairn_material_description material) {
    cairn_render_instance ball =
        made_of(painted(block(0, 0, 0, 8, 8, 8), 0.1f, 0.4f, 0.1f, 1), material);
    ball.mesh = studio.ball;
    return take_lit_from(ball, 0, 0, 1);
}

static void roughness_spreads_the_highlight(void **state) {
    (void)state;
    picture smooth = take_ball((cairn_material_description){.roughness = 0.2f});
    picture rough = take_ball((cairn_material_description){.roughness = 0.55f});
    picture mapped = take_ball((cairn_material_description){.roughness_map = plain_data(0, 51, 0)});
    assert_above(brightness_at(&smooth, MIDDLE_X, MIDDLE_Y),
                 brightness_at(&rough, MIDDLE_X, MIDDLE_Y) + 50);
    assert_above(brightness_at(&rough, MIDDLE_X + 9, MIDDLE_Y),
                 brightness_at(&smooth, MIDDLE_X + 9, MIDDLE_Y));
    assert_int_equal(count_changed(&smooth, &mapped, 2), 0);
}

static void metal_has_a_tinted_highlight_and_no_diffuse(void **state) {
    (void)state;
    picture paint = take_ball((cairn_material_description){.roughness = 0.4f});
    picture metal = take_ball((cairn_material_description){.roughness = 0.4f, .metalness = 1});
    picture masked = take_ball((cairn_material_description){
        .roughness = 0.4f, .metalness = 1, .metalness_map = plain_data(255, 255, 0)});
    shade highlight = shade_at(&metal, MIDDLE_X, MIDDLE_Y);
    assert_above(highlight.green, highlight.red + 40);
    assert_above(shade_at(&paint, MIDDLE_X + 40, MIDDLE_Y).green,
                 shade_at(&metal, MIDDLE_X + 40, MIDDLE_Y).green + 40);
    assert_int_equal(count_changed(&paint, &masked, 2), 0);
}

static void emission_shows_in_the_dark(void **state) {
    (void)state;
    cairn_render_instance lamp =
        made_of(wall(), (cairn_material_description){.emission = {0, 0.216f, 0}});
    picture taken = take_lit_from(lamp, 0, 0, -1);
    assert_memory_equal(taken.pixels[MIDDLE_Y][MIDDLE_X], ((uint8_t[]){0, 128, 0}), 3);
}

static void tone_mapping_keeps_hue_and_tells_bright_from_brighter(void **state) {
    (void)state;
    cairn_render_instance red = painted(wall(), 1, 0, 0, 1);
    cairn_frame frame = front_view(&red, 1);
    frame.sun.direction[2] = -1;
    double last = 0;
    for (int stops = -2; stops < 2; stops++) {
        frame.camera.exposure = ldexpf(1, stops);
        picture taken = take(&frame);
        shade seen = shade_at(&taken, MIDDLE_X + 3 * METRE, MIDDLE_Y);
        assert_above(seen.red, last);
        assert_above(seen.red, 2 * fmax(seen.green, seen.blue));
        last = seen.red;
    }
}

static void back_faces_show_only_if_double_sided(void **state) {
    (void)state;
    cairn_render_instance room = painted(block(0, 0, 10, 30, 30, 30), 0, 1, 0, 1);
    picture single = take_lit_from(made_of(room, UNLIT), 0, 1, 0);
    picture both = take_lit_from(
        made_of(room, (cairn_material_description){.flags = CAIRN_MATERIAL_UNLIT |
                                                            CAIRN_MATERIAL_DOUBLE_SIDED}),
        0, 1, 0);
    assert_int_equal(single.pixels[MIDDLE_Y][MIDDLE_X][1], 0);
    assert_int_equal(both.pixels[MIDDLE_Y][MIDDLE_X][1], 255);
}

static void a_mirrored_instance_is_not_inside_out(void **state) {
    (void)state;
    picture plain = take_lit_from(block(2, 1, 0, 2, 3, 4), -1, -1, 2);
    picture mirrored = take_lit_from(block(2, 1, 0, -2, 3, 4), -1, -1, 2);
    assert_above(brightness_at(&plain, MIDDLE_X + 2 * METRE, MIDDLE_Y), 100);
    assert_int_equal(count_changed(&plain, &mirrored, 2), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(unlit_colours_are_exact_srgb),
        cmocka_unit_test(a_colour_map_is_upright),
        cmocka_unit_test(box_mapping_counts_metres),
        cmocka_unit_test(a_map_wraps_as_its_material_says),
        cmocka_unit_test(an_emission_map_says_where_it_glows),
        cmocka_unit_test(a_cutoff_cuts_holes_in_a_mesh_and_its_shadow),
        cmocka_unit_test(a_material_of_the_first_release_is_read_no_further),
        cmocka_unit_test(mipmaps_average_in_linear_colour),
        cmocka_unit_test(a_normal_map_tilts_the_surface),
        cmocka_unit_test(a_bump_map_tilts_the_surface),
        cmocka_unit_test(roughness_spreads_the_highlight),
        cmocka_unit_test(metal_has_a_tinted_highlight_and_no_diffuse),
        cmocka_unit_test(emission_shows_in_the_dark),
        cmocka_unit_test(tone_mapping_keeps_hue_and_tells_bright_from_brighter),
        cmocka_unit_test(back_faces_show_only_if_double_sided),
        cmocka_unit_test(a_mirrored_instance_is_not_inside_out),
    };
    return run_with_presets(tests, COUNT_OF(tests));
}
