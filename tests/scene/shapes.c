/* What is drawn for a shape has that shape's volume, and faces outward. */
#include "recorder.h"

/* By the divergence theorem, so a hole or a face that is inside out shows. */
static double drawn_volume(const stage *set, const cairn_render_instance *instance) {
    const recorded *mesh = recorded_object(set, RECORDED_MESH, instance->mesh);
    const cairn_vertex *vertices = (const cairn_vertex *)mesh->content.data;
    const uint32_t *indices = (const uint32_t *)mesh->indices.data;
    double volume = 0;
    for (size_t i = 0; i < mesh->indices.size / sizeof *indices; i += 3) {
        vec3 corners[3], normals = {0};
        for (int k = 0; k < 3; k++) {
            assert_true(indices[i + k] < mesh->content.size / sizeof *vertices);
            const cairn_vertex *vertex = &vertices[indices[i + k]];
            corners[k] = vec3_add(vec3_load(vertex->position), vec3_all(0.3f));
            normals = vec3_add(normals, vec3_load(vertex->normal));
            assert_near(vec3_length(vec3_load(vertex->normal)), 1, 1e-4);
        }
        vec3 face = vec3_cross(vec3_sub(corners[1], corners[0]), vec3_sub(corners[2], corners[0]));
        assert_true(vec3_dot(face, normals) > 0);
        volume += vec3_dot(face, corners[0]) / 6;
    }
    return volume * instance->scale[0] * instance->scale[1] * instance->scale[2];
}

static void shapes_have_their_volume(void **state) {
    (void)state;
    static const float wedge[] = {-1, -2, -3, 1, -2, -3, -1, 2, -3, 1, 2, -3, -1, -2, 3, 1, -2, 3};
    static const uint32_t faces[] = {2, 4, 5, 2, 5, 3, 3, 1, 0, 3, 0, 2,
                                     4, 0, 1, 4, 1, 5, 3, 5, 1, 2, 0, 4};
    const struct {
        cairn_shape_view shape;
        double volume;
    } cases[] = {{{.type = CAIRN_SHAPE_BOX, .size = {1, 2, 3}}, 6},
                 {{.type = CAIRN_SHAPE_SPHERE, .radius = 2}, PI * 32 / 3},
                 {{.type = CAIRN_SHAPE_CYLINDER, .radius = 2, .length = 3}, PI * 12},
                 {{.type = CAIRN_SHAPE_CAPSULE, .radius = 1, .length = 5}, PI * (5 + 4.0 / 3)},
                 {{.type = CAIRN_SHAPE_CAPSULE, .radius = 1}, PI * 4 / 3},
                 {{CAIRN_SHAPE_WEDGE, {2, 4, 6}, .vertex_count = 6, 8, wedge, faces}, 24},
                 {{CAIRN_SHAPE_MESH, .vertex_count = 6, 8, wedge, faces}, 24}};
    for (size_t i = 0; i < COUNT(cases); i++) {
        void *opened;
        assert_false(stage_open(&opened));
        stage *set = opened;
        cairn_part_state part = part_at(1, SPARE_SHAPE, 0, 0, 0);
        set->shapes[SPARE_SHAPE] = cases[i].shape;
        set->input.parts = &part;
        set->input.part_count = 1;
        set->input.camera = &(cairn_render_camera){.position = {0, 0, 5}};
        assert_near(drawn_volume(set, stage_prepare(set)->instances) / cases[i].volume, 1, 0.025);
        assert_false(stage_close(&opened));
    }
}

static void built_in_models_have_their_volume(void **state) {
    stage *set = *state;
    const char *names[] = {"box", "sphere", "cylinder", "cone", "wedge"};
    const double volumes[] = {1, PI / 6, PI / 4, PI / 12, 0.5};
    for (size_t i = 0; i < COUNT(names); i++) {
        stage_set_scene(set, json_text("{'entities': [{'model': {'shape': '%s'}}]}", names[i]));
        const recorded *batch = recorded_object(set, RECORDED_BATCH, *stage_prepare(set)->batches);
        assert_near(drawn_volume(set, (void *)batch->content.data) / volumes[i], 1, 0.025);
    }
}

static void far_spheres_are_coarser(void **state) {
    stage *set = *state;
    cairn_part_state parts[] = {part_at(1, UNIT_SPHERE, 0, 0, -3),
                                part_at(2, UNIT_SPHERE, 0, 0, -300)};
    set->input.parts = parts;
    set->input.part_count = 2;
    set->input.camera = &(cairn_render_camera){0};
    const cairn_render_instance *drawn = stage_prepare(set)->instances;
    assert_true(recorded_object(set, RECORDED_MESH, drawn[0].mesh)->indices.size >
                10 * recorded_object(set, RECORDED_MESH, drawn[1].mesh)->indices.size);
}

static const cairn_frame *draw_tether(stage *set, cairn_constraint_state tether) {
    static cairn_constraint_state kept;
    kept = tether;
    set->input.constraints = &kept;
    set->input.constraint_count = 1;
    return stage_prepare(set);
}

static void a_rod_runs_between_its_anchors_as_they_are_drawn(void **state) {
    stage *set = *state;
    cairn_part_state now = part_at(1, UNIT_BOX, 8, -4, 0), before = part_at(1, UNIT_BOX, -2, -4, 0);
    set->input.parts = &now;
    set->input.previous = &before;
    set->input.part_count = set->input.previous_count = 1;
    set->input.fraction = 0.5;
    const cairn_render_instance *rod =
        &draw_tether(set, (cairn_constraint_state){.b = 1, .type = "rod", .at_b = {8, -4, 0}})
             ->instances[1];
    assert_near(rod->position[0], 1.5, 1e-6);
    assert_near(rod->scale[1], 5, 1e-5);
    const float *q = rod->rotation;
    vec3 axis = quat_rotate((quat){q[0], q[1], q[2], q[3]}, (vec3){0, 1, 0});
    assert_near(fabs(axis.x * 0.6 - axis.y * 0.8), 1, 1e-5);
}

static void a_slack_rope_hangs_to_its_length_until_it_breaks(void **state) {
    stage *set = *state;
    cairn_constraint_state rope = {.type = "rope", .at_b = {4, 0, 0}, .length = 5};
    const cairn_frame *frame = draw_tether(set, rope);
    double length = 0;
    for (uint32_t i = 0; i < frame->instance_count; i++) {
        length += frame->instances[i].scale[1];
        assert_true(frame->instances[i].position[1] < 0);
    }
    assert_near(length, 5, 0.1);
    rope.flags = CAIRN_CONSTRAINT_BROKEN;
    assert_int_equal(draw_tether(set, rope)->instance_count, 0);
}

static void a_spring_is_a_coil_from_end_to_end(void **state) {
    stage *set = *state;
    const cairn_frame *frame = draw_tether(
        set, (cairn_constraint_state){.type = "spring", .at_b = {0, 3, 0}, .length = 2});
    const recorded *mesh = recorded_object(set, RECORDED_MESH, frame->instances->mesh);
    const cairn_vertex *first = (const cairn_vertex *)mesh->content.data;
    assert_near(first->position[1] * frame->instances->scale[1], -1.5, 0.05);
    assert_true(drawn_volume(set, frame->instances) > 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(shapes_have_their_volume),
                                       STAGE_TEST(built_in_models_have_their_volume),
                                       STAGE_TEST(far_spheres_are_coarser),
                                       STAGE_TEST(a_rod_runs_between_its_anchors_as_they_are_drawn),
                                       STAGE_TEST(a_slack_rope_hangs_to_its_length_until_it_breaks),
                                       STAGE_TEST(a_spring_is_a_coil_from_end_to_end)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
