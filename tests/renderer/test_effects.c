#include "picture.h"

static cairn_render_instance flat(cairn_render_instance instance, float red, float green,
                                  float blue, float alpha) {
    return made_of(painted(instance, red, green, blue, alpha),
                   (cairn_material_description){.flags = CAIRN_MATERIAL_UNLIT});
}

static cairn_frame dark_view(const cairn_render_instance *instances, uint32_t count) {
    cairn_frame frame = front_view(instances, count);
    put_out_the_daylight(&frame);
    return frame;
}

static void assert_shade(const picture *taken, int x, int y, shade wanted) {
    shade seen = shade_at(taken, x, y);
    assert_above(3, fabs(seen.red - wanted.red));
    assert_above(3, fabs(seen.green - wanted.green));
    assert_above(3, fabs(seen.blue - wanted.blue));
}

static void the_nearer_solid_hides_the_farther(void **state) {
    (void)state;
    cairn_render_instance solids[] = {flat(block(0, 0, -5000, 900, 900, 1), 1, 0, 0, 1),
                                      flat(block(0, 0, -4999.9, 900, 900, 1), 0, 1, 0, 1)};
    cairn_frame frame = dark_view(solids, 2);
    picture taken = take(&frame);
    assert_shade(&taken, MIDDLE_X, MIDDLE_Y, (shade){0, 255, 0});
}

static void lit_glass_shows_what_is_behind(void **state) {
    (void)state;
    cairn_render_instance parts[] = {painted(block(0, 2, 0, 4, 0.1f, 4), 1, 1, 1, 0.25f),
                                     painted(block(0, 0, 0, 2, 0.1f, 2), 0, 1, 0, 1)};
    cairn_frame frame = overhead_view(parts, 2);
    picture taken = take(&frame);
    shade seen = shade_at(&taken, MIDDLE_X, MIDDLE_Y);
    assert_above(seen.green, fmax(seen.red, seen.blue) + 60);
    assert_above(seen.red, 80);
}

/* Half of green over half of red, in linear colour, whatever the order and wherever each is kept.
 */
static void transparency_is_sorted_and_linear(void **state) {
    (void)state;
    cairn_render_instance panes[] = {flat(block(0, 0, 1, 4, 4, 0.1f), 0, 1, 0, 0.5f),
                                     flat(block(0, 0, -1, 4, 4, 0.1f), 1, 0, 0, 0.5f)};
    for (int kept = 0; kept < 2; kept++) {
        cairn_batch batch =
            studio.api->create_batch(studio.renderer, &panes[kept], 1, &studio.error);
        cairn_frame frame = dark_view(&panes[1 - kept], 1);
        frame.batches = &batch;
        frame.batch_count = 1;
        picture taken = take(&frame);
        assert_shade(&taken, MIDDLE_X, MIDDLE_Y, (shade){137, 188, 0});
    }
}

static void a_blended_map_cuts_holes(void **state) {
    (void)state;
    static const uint8_t half_clear[] = {255, 255, 255, 255, 255, 255, 255, 0};
    cairn_render_instance sign =
        made_of(painted(block(0, 0, 0, 8, 8, 0.01f), 1, 1, 1, 1),
                (cairn_material_description){
                    .flags = CAIRN_MATERIAL_BLENDED | CAIRN_MATERIAL_UNLIT,
                    .color_map = stage_texture(&studio, CAIRN_TEXTURE_COLOR, 2, 1, half_clear)});
    cairn_frame frame = dark_view(&sign, 1);
    picture taken = take(&frame);
    assert_above(brightness_at(&taken, MIDDLE_X - 2 * METRE, MIDDLE_Y), 240);
    assert_above(50, brightness_at(&taken, MIDDLE_X + 2 * METRE, MIDDLE_Y));
}

static void water_dims_with_depth(void **state) {
    (void)state;
    cairn_render_instance slabs[] = {painted(block(-3, 0.5, 0, 2, 0.1f, 2), 1, 0.3f, 0, 1),
                                     painted(block(0, -0.3, 0, 2, 0.1f, 2), 1, 0.3f, 0, 1),
                                     painted(block(5, -4, 0, 3, 0.1f, 3), 1, 0.3f, 0, 1)};
    cairn_frame frame = overhead_view(slabs, 3);
    frame.plane_count = 0;
    frame.sun.shadow_distance = -1;
    picture dry = take(&frame);
    frame.water = &(cairn_render_water){0};
    picture wet = take(&frame);
    shade shallow = shade_at(&wet, MIDDLE_X, MIDDLE_Y);
    shade deep = shade_at(&wet, MIDDLE_X + 4 * METRE, MIDDLE_Y);
    assert_shade(&wet, MIDDLE_X - 3 * METRE, MIDDLE_Y,
                 shade_at(&dry, MIDDLE_X - 3 * METRE, MIDDLE_Y));
    assert_above(shade_at(&dry, MIDDLE_X, MIDDLE_Y).red, shallow.red + 20);
    assert_above(shallow.red, shallow.blue);
    assert_above(deep.blue, deep.red);
}

static void water_ripples_and_mirrors_the_sky(void **state) {
    (void)state;
    cairn_frame frame = front_view(NULL, 0);
    frame.water = &(cairn_render_water){.level = -2};
    frame.sky.cloud_cover = -1;
    picture first = take(&frame);
    assert_above(brightness_at(&first, 9, MIDDLE_Y + 4), brightness_at(&first, 9, HEIGHT - 2) + 40);
    frame.time = 1;
    picture later = take(&frame);
    assert_above(count_changed(&first, &later, 4), 500);
    assert_memory_equal(first.pixels, later.pixels, sizeof first.pixels[0] * (MIDDLE_Y - 4));
}

static void under_water_the_distance_is_murky(void **state) {
    (void)state;
    cairn_render_instance things[] = {painted(block(0, 0, 9, 0.2f, 0.2f, 0.2f), 1, 0.3f, 0, 1),
                                      painted(block(20, 0, -50, 9, 9, 9), 1, 0.3f, 0, 1)};
    cairn_frame frame = front_view(things, 2);
    frame.water = &(cairn_render_water){.level = 0.5};
    picture taken = take(&frame);
    assert_above(shade_at(&taken, MIDDLE_X, MIDDLE_Y).red, 120);
    assert_shade(&taken, MIDDLE_X + 40, MIDDLE_Y + 3,
                 shade_at(&taken, MIDDLE_X - 40, MIDDLE_Y + 3));
}

static void particles_cover_or_glow_in_depth_order(void **state) {
    (void)state;
    cairn_render_instance things[] = {flat(block(0, 0, -3, 30, 30, 1), 1, 0, 0, 1),
                                      flat(block(0, 0, 2, 2, 2, 0.1f), 0, 0, 1, 0.5f)};
    cairn_render_particle particles[] = {
        {.position = {0, 0, 0}, .color = {0, 1, 0, 1}, .diameter = 4},
        {.position = {-4, 0, 0}, .color = {0, 1, 0, 1}, .diameter = 4},
        {.position = {4, 0, 0}, .color = {0, 1, 0, 1}, .diameter = 4, .glow = 1},
        {.position = {0, 5, -9}, .color = {0, 1, 0, 1}, .diameter = 4}};
    cairn_frame frame = dark_view(things, 2);
    frame.particles = particles;
    frame.particle_count = COUNT_OF(particles);
    picture taken = take(&frame);
    assert_above(30, shade_at(&taken, MIDDLE_X - 4 * METRE, MIDDLE_Y).red);
    assert_shade(&taken, MIDDLE_X + 4 * METRE, MIDDLE_Y, (shade){255, 255, 0});
    assert_in_range(shade_at(&taken, MIDDLE_X, MIDDLE_Y).green, 183, 190);
    assert_shade(&taken, MIDDLE_X, MIDDLE_Y - 32, (shade){255, 0, 0});
}

static void a_particle_takes_a_texture(void **state) {
    (void)state;
    static const uint8_t green_over_clear[] = {0, 255, 0, 255, 0, 255, 0, 0};
    cairn_frame frame = dark_view(NULL, 0);
    frame.particles = &(cairn_render_particle){
        .color = {1, 1, 1, 1},
        .diameter = 8,
        .texture = stage_texture(&studio, CAIRN_TEXTURE_COLOR, 1, 2, green_over_clear)};
    frame.particle_count = 1;
    picture taken = take(&frame);
    assert_above(shade_at(&taken, MIDDLE_X + 3 * METRE, MIDDLE_Y - 2 * METRE).green, 240);
    assert_above(50, shade_at(&taken, MIDDLE_X + 3 * METRE, MIDDLE_Y + 2 * METRE).green);
}

static void lines_hide_behind_solids_unless_on_top(void **state) {
    (void)state;
    cairn_render_instance pillar = flat(block(0, 0, 1, 2, 8, 1), 1, 0, 0, 1);
    cairn_render_line lines[] = {
        {.from = {-1e9, 2, 0}, .to = {1e9, 2, 0}, .color = {0, 1, 0, 1}, .width = 6},
        {.from = {-5, -2, 0}, .to = {5, -2, 0}, .color = {0, 0, 1, 1}, .width = 6, .on_top = 1},
        {.from = {-4, 0, 0}, .to = {-4, 0, 90}, .color = {1, 1, 1, 1}, .width = 6}};
    cairn_frame frame = dark_view(&pillar, 1);
    frame.lines = lines;
    frame.line_count = COUNT_OF(lines);
    picture taken = take(&frame);
    assert_shade(&taken, WIDTH - 4, MIDDLE_Y - 2 * METRE, (shade){0, 255, 0});
    assert_shade(&taken, WIDTH - 4, MIDDLE_Y - 2 * METRE + 5, (shade){0, 0, 0});
    assert_shade(&taken, MIDDLE_X, MIDDLE_Y - 2 * METRE, (shade){255, 0, 0});
    assert_shade(&taken, MIDDLE_X, MIDDLE_Y + 2 * METRE, (shade){0, 0, 255});
    assert_shade(&taken, 4, MIDDLE_Y, (shade){255, 255, 255}); /* it passes the camera */
    assert_shade(&taken, WIDTH - 4, MIDDLE_Y, (shade){0, 0, 0});
}

static void an_outline_rings_even_what_is_hidden(void **state) {
    (void)state;
    cairn_render_instance screen = flat(block(0, 0, 3, 30, 30, 1), 0, 0, 1, 1);
    cairn_render_instance chosen = painted(block(0, 0, -0.5, 4, 4, 1), 0, 1, 0, 1);
    cairn_frame frame = dark_view(&screen, 1);
    frame.outlines = &chosen;
    frame.outline_count = 1;
    frame.pixel_scale = 3;
    picture taken = take(&frame);
    assert_shade(&taken, MIDDLE_X + 2 * METRE - 4, MIDDLE_Y, (shade){0, 0, 255});
    assert_shade(&taken, MIDDLE_X + 2 * METRE + 3, MIDDLE_Y, (shade){0, 255, 0});
    assert_shade(&taken, MIDDLE_X, MIDDLE_Y - 2 * METRE - 3, (shade){0, 255, 0});
    assert_shade(&taken, MIDDLE_X + 2 * METRE + 9, MIDDLE_Y, (shade){0, 0, 255});
}

static void edges_are_smoothed(void **state) {
    (void)state;
    cairn_render_instance slab = flat(block(0, -10, 0, 40, 20, 0.01f), 1, 1, 1, 1);
    slab.rotation[2] = 0.1f;
    slab.rotation[3] = 1;
    cairn_frame frame = dark_view(&slab, 1);
    picture taken = take(&frame);
    int between = 0;
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        uint8_t level = taken.pixels[i / WIDTH][i % WIDTH][1];
        between += level > 30 && level < 235;
    }
    assert_in_range(between, WIDTH / 2, 2 * WIDTH);
}

static void the_view_keeps_to_its_rectangle(void **state) {
    (void)state;
    cairn_render_instance mark = flat(block(0, 0, 0, 2, 2, 0.1f), 0, 1, 0, 1);
    cairn_frame frame = dark_view(&mark, 1);
    frame.viewport = (cairn_rectangle){61, 31, 90, 60};
    picture taken = take(&frame);
    assert_shade(&taken, 106, 61, (shade){0, 255, 0});
    assert_shade(&taken, 106 + METRE, 61, (shade){0, 0, 0});
    assert_shade(&taken, 62, 32, (shade){0, 0, 0});
    assert_shade(&taken, 59, 32, (shade){26, 26, 26});
}

static void draw_lists_are_textured_clipped_scaled_and_blended(void **state) {
    (void)state;
    static const cairn_draw_vertex corners[] = {
        {{0, 0}, {0, 0}, 0xffffffff},   {{40, 0}, {1, 0}, 0xffffffff},
        {{0, 40}, {0, 1}, 0xffffffff},  {{40, 40}, {1, 1}, 0xffffffff},
        {{20, 20}, {0, 0}, 0x800000ff}, {{60, 20}, {0, 0}, 0x800000ff},
        {{20, 50}, {0, 0}, 0x800000ff}, {{60, 50}, {0, 0}, 0x800000ff}};
    static const uint16_t indices[] = {0, 1, 2, 2, 1, 3};
    cairn_texture teal =
        stage_texture(&studio, CAIRN_TEXTURE_INTERFACE, 1, 1, (uint8_t[]){0, 100, 200, 255});
    cairn_draw_command commands[] = {{{10, -5, 900, 900}, teal, 0, 0, 6},
                                     {{0, 0, 80, 60}, 0, 4, 0, 6}};
    cairn_frame frame = dark_view(NULL, 0);
    frame.draw_lists = &(cairn_draw_list){corners, indices, commands, 8, 6, 2};
    frame.draw_list_count = 1;
    frame.pixel_scale = 2;
    frame.viewport = (cairn_rectangle){0, 0, 130, 110};
    picture taken = take(&frame);
    assert_shade(&taken, 17, 10, (shade){0, 0, 0});
    assert_shade(&taken, 22, 10, (shade){0, 100, 200});
    assert_shade(&taken, 60, 60, (shade){128, 50, 100});
    assert_shade(&taken, 117, 97, (shade){128, 0, 0});

    commands[1].vertex_offset = 5;
    assert_false(studio.api->draw(studio.renderer, &frame, &studio.error));
    assert_mentions(&studio.error, "command 1 of draw list 0");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_nearer_solid_hides_the_farther),
        cmocka_unit_test(lit_glass_shows_what_is_behind),
        cmocka_unit_test(transparency_is_sorted_and_linear),
        cmocka_unit_test(a_blended_map_cuts_holes),
        cmocka_unit_test(water_dims_with_depth),
        cmocka_unit_test(water_ripples_and_mirrors_the_sky),
        cmocka_unit_test(under_water_the_distance_is_murky),
        cmocka_unit_test(particles_cover_or_glow_in_depth_order),
        cmocka_unit_test(a_particle_takes_a_texture),
        cmocka_unit_test(lines_hide_behind_solids_unless_on_top),
        cmocka_unit_test(an_outline_rings_even_what_is_hidden),
        cmocka_unit_test(edges_are_smoothed),
        cmocka_unit_test(the_view_keeps_to_its_rectangle),
        cmocka_unit_test(draw_lists_are_textured_clipped_scaled_and_blended),
    };
    return run_with_presets(tests, COUNT_OF(tests));
}
