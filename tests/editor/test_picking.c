/* Picking on a physics plugin that answers no queries. */
#include "fixture.h"
#include "viewport/picking.h"

#define TURNED "'rotation': [0.2, 0.4, 0.4, 0.8]"
static const char SHAPES[] =
    "{'cairn': 1, 'parts': [{'layer': 'terrain', 'shape': {'type': 'plane'}, 'position': [0, -2, "
    "0]}, "
    "{'name': 'ball', 'shape': {'type': 'sphere', 'radius': 0.8}, 'position': [-2, 0, -2]}, "
    "{'shape': {'type': 'box', 'size': [1, 2, 0.5]}, 'position': [0, 0, -2], " TURNED "}, "
    "{'shape': {'type': 'capsule', 'radius': 0.5, 'length': 1}, 'position': [2, 0, -2], " TURNED
    "}, "
    "{'shape': {'type': 'cylinder', 'radius': 0.6, 'length': 1}, 'position': [-2, 0, 2], " TURNED
    "}, "
    "{'shape': {'type': 'wedge', 'size': [1, 1, 2]}, 'position': [0, 0, 2], " TURNED "}, "
    "{'shape': {'type': 'hull', 'points': [[0, 0, 0], [2, 0, 0], [0, 2, 0], [0, 0, 2]]}, "
    "'position': [2, 0, 2], " TURNED "}]}";

enum { RAYS = 2000, PARTS = 7 };

static double random_within(uint64_t *random, double reach) {
    return reach * (random_below(random, 20001) / 10000.0 - 1);
}

static bool pick_all(job *work, simulation_context *sim, cairn_error *error) {
    surface *found = work->context;
    uint64_t random = 7;
    (void)error;
    for (size_t index = 0; index < RAYS; index++) {
        dvec3 eye, target;
        for (int axis = 0; axis < 3; axis++) {
            *dvec3_element(&eye, axis) = random_within(&random, 1);
            *dvec3_element(&target, axis) = random_within(&random, axis == 1 ? 1 : 3);
        }
        eye = dvec3_scale(dvec3_normalize(eye), 9);
        eye.y = fabs(eye.y);
        found[index] = world_pick(sim, (ray){eye, dvec3_normalize(dvec3_sub(target, eye))}, NULL);
    }
    return true;
}

static void it_finds_what_the_real_queries_do(void **state) {
    static surface wanted[RAYS], found[RAYS];
    editor *self = editor_open(SHAPES);
    (void)state;
    runner_post(self->document->runner, &(job){.run = pick_all, .context = wanted});
    assert_int_equal(swap_to(self, FAULTY_PHYSICS(NO_QUERIES)), CAIRN_SWAP_DONE);
    runner_post(self->document->runner, &(job){.run = pick_all, .context = found});
    assert_false(settle(self)->library.has_queries);

    size_t hits[PARTS + 1] = {0};
    for (size_t index = 0; index < RAYS; index++) {
        assert_int_equal(found[index].part, wanted[index].part);
        assert_at(found[index].point, wanted[index].point,
                  0.002 * fmax(1, dvec3_length(wanted[index].point)));
        assert_at(found[index].normal, wanted[index].normal, 0.02);
        hits[wanted[index].part]++;
    }
    for (size_t part = 1; part <= PARTS; part++)
        assert_true(hits[part] > 20);
    editor_close(self);
}

static void a_click_selects_and_walking_says_why_not(void **state) {
    editor *self = editor_open(SHAPES);
    (void)state;
    assert_int_equal(swap_to(self, FAULTY_PHYSICS(NO_QUERIES)), CAIRN_SWAP_DONE);
    viewport_look_along(self->viewport, 1, true);
    click(self, pose_of(self, "ball").position);
    assert_int_equal(self->document->selection.active.id, named(self, ITEM_PART, "ball").id);
    viewport_set_mode(self->viewport, CAMERA_WALK);
    settle_refused(self, "answers no queries");
    assert_int_equal(viewport_mode(self->viewport), CAMERA_FREE);
    editor_close(self);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_finds_what_the_real_queries_do),
        cmocka_unit_test(a_click_selects_and_walking_says_why_not),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
