/* How joints and patterns are drawn. */
#include "recorder.h"

#include <formats/pattern.h>

#define HIDDEN_PARTS "{'part': 1, 'visible': false}, {'part': 2, 'visible': false}"

/* Two boxes of one size, side by side along x, with a joint between them. They are hidden, so every
 * instance is the joint's. */
static const cairn_frame *draw_joint(stage *set, const char *type, float size, float gap,
                                     const char *entities) {
    static cairn_part_state parts[2];
    static cairn_constraint_state joint;
    static const cairn_render_camera eye = {.position = {0, 0, 5}};
    float half = size / 2;
    set->shapes[SPARE_SHAPE] = (cairn_shape_view){.type = CAIRN_SHAPE_BOX,
                                                  .size = {size, size, size},
                                                  .low = {-half, -half, -half},
                                                  .high = {half, half, half}};
    parts[0] = part_at(1, SPARE_SHAPE, 0, 0, 0);
    parts[1] = part_at(2, SPARE_SHAPE, size + gap, 0, 0);
    joint = (cairn_constraint_state){
        .id = 3, .a = 1, .b = 2, .at_a = {half}, .at_b = {half}, .axis = {1, 0, 0}};
    snprintf(joint.type, sizeof joint.type, "%s", type);
    set->input.parts = parts;
    set->input.part_count = 2;
    set->input.constraints = &joint;
    set->input.constraint_count = 1;
    set->input.camera = &eye;
    char scene[512];
    snprintf(scene, sizeof scene, "{'entities': [" HIDDEN_PARTS "%s]}", entities);
    stage_set_scene(set, scene);
    return stage_prepare(set);
}

static void an_axle_runs_through_its_parts_and_grows_with_them(void **state) {
    (void)state;
    const float sizes[] = {0.02f, 1, 50};
    for (size_t i = 0; i < COUNT(sizes); i++) {
        void *set;
        stage_open(&set);
        const cairn_render_instance *shaft = draw_joint(set, "hinge", sizes[i], 0, "")->instances;
        vec3 axis = quat_rotate(quat_load(shaft->rotation), (vec3){0, 1, 0});
        assert_near(fabsf(axis.x), 1, 1e-5);
        assert_near(shaft->position[0] / sizes[i], 0.5, 1e-5);
        assert_near(shaft->scale[1] / sizes[i], 2.15, 0.1);
        assert_near(shaft->scale[0] / sizes[i], 0.16, 0.05);
        stage_close(&set);
    }
}

static void a_ram_fills_the_gap_between_its_parts(void **state) {
    const cairn_frame *frame = draw_joint(*state, "slider", 1, 2, "");
    assert_int_equal(frame->instance_count, 2);
    assert_near(frame->instances[0].position[0], 1.5, 1e-5);
    assert_near(frame->instances[0].scale[1], 2, 1e-5);
    assert_true(frame->instances[1].scale[0] > frame->instances[0].scale[0]);
    assert_int_equal(draw_joint(*state, "slider", 1, 0, "")->instance_count, 0);
}

static void a_joint_or_a_world_can_go_without(void **state) {
    const char *const types[] = {"hinge", "motor", "ball", "piston", "slider"};
    for (size_t i = 0; i < COUNT(types); i++) {
        const char *type = types[i];
        assert_true(draw_joint(*state, type, 1, 1, ", {'constraint': 4, 'visible': false}")
                        ->instance_count > 0);
        assert_int_equal(
            draw_joint(*state, type, 1, 1, ", {'constraint': 3, 'visible': false}")->instance_count,
            0);
        assert_int_equal(
            draw_joint(*state, type, 1, 1, ", {'environment': {'joints': false}}")->instance_count,
            0);
    }
    assert_contains(refusal_to_open("{'entities': [{'part': 1, 'constraint': 2}]}"), "not both");
}

static void an_entity_paints_its_joint(void **state) {
    const cairn_frame *frame =
        draw_joint(*state, "hinge", 1, 0, ", {'constraint': 3, 'material': {'color': [1, 0, 0]}}");
    assert_int_equal(frame->instance_count, 3);
    for (uint32_t i = 0; i < frame->instance_count; i++)
        assert_true(frame->instances[i].color[0] == 1 && frame->instances[i].color[1] == 0);
}

static void of_twenty_thousand_hinges_the_nearest_are_drawn(void **state) {
    enum { HINGES = 20000, EYE = 12345 };
    stage *set = *state;
    cairn_part_state *parts = calloc(HINGES, sizeof *parts);
    cairn_constraint_state *hinges = calloc(HINGES, sizeof *hinges);
    for (cairn_id i = 0; i < HINGES; i++) {
        parts[i] = part_at(1 + i, UNIT_BOX, (double)i, 0, 0);
        hinges[i] = (cairn_constraint_state){.id = 1 + HINGES + i,
                                             .a = i,
                                             .b = 1 + i,
                                             .type = "hinge",
                                             .at_a = {(double)i},
                                             .at_b = {(double)i},
                                             .axis = {0, 0, 1}};
    }
    set->shapes[UNIT_BOX] = (cairn_shape_view){.type = CAIRN_SHAPE_BOX,
                                               .size = {2, 1, 1},
                                               .low = {-1, -0.5f, -0.5f},
                                               .high = {1, 0.5f, 0.5f}};
    set->input.parts = parts;
    set->input.constraints = hinges;
    set->input.part_count = set->input.constraint_count = HINGES;
    set->input.camera = &(cairn_render_camera){.position = {EYE, 1, 3}};
    const cairn_frame *frame = stage_prepare(set);
    assert_int_equal(frame->instance_count, HINGES + 3 * 400);
    for (uint32_t i = HINGES; i < frame->instance_count; i++)
        assert_near(frame->instances[i].position[0], EYE, 230);
    free(parts);
    free(hinges);
}

static void patterns_tile_and_are_not_flat(void **state) {
    (void)state;
    const float nearly_one = 1 - 1e-6f;
    for (surface_pattern which = PATTERN_NONE + 1; which < PATTERN_COUNT; which++) {
        uint64_t seed = 1;
        float darkest = 1, lightest = 0;
        assert_int_equal(pattern_named(pattern_names[which]), which);
        for (int trial = 0; trial < 200; trial++) {
            float along = (float)random_below(&seed, 10000) / 10000, start[3], end[3];
            pattern_tint(which, 0, along, start);
            pattern_tint(which, nearly_one, along, end);
            assert_near(start[1], end[1], 0.01);
            pattern_tint(which, along, 0, start);
            pattern_tint(which, along, nearly_one, end);
            /* Across a seam between two boards, the shade changes. */
            assert_near(start[1], end[1], which == PATTERN_PLANKS ? 0.15 : 0.01);
            pattern_tint(which, along, 7 * along * along, start);
            darkest = fminf(darkest, start[0]);
            lightest = fmaxf(lightest, start[0]);
        }
        assert_true(darkest >= 0 && lightest <= 1 && lightest - darkest > 0.15f);
    }
}

static void a_pattern_is_computed_once_for_all_its_colours(void **state) {
    stage *set = *state;
    stage_prepare(set);
    size_t before = set->renderer.made[RECORDED_TEXTURE];
    stage_set_scene(set, "{'entities': [{'model': {}, 'material': {'pattern': 'tread'}},"
                         " {'model': {}, 'material': {'pattern': 'tread', 'roughness': 0.1}}]}");
    stage_prepare(set);
    assert_int_equal(set->renderer.made[RECORDED_TEXTURE], before + 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_axle_runs_through_its_parts_and_grows_with_them),
        STAGE_TEST(a_ram_fills_the_gap_between_its_parts),
        STAGE_TEST(a_joint_or_a_world_can_go_without),
        STAGE_TEST(an_entity_paints_its_joint),
        STAGE_TEST(of_twenty_thousand_hinges_the_nearest_are_drawn),
        cmocka_unit_test(patterns_tile_and_are_not_flat),
        STAGE_TEST(a_pattern_is_computed_once_for_all_its_colours)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
