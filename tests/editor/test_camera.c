/* The viewport's camera. */
#include "fixture.h"

#include "runner/playback.h"

static dvec3 eye_of(const editor *self) {
    return dvec3_load(viewport_camera(self->viewport).position);
}

static dvec3 seen_at(const editor *self, dvec3 place) {
    pixel seen;
    lens view = viewport_lens(self->viewport);
    assert_true(lens_project(&view, place, &seen));
    return DVEC3(seen.x, seen.y, 0);
}

static const dvec3 MIDDLE = {640, 360, 0};

static void it_orbits_pans_and_flies_about_what_it_frames(void **state) {
    editor *self = editor_open(YARD);
    dvec3 bob = DVEC3(-3, 3, -6);
    (void)state;
    assert_at(eye_of(self), DVEC3(5, 5, 9), 1e-5);
    select_parts(self, "bob");
    viewport_frame_selection(self->viewport);
    double distance = dvec3_distance(eye_of(self), bob);
    assert_close(distance, 1.7, 0.5);
    viewport_orbit(self->viewport, 200, -50);
    viewport_zoom(self->viewport, -3);
    assert_true(dvec3_distance(eye_of(self), bob) > 1.5 * distance);
    assert_at(seen_at(self, bob), MIDDLE, 0.01);

    viewport_pan(self->viewport, 30, 40);
    assert_at(seen_at(self, bob), DVEC3(670, 400, 0), 0.01);
    dvec3 before = eye_of(self);
    viewport_look(self->viewport, 100, 20);
    assert_at(eye_of(self), before, 1e-9);
    viewport_look_along(self->viewport, 0, true);
    before = eye_of(self);
    assert_true(viewport_update(self->viewport, 0.1, (camera_motion){.forward = 1}));
    assert_at(dvec3_normalize(dvec3_sub(eye_of(self), before)), DVEC3(-1, 0, 0), 1e-9);
    assert_false(viewport_update(self->viewport, 0.1, (camera_motion){0}));
    editor_close(self);
}

static void it_follows_a_part_and_teleports(void **state) {
    editor *self = editor_open(YARD);
    (void)state;
    dvec3 spot = DVEC3(3, 0, 3), there = seen_at(self, spot);
    viewport_teleport(self->viewport, (float)there.x, (float)there.y);
    settle(self);
    assert_at(seen_at(self, spot), MIDDLE, 0.01);

    select_parts(self, "bob");
    viewport_set_mode(self->viewport, CAMERA_FOLLOW);
    runner_step(self->document->runner, 40);
    assert_at(seen_at(self, pose_of(self, "bob").position), MIDDLE, 0.01);
    document_delete(self->document);
    settle(self);
    assert_int_equal(viewport_mode(self->viewport), CAMERA_FREE);
    editor_close(self);
}

/* A cart that slides along x and turns, with a camera on it. */
#define CART_WORLD                                                                             \
    "{'cairn': 1, 'settings': {'gravity': [0, 0, 0]}, 'parts': [{'name': 'cart', 'shape': "    \
    "{'type': 'box', 'size': [1, 1, 1]}, 'velocity': [20, 0, 0], 'spin': [0, 1, 0]}], 'app': " \
    "{'cairn.scene': {'entities': [{'name': 'body', 'part': 'cart'}, {'parent': 'body', "      \
    "'camera': {'position': [-6, 2, 0], 'target': [1, 0, 0]}}]}}}"

static dvec3 eye_from_cart(editor *self) {
    dtransform cart = pose_of(self, "cart");
    return dtransform_local_point(cart, eye_of(self));
}

static void a_camera_on_a_part_rides_along_even_once_orbited(void **state) {
    editor *self = editor_open(CART_WORLD);
    (void)state;
    runner_step(self->document->runner, 60);
    assert_at(eye_from_cart(self), DVEC3(-6, 2, 0), 1e-3);

    viewport_orbit(self->viewport, 150, 0);
    dvec3 orbited = eye_from_cart(self);
    assert_true(dvec3_distance(orbited, DVEC3(-6, 2, 0)) > 2);
    runner_step(self->document->runner, 60);
    assert_at(eye_from_cart(self), orbited, 1e-3);
    runner_stop(self->document->runner, false);
    assert_at(eye_from_cart(self), orbited, 1e-3);
    editor_close(self);
}

static void it_stays_put_while_its_part_is_moved_by_hand(void **state) {
    static const camera_mode modes[] = {CAMERA_ENTITY, CAMERA_FOLLOW};
    (void)state;
    for (size_t index = 0; index < 2; index++) {
        editor *self = editor_open(CART_WORLD);
        select_parts(self, "cart");
        viewport_set_mode(self->viewport, modes[index]);
        dvec3 before = eye_of(self);
        document_set(self->document, ITEM_PART, 0, json("{'position': [3, 0, 0]}"));
        assert_close(pose_of(self, "cart").position.x, 3, 0);
        assert_at(eye_of(self), before, 1e-9);
        editor_close(self);
    }
}

static bool step_while_playing(job *work, simulation_context *sim, cairn_error *error) {
    (void)work;
    return context_run(sim).state == CAIRN_RUN_STOPPED || playback_step(sim, error);
}

/* Gives where the feet are afterwards. A world that plays takes at least a step a frame. */
static dvec3 walk(editor *self, int frames, camera_motion motion) {
    for (int frame = 0; frame < frames; frame++) {
        viewport_update(self->viewport, 1.0 / 60, motion);
        runner_post(self->document->runner, &(job){.run = step_while_playing});
        settle(self);
    }
    viewport_update(self->viewport, 0, (camera_motion){0});
    return dvec3_add_scaled(eye_of(self), DVEC3_UP, -WALKER_EYE_HEIGHT);
}

#define BLOCK(x, z, height)                                                  \
    "{'layer': 'terrain', 'position': [" x ", 0, " z "], 'shape': {'type': " \
    "'box', 'size': [4, " height ", 2]}},"

static void a_walker_climbs_steps_stops_at_walls_and_pushes_crates(void **state) {
    editor *self = editor_open(
        "{'cairn': 1, 'parts': [{'layer': 'terrain', 'shape': {'type': 'plane'}}," BLOCK(
            "0", "-2", "0.6") BLOCK("0", "-4", "1.2")
            BLOCK("0", "-6", "2.4") " {'name': 'crate', 'position': [0, 0.5, 4], 'density': 100, "
                                    "'shape': {'type': 'box', 'size': [1, 1, 1]}}],"
                                    " 'app': {'cairn.scene': {'entities': [{'camera': {'position': "
                                    "[0, 4, 1], 'target': [0, 0, -1]}}]}}}");
    (void)state;
    viewport_set_mode(self->viewport, CAMERA_WALK);
    assert_at(walk(self, 90, (camera_motion){0}), DVEC3(0, 0, 1), 0.02);
    assert_false(viewport_update(self->viewport, 0.1, (camera_motion){0}));
    assert_at(walk(self, 180, (camera_motion){.forward = 1}), DVEC3(0, 0.6, -4.7), 0.1);
    walk(self, 1, (camera_motion){.up = 1});
    assert_close(walk(self, 40, (camera_motion){.forward = 1}).y, 1.2, 0.4);

    assert_at(walk(self, 300, (camera_motion){.forward = -1}), DVEC3(0, 0, 3.2), 0.05);
    runner_play(self->document->runner);
    assert_true(walk(self, 90, (camera_motion){.forward = -1}).z > 4.5);
    assert_true(pose_of(self, "crate").position.z > 5);
    editor_close(self);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_orbits_pans_and_flies_about_what_it_frames),
        cmocka_unit_test(it_follows_a_part_and_teleports),
        cmocka_unit_test(a_camera_on_a_part_rides_along_even_once_orbited),
        cmocka_unit_test(it_stays_put_while_its_part_is_moved_by_hand),
        cmocka_unit_test(a_walker_climbs_steps_stops_at_walls_and_pushes_crates),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
