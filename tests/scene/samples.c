/* The samples' scenes, in the real host: they are whole, and their keys drive them. */
#include "fixture.h"
#include "host.h"

static cairn_host *host;
static const cairn_simulations *simulations;
static cairn_error error;

static int open_host(void **state) {
    (void)state;
    host = host_create(&(host_options){.threads = 1}, &error);
    simulations = host ? host_require(host, CAIRN_SIMULATION, &error) : NULL;
    return !simulations;
}

static int close_host(void **state) {
    (void)state;
    host_destroy(host);
    return 0;
}

static cairn_simulation *open_sample(const char *file) {
    char path[CAIRN_PATH_CAPACITY];
    snprintf(path, sizeof path, "%s/%s", SAMPLES_FOLDER, file);
    cairn_simulation_source source = {.size = sizeof source, .path = path};
    cairn_simulation *simulation = simulations->open(host, &source, &error);
    if (!simulation)
        fail_msg("%s", error.message);
    return simulation;
}

static void check_entity(const cairn_scene *scene, const entity *subject) {
    const entity_values *values = &subject->values;
    if (values->part.name && !survey_part_of(&scene->world, subject))
        fail_msg("no part is named \"%s\"", values->part.name);
    const char *used[] = {values->model ? values->model->mesh : NULL,
                          values->material ? values->material->color_map : NULL};
    for (size_t i = 0; i < COUNT(used); i++) {
        const resource *found = used[i] ? catalog_resource_named(&scene->version, used[i]) : NULL;
        if (used[i] && (!found || resource_unpack(found)->view.problem))
            fail_msg("\"%s\" would be drawn as a placeholder", used[i]);
    }
}

static bool check_sample(void *count, const char *file, const cairn_file_status *status) {
    (void)status;
    if (!strstr(file, ".json"))
        return true;
    cairn_simulation *simulation = open_sample(file);
    const cairn_simulation_view *view = simulations->view(simulation);
    assert_non_null(view->scene);
    cairn_scene *scene = scene_table.snapshot(view->scene, view->physics, view->world);
    assert_non_null(catalog_entity_with(&scene->version, CAIRN_COMPONENT_CAMERA));
    FOR_EACH_INDEXED (entity, each, &scene->version, ENTITIES, 0)
        check_entity(scene, each);
    scene_table.close(scene);
    simulations->close(simulation);
    ++*(int *)count;
    return true;
}

static void each_has_a_camera_and_all_that_it_names(void **state) {
    (void)state;
    const cairn_files *files = host_require(host, CAIRN_FILES, &error);
    int count = 0;
    assert_true(files->list(SAMPLES_FOLDER, check_sample, &count, &error));
    assert_true(count >= 12);
}

typedef struct drive {
    const char *file, *part;
    const char *keys[2]; /* the first takes the part further along the axis than the second */
    int axis, seconds;
    double least_apart; /* m */
} drive;

static void run_for(cairn_simulation *simulation, int seconds) {
    for (int step = 0; step < 60 * seconds; step++)
        assert_true(simulations->step(simulation, &error));
    assert_int_equal(simulations->view(simulation)->stopped_scripts, 0);
}

static double place_of(cairn_simulation *simulation, const char *name, int axis) {
    const cairn_simulation_view *view = simulations->view(simulation);
    cairn_part_state part;
    assert_true(view->physics->read_part(
        view->world, view->physics->find(view->world, CAIRN_PART, name), &part));
    return part.position[axis];
}

static void hold_key(cairn_simulation *simulation, const char *key) {
    const char *press = json_text("{'op': 'key', 'key': '%s', 'down': true}", key);
    assert_true(simulations->apply(simulation, text_bytes(press), NULL, &error));
}

static double place_after_holding(const drive *trial, const char *key) {
    cairn_simulation *simulation = open_sample(trial->file);
    hold_key(simulation, key);
    run_for(simulation, trial->seconds);
    double place = place_of(simulation, trial->part, trial->axis);
    simulations->close(simulation);
    return place;
}

enum { AHEAD, UP, RIGHT };

static void opposite_keys_go_opposite_ways(void **state) {
    (void)state;
    static const drive trials[] = {{"arm.json", "hand", {"w", "s"}, AHEAD, 1, 0.9},
                                   {"arm.json", "hand", {"e", "q"}, UP, 1, 1},
                                   {"arm.json", "hand", {"d", "a"}, RIGHT, 1, 1.5},
                                   {"marbles.json", "basket", {"d", "a"}, AHEAD, 1, 4},
                                   {"walker.json", "body", {"w", "s"}, AHEAD, 1, 1.5},
                                   {"car.json", "chassis", {"w", "s"}, AHEAD, 3, 20},
                                   {"car.json", "chassis", {"d", "a"}, RIGHT, 3, 8},
                                   {"crane.json", "hook", {"d", "a"}, RIGHT, 4, 5},
                                   {"crane.json", "hook", {"w", "s"}, UP, 4, 2},
                                   {"crane.json", "hook", {"q", "e"}, UP, 4, 3},
                                   {"boat.json", "hull", {"d", "a"}, RIGHT, 7, 3},
                                   {"boat.json", "sail", {"w", "s"}, RIGHT, 7, 1},
                                   {"tank.json", "hull", {"w", "s"}, AHEAD, 1, 4},
                                   {"tank.json", "gun", {"e", "q"}, RIGHT, 1, 2},
                                   {"glider.json", "fin", {"d", "a"}, RIGHT, 3, 5},
                                   {"glider.json", "fin", {"s", "w"}, UP, 3, 8},
                                   {"glider.json", "fin", {"e", "q"}, RIGHT, 3, 1}};
    for (const drive *trial = trials; trial < trials + COUNT(trials); trial++) {
        double apart =
            place_after_holding(trial, trial->keys[0]) - place_after_holding(trial, trial->keys[1]);
        if (!(apart > trial->least_apart))
            fail_msg("%s: %s and %s end %g m apart", trial->file, trial->keys[0], trial->keys[1],
                     apart);
    }
}

static void the_arm_moves_its_stack(void **state) {
    (void)state;
    cairn_simulation *simulation = open_sample("arm.json");
    run_for(simulation, 23);
    static const char *const from_the_bottom[] = {"block 3", "block 2", "block 1"};
    for (size_t level = 0; level < COUNT(from_the_bottom); level++) {
        assert_float_equal(place_of(simulation, from_the_bottom[level], UP), 0.3 + 0.2 * level,
                           0.01);
        assert_float_equal(place_of(simulation, from_the_bottom[level], RIGHT), -0.706, 0.01);
    }
    simulations->close(simulation);
}

static bool has_scored(cairn_simulation *simulation) {
    const cairn_scene *scene = simulations->view(simulation)->scene;
    cairn_id board = scene_table.find(scene, CAIRN_ENTITY, "scoreboard");
    return strcmp(catalog_entity(&scene->version, board)->values.text->content, "0") != 0;
}

static void marbles_score_in_the_basket(void **state) {
    (void)state;
    cairn_simulation *simulation = open_sample("marbles.json");
    run_for(simulation, 2);
    assert_false(has_scored(simulation));
    run_for(simulation, 18);
    assert_true(has_scored(simulation));
    simulations->close(simulation);
}

static void the_tank_shoots_its_wall(void **state) {
    (void)state;
    cairn_simulation *simulation = open_sample("tank.json");
    const char *aim = json_text("{'op': 'set', 'constraint': 'traverse', 'values': "
                                "{'motor': {'position': 0.27}}}");
    assert_true(simulations->apply(simulation, text_bytes(aim), NULL, &error));
    run_for(simulation, 1);
    assert_float_equal(place_of(simulation, "brick 16", AHEAD), 16, 0.01);
    hold_key(simulation, "f");
    run_for(simulation, 1);
    assert_true(place_of(simulation, "brick 16", AHEAD) > 17);
    simulations->close(simulation);
}

static void the_catapult_breaks_its_wall_and_winds_up_again(void **state) {
    (void)state;
    cairn_simulation *simulation = open_sample("catapult.json");
    const cairn_scene *scene = simulations->view(simulation)->scene;
    double wound = place_of(simulation, "bucket", UP);
    assert_false(catalog_entity_named(&scene->version, "verdict")->values.visible);
    run_for(simulation, 5);
    assert_true(place_of(simulation, "boulder", AHEAD) > 11); /* the wall is at 10.5 */
    assert_true(place_of(simulation, "bucket", UP) > wound + 1);
    assert_true(catalog_entity_named(&scene->version, "verdict")->values.visible);

    hold_key(simulation, "w");
    run_for(simulation, 3);
    assert_float_equal(place_of(simulation, "bucket", UP), wound, 0.1);
    hold_key(simulation, "s");
    run_for(simulation, 2);
    const cairn_simulation_view *view = simulations->view(simulation);
    cairn_world_status status = {.size = sizeof status};
    cairn_part_state newest;
    view->physics->status(view->world, &status);
    assert_true(view->physics->read_part(view->world, status.next_id - 1, &newest));
    assert_true(newest.position[AHEAD] > 9);
    simulations->close(simulation);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_has_a_camera_and_all_that_it_names),
        cmocka_unit_test(opposite_keys_go_opposite_ways),
        cmocka_unit_test(the_arm_moves_its_stack),
        cmocka_unit_test(the_catapult_breaks_its_wall_and_winds_up_again),
        cmocka_unit_test(the_tank_shoots_its_wall),
        cmocka_unit_test(marbles_score_in_the_basket)};
    return cmocka_run_group_tests(tests, open_host, close_host);
}
