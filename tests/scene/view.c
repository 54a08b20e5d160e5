/* From a scene and its parts to a frame. */
#include "recorder.h"

#define HALF_ROOT_TWO 0.70710678f

static void show(stage *set, const cairn_part_state *parts, size_t count) {
    set->input.parts = parts;
    set->input.part_count = count;
}

static void assert_at(const double position[3], double x, double y, double z) {
    assert_near(position[0], x, 1e-4);
    assert_near(position[1], y, 1e-4);
    assert_near(position[2], z, 1e-4);
}

static vec3 seen_from(const cairn_render_camera *camera, const double point[3]) {
    const float *q = camera->rotation;
    return quat_rotate((quat){-q[0], -q[1], -q[2], q[3]},
                       dvec3_between(dvec3_load(camera->position), dvec3_load(point)));
}

static void motion_is_interpolated_far_from_the_origin(void **state) {
    stage *set = *state;
    cairn_part_state before[] = {part_at(1, UNIT_BOX, 0, 0, 0), part_at(3, UNIT_BOX, 1e7, 0, 0)};
    cairn_part_state now[] = {part_at(2, UNIT_BOX, 5, 0, 0),
                              part_at(3, UNIT_BOX, 1e7 + 0.004, 0, 0)};
    now[1].rotation[3] = -1; /* the same rotation, so nothing may turn */
    show(set, now, 2);
    set->input.previous = before;
    set->input.previous_count = 2;
    set->input.fraction = 0.5;
    const cairn_render_instance *drawn = stage_prepare(set)->instances;
    assert_at(drawn[0].position, 5, 0, 0);
    assert_at(drawn[1].position, 1e7 + 0.002, 0, 0);
    assert_near(fabsf(drawn[1].rotation[3]), 1, 1e-6);
}

static void entities_paint_hide_and_ride_on_parts(void **state) {
    stage *set = *state;
    stage_set_scene(set,
                    "{'entities': [{'name': 'reds', 'material': {'color': [1, 0, 0]}},"
                    "{'part': 1, 'camera': {}, 'visible': false}, {'parent': 'reds', 'part': 1},"
                    "{'part': 2, 'visible': false}, {'part': 99, 'model': {}},"
                    "{'name': 'car', 'part': 3, 'model': {},"
                    " 'transform': {'position': [1, 0, 0], 'scale': [2, 2, 2]}},"
                    "{'parent': 'car', 'model': {}, 'transform': {'position': [0, 1, 0]}}]}");
    cairn_part_state parts[] = {part_at(1, UNIT_BOX, 0, 0, 0), part_at(2, UNIT_BOX, 0, 0, 0),
                                part_at(3, UNIT_BOX, 10, 0, 0)};
    parts[2].rotation[2] = parts[2].rotation[3] = HALF_ROOT_TWO;
    show(set, parts, 3);
    const cairn_frame *frame = stage_prepare(set);
    assert_int_equal(frame->instance_count, 3);
    assert_memory_equal(frame->instances[0].color, ((float[]){1, 0, 0, 1}), sizeof(float[4]));
    assert_at(frame->instances[1].position, 10, 1, 0);
    assert_at(frame->instances[2].position, 8, 1, 0);

    double position[3];
    float rotation[4];
    assert_true(view_table.locate(&set->input, 7, position, rotation));
    assert_at(position, 8, 1, 0);
    assert_false(view_table.locate(&set->input, 5, position, rotation));

    set->input.highlights = (cairn_highlight[]){{.part = 2}, {.entity = 7, .color = {0, 1, 0, 1}}};
    set->input.highlight_count = 2;
    assert_int_equal(stage_prepare(set)->outline_count, 2);
    assert_at(frame->outlines[1].position, 8, 1, 0);
    assert_near(frame->outlines[1].color[0], 0, 0);
}

static void static_parts_are_uploaded_only_when_they_change(void **state) {
    stage *set = *state;
    stage_set_scene(set, "{'entities': [{'part': 2}, {}]}");
    cairn_part_state still[] = {part_at(1, PLANE, 0, 0, 0), part_at(2, UNIT_BOX, 0, 0, 0)};
    still[0].flags = still[1].flags = CAIRN_PART_STATIC;
    set->input.static_parts = still;
    set->input.static_count = 2;
    const size_t *batches = &set->renderer.made[RECORDED_BATCH];
    stage_prepare(set);
    stage_prepare(set);
    apply(set->scene, "{'op': 'set', 'entity': 2, 'values': {'name': 'nothing to do with it'}}");
    assert_int_equal(stage_prepare(set)->plane_count, 1);
    assert_int_equal(*batches, 1);

    apply(set->scene, "{'op': 'set', 'entity': 1, 'values': {'material': {}}}");
    stage_prepare(set);
    assert_int_equal(*batches, 2);
    still[1].position[0] = 1;
    set->input.static_revision++;
    assert_int_equal(stage_prepare(set)->instance_count, 0);
    assert_int_equal(*batches, 3);
}

static void what_is_no_longer_drawn_is_given_back(void **state) {
    stage *set = *state;
    cairn_part_state parts[] = {part_at(1, UNIT_SPHERE, 0, 0, 0), part_at(2, TETRAHEDRA, 0, 0, 0)};
    show(set, parts, 2);
    for (int round = 0; round < 2000; round++, parts[1].shape++) {
        const cairn_frame *frame = stage_prepare(set);
        for (int i = 0; i < 2; i++) {
            recorded_object(set, RECORDED_MESH, frame->instances[i].mesh);
            recorded_object(set, RECORDED_MATERIAL, frame->instances[i].material);
        }
    }
    assert_int_equal(set->renderer.made[RECORDED_MESH], 2000 + DETAIL_LEVELS);
    assert_in_range(set->renderer.alive[RECORDED_MESH], 1, 200);
}

static const uint8_t *first_color_map(const stage *set) {
    const recorded *material =
        recorded_object(set, RECORDED_MATERIAL, set->frame.instances->material);
    cairn_texture map = ((const cairn_material_description *)material->content.data)->color_map;
    return recorded_object(set, RECORDED_TEXTURE, map)->content.data;
}

static void textures_are_shared_reloaded_and_stood_in_for(void **state) {
    stage *set = *state;
    stage_set_scene(set, "{'entities': [{'part': 1, 'material': {'color_map': 'wood'}},"
                         "{'part': 2, 'material': {'color_map': 'wood', 'color': [0, 1, 0]}}]}");
    cairn_part_state parts[] = {part_at(1, UNIT_BOX, 0, 0, 0), part_at(2, UNIT_BOX, 0, 0, 0)};
    show(set, parts, 2);
    stage_prepare(set);
    assert_memory_equal(first_color_map(set), ((uint8_t[]){255, 0, 255}), 3);
    assert_contains(buffer_text(&test_log), "\"wood\" is drawn as a placeholder");

    apply(set->scene, "{'op': 'add', 'resource': {'name': 'wood', 'type': 'texture', 'width': 1,"
                      " 'height': 1, 'data': 'AAAA'}}");
    stage_prepare(set);
    assert_contains(buffer_text(&test_log), "damaged");
    size_t logged = test_log.size;
    set->input.static_revision++;
    stage_prepare(set);
    assert_int_equal(test_log.size, logged);

    for (uint8_t shade = 1; shade < 3; shade++) {
        uint8_t pixel[] = {shade, 2, 3, 255};
        char *data = packed_text(pixel, texture_layout(1, 1));
        apply(set->scene,
              json_text("{'op': 'set', 'resource': 1, 'values': {'data': '%s'}}", data));
        const cairn_frame *frame = stage_prepare(set);
        assert_memory_equal(first_color_map(set), pixel, 4);
        assert_int_equal(frame->instances[0].material, frame->instances[1].material);
        free(data);
    }
}

static void the_default_sun_gives_way_to_any_light(void **state) {
    stage *set = *state;
    assert_near(stage_prepare(set)->sun.intensity, 0, 0);
    stage_set_scene(set, "{'entities': [{'transform': {'position': [1, 2, 3]},"
                         " 'light': {'type': 'spot', 'position': [0, 1, 0]}}]}");
    const cairn_frame *frame = stage_prepare(set);
    assert_true(frame->sun.intensity < 0 && frame->light_count == 1);
    assert_at(frame->lights->position, 1, 3, 3);
    assert_true(frame->lights->outer_angle > frame->lights->inner_angle);
    apply(set->scene,
          "{'op': 'add', 'entity': {'light': {'type': 'sun', 'direction': [3, -4, 0]}}}");
    assert_near(stage_prepare(set)->sun.direction[1], -0.8, 1e-6);
    assert_near(frame->sun.intensity, 1, 0);
}

static void a_camera_has_its_target_in_the_middle(void **state) {
    stage *set = *state;
    static const double targets[][3] = {{4, -1, 2}, {1, -5, 3}, {1, 9, 3}, {1, 2, 30}};
    for (size_t i = 0; i < COUNT(targets); i++) {
        stage_set_scene(set, json_text("{'entities': [{'camera': {'position': [1, 2, 3],"
                                       " 'target': [%g, %g, %g]}}]}",
                                       targets[i][0], targets[i][1], targets[i][2]));
        vec3 seen = seen_from(&stage_prepare(set)->camera, targets[i]);
        assert_near(hypotf(seen.x, seen.y), 0, 1e-4);
        assert_true(seen.z < 0);
    }
}

static void a_follow_camera_turns_with_its_part_but_stays_level(void **state) {
    stage *set = *state;
    stage_set_scene(set, "{'entities': [{'part': 1, 'camera': {'position': [-6, 2, 0]}}]}");
    cairn_part_state car = part_at(1, UNIT_BOX, 100, 0, 0);
    quat turned_and_rolled =
        quat_multiply(quat_about((vec3){0, 1, 0}, (float)(PI / 2)), quat_about((vec3){1, 0, 0}, 2));
    memcpy(car.rotation, &turned_and_rolled, sizeof car.rotation);
    show(set, &car, 1);
    assert_at(stage_prepare(set)->camera.position, 100, 2, 6);
    apply(set->scene, "{'op': 'set', 'entity': 1, 'values': {'camera': {'follow': 'position'}}}");
    assert_at(stage_prepare(set)->camera.position, 94, 2, 0);
    apply(set->scene, "{'op': 'set', 'entity': 1, 'values': {'camera': {'follow': 'pose'}}}");
    assert_near(stage_prepare(set)->camera.position[1], 2 * cos(2), 1e-4);
}

static void without_a_camera_what_moves_fills_the_picture(void **state) {
    stage *set = *state;
    cairn_part_state parts[] = {part_at(1, UNIT_BOX, 1e7, 0, 0),
                                part_at(2, UNIT_BOX, 1e7 + 9, 3, -4)};
    cairn_part_state far_scenery = part_at(3, UNIT_BOX, 0, 0, 0);
    show(set, parts, 2);
    set->input.static_parts = &far_scenery;
    set->input.static_count = 1;
    set->input.aspect = 0.5f;
    const cairn_render_camera *camera = &stage_prepare(set)->camera;
    for (int i = 0; i < 2; i++) {
        vec3 seen = seen_from(camera, parts[i].position);
        assert_near(fabsf(seen.x) / -seen.z / (tanf(camera->fov / 2) * 0.5f), 0.6, 0.35);
    }
}

static void particles_depend_only_on_the_moment(void **state) {
    stage *set = *state;
    stage_set_scene(set, "{'entities': [{'emitter': {'rate': 10, 'lifetime': 2, 'spread': 0.5,"
                         " 'velocity': [0, 3, 0]}}, {'emitter': {'key': 'w'}}]}");
    cairn_render_particle first[20];
    set->input.time = 5.05;
    assert_int_equal(stage_prepare(set)->particle_count, 20);
    memcpy(first, set->frame.particles, sizeof first);
    assert_near(first[10].position[1], 3 * 1.05, 0.5 * 1.05);
    assert_true(first[10].position[0] != 0);

    set->input.time = 5.15;
    assert_near(stage_prepare(set)->particles[11].position[0], first[10].position[0] * 1.15 / 1.05,
                1e-5);
    set->input.time = 5.05;
    assert_memory_equal(stage_prepare(set)->particles, first, sizeof first);
    apply(set->scene, "{'op': 'key', 'key': 'w', 'down': true}");
    assert_true(stage_prepare(set)->particle_count > 20);
}

static void invisible_particles_count_towards_the_limit(void **state) {
    stage *set = *state;
    stage_set_scene(set, "{}");
    for (int i = 0; i < 17; i++)
        apply(set->scene,
              "{'op': 'add', 'entity': {'emitter': {'rate': 10000, 'color': [1, 1, 1, 0]}}}");
    apply(set->scene, "{'op': 'add', 'entity': {'emitter': {}}}");
    assert_int_equal(stage_prepare(set)->particle_count, 0);
    apply(set->scene, "{'op': 'remove', 'entity': 1}");
    apply(set->scene, "{'op': 'remove', 'entity': 2}");
    assert_true(stage_prepare(set)->particle_count > 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STAGE_TEST(motion_is_interpolated_far_from_the_origin),
        STAGE_TEST(entities_paint_hide_and_ride_on_parts),
        STAGE_TEST(static_parts_are_uploaded_only_when_they_change),
        STAGE_TEST(what_is_no_longer_drawn_is_given_back),
        STAGE_TEST(textures_are_shared_reloaded_and_stood_in_for),
        STAGE_TEST(the_default_sun_gives_way_to_any_light),
        STAGE_TEST(a_camera_has_its_target_in_the_middle),
        STAGE_TEST(a_follow_camera_turns_with_its_part_but_stays_level),
        STAGE_TEST(without_a_camera_what_moves_fills_the_picture),
        STAGE_TEST(invisible_particles_count_towards_the_limit),
        STAGE_TEST(particles_depend_only_on_the_moment)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
