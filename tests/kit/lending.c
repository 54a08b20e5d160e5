/* What the kit gives a solver, and does for it. */
#include "drifter.h"
#include "test_mechanics.h"
#include "twins.h"

#include <formats/container.h>
#include <formats/text.h>

#define DUMBBELL                                                                                   \
    "{'cairn': 1, 'settings': {" WEIGHTLESS "}, 'parts': ["                                        \
    "{'name': 'light', " SPHERE(1) ", 'mass': 1" MOVING(                                           \
        0, 0,                                                                                      \
        4) "},"                                                                                    \
           "{'name': 'heavy', " SPHERE(1) ", 'mass': 3" AT(                                        \
               2.4, 3.2,                                                                           \
               0) "}],"                                                                            \
                  "'constraints': [{'name': 'bar', 'type': 'attach', 'a': 'light', 'b': 'heavy'}," \
                  "{'name': 'pin', 'type': 'hinge', 'b': 'heavy', 'axis': [0, 0, 1], 'broken': "   \
                  "true}]}"

static dvec3 point_on(const cairn_kit_pose *body, const double local[3]) {
    const double *q = body->rotation;
    return dtransform_point((dtransform){dvec3_load(body->position), {q[0], q[1], q[2], q[3]}},
                            dvec3_load(local));
}

static void tied_parts_are_one_body_on_its_principal_axes(void **state) {
    (void)state;
    test_world *world = test_open(DUMBBELL);
    test_set(world, CAIRN_CONSTRAINT, "pin", "'broken': false");
    test_step(world, 1);
    const double *moments = last_body.inertia;
    assert_int_equal(last_body.part_count, 2);
    assert_near(last_body.mass, 4, 0);
    assert_vector_near(dvec3_load(last_body.pose.position), 1.8, 2.4, 0, 1e-6);
    /* Two fifths of m r² about the bar, and 1 × 3² + 3 × 1² more across it. */
    assert_near(fmin(moments[0], moments[1]), 1.6, 1e-5);
    assert_near(fmax(moments[0], moments[1]), 13.6, 1e-5);
    assert_near(moments[2], 13.6, 1e-5);
    /* It has the parts' momentum: 4 kg m/s, at 3 m from the centre. */
    assert_vector_near(dvec3_load(last_body.velocity), 0, 0, 1, 1e-6);
    assert_vector_near(dvec3_load(last_body.spin), -0.8 * 12 / 13.6, 0.6 * 12 / 13.6, 0, 1e-5);
    assert_null(last_joint.a);
    assert_vector_near(point_on(&last_body.pose, last_joint.frame_b.position), 2.4, 3.2, 0, 1e-6);

    test_run(world, 10);
    assert_near(distance_between(test_position(world, "light"), test_position(world, "heavy")), 4,
                1e-6);
    test_close(world);
}

static void a_part_that_is_tied_to_a_static_one_is_static_until_it_is_freed(void **state) {
    (void)state;
    test_world *world = test_begin_on_ground(NULL);
    test_add_part(world, "post", CUBE(1) AT(0, 5, 0));
    test_add_part(world, "lamp", CUBE(1) AT(0, 6, 0));
    test_join(world, "foot", "fixed", "ground", "post", NULL);
    test_join(world, NULL, "attach", "post", "lamp", NULL);
    test_run(world, 1);
    assert_true(test_part(world, "lamp").flags & CAIRN_PART_STATIC);
    assert_near(test_position(world, "lamp").y, 6, 0);
    test_remove(world, CAIRN_PART, "ground");
    test_run(world, 1);
    assert_near(test_velocity(world, "lamp").y, -GRAVITY, 1e-5);
    test_close(world);
}

static void loads_damping_and_gravity_reach_the_body(void **state) {
    (void)state;
    test_world *world = test_begin(NULL);
    test_add_part(world, "ball", SPHERE(1) ", 'mass': 5, 'gravity_scale': 0");
    test_add_part(world, "feather", POINT AT(9, 0, 0) ", 'linear_damping': 5, 'gravity_scale': 2");
    test_apply(world, "{'op': 'impulse', 'part': 'ball', 'impulse': [5, 0, 0], 'at': [0, 1, 0]}");
    assert_vector_near(test_spin(world, "ball"), 0, 0, -2.5, 1e-6);
    test_apply(world, "{'op': 'push', 'part': 'ball', 'force': [0, 300, 0], 'at': [1, 0, 0]}");
    test_run(world, 3);
    assert_vector_near(test_velocity(world, "ball"), 1, 1, 0, 1e-6);
    assert_vector_near(test_spin(world, "ball"), 0, 0, 0, 1e-5);
    assert_near(test_velocity(world, "feather").y, -2 * GRAVITY / 5, 0.002);
    test_close(world);
}

static void a_kinematic_body_goes_to_its_target_in_a_step(void **state) {
    (void)state;
    test_world *world = test_begin(NULL);
    test_add_part(world, "hand", CUBE(1) ", 'motion': 'kinematic', 'centre_of_mass': [0, 2, 0]");
    test_add_part(world, "cup", CUBE(1) AT(1, 0, 0));
    test_join(world, NULL, "attach", "hand", "cup", NULL);
    test_set(world, CAIRN_PART, "hand",
             "'target_position': [3, 4, 5], 'target_rotation': [0, 0, 1, 1]");
    for (int step = 0; step < 2; step++) {
        test_step(world, 1);
        assert_vector_near(test_position(world, "hand"), 3, 4, 5, 1e-6);
        assert_vector_near(test_position(world, "cup"), 3, 5, 5, 1e-6);
    }
    assert_vector_near(test_velocity(world, "cup"), 0, 0, 0, 1e-6);
    test_close(world);
}

static void what_the_kit_does_not_lend_is_refused_by_name(void **state) {
    (void)state;
    test_world *world = test_open(DUMBBELL);
    assert_contains(test_apply_refused(world, "{'op': 'set', 'part': 'light', 'values': "
                                              "{'surface_velocity': [1, 0, 0]}}"),
                    "part 'light': surface_velocity: this plugin cannot simulate it");
    assert_contains(
        test_apply_refused(world, "{'op': 'add', 'constraint': {'type': 'piston', 'b': 'light'}}"),
        "this plugin cannot hold 'piston', only 'attach', 'fixed', 'ball',");
    assert_contains(test_apply_refused(world, "{'op': 'add', 'force': {'type': 'water'}}"),
                    "this plugin holds no forces");
    assert_contains(test_apply_refused(world, "{'op': 'set', 'tunable': 'substeps', 'value': 2}"),
                    "no tunable 'substeps'");
    test_close(world);
}

static void a_body_that_is_not_finite_is_stopped_and_reported(void **state) {
    (void)state;
    test_world *world = test_begin(NULL);
    test_add_part(world, "sound", POINT);
    test_add_part(world, "doomed", POINT AT(5, 6, 7) ", 'mass': %d", DOOMED_MASS);
    assert_true(world->physics->step(world->world, NULL));
    assert_int_equal(test_status(world).failure, CAIRN_FAILURE_NOT_FINITE);
    assert_int_equal(test_event(world, CAIRN_EVENT_FAILURE)->a,
                     test_id(world, CAIRN_PART, "doomed"));
    assert_contains(world->host.log, "step 1: the physics failed: part 'doomed'");
    assert_vector_near(test_position(world, "doomed"), 5, 6, 7, 0);
    test_close(test_reopen(world, (test_options){0}));
    test_close(world);
}

static test_world *open_busy_world(void) {
    test_world *world = test_open(DUMBBELL);
    test_set(world, CAIRN_CONSTRAINT, "pin", "'broken': false");
    test_add_part(world, "near", POINT AT(1.8, 2.4, 0));
    return world;
}

static void each_allocation_of_a_run_may_fail(void **state) {
    (void)state;
    size_t failures = 0;
    for (bool is_enough = false; !is_enough; failures += !is_enough) {
        test_world *world = open_busy_world();
        world->host.failing_allocation = world->host.allocations + failures + 1;
        is_enough =
            world->physics->step(world->world, &world->error) &&
            test_try_apply(world, text_bytes("{\"op\": \"remove\", \"part\": \"light\"}")) &&
            world->physics->step(world->world, &world->error);
        assert_true(is_enough || strstr(world->error.message, "memory"));
        test_close(world);
    }
    assert_above(failures, 10);
}

static void a_damaged_cache_costs_only_itself(void **state) {
    (void)state;
    test_world *world = open_busy_world();
    test_step(world, 2);
    test_apply(world, "{'op': 'push', 'part': 'near', 'force': [1, 0, 0]}");
    chunk_list chunks = {0};
    cairn_chunk_sink sink = chunk_list_sink(&chunks);
    assert_true(world->physics->save(world->world, &sink, NULL));
    cairn_bytes cache = chunks.chunks[chunks.count - 1].content;
    assert_memory_equal(chunks.chunks[chunks.count - 1].type, "PKIT", 4);
    for (uint8_t *byte = (uint8_t *)cache.data; byte < (uint8_t *)cache.data + cache.size; byte++) {
        *byte ^= 0x7f;
        cairn_world_source source = {sizeof source, .chunks = chunks.chunks,
                                     .chunk_count = chunks.count};
        cairn_world *opened = world->physics->open(&world->host.host, &source, NULL);
        assert_non_null(opened);
        assert_int_equal(world->physics->hash(opened), test_hash(world));
        assert_true(world->physics->step(opened, NULL));
        world->physics->close(opened);
        *byte ^= 0x7f;
    }
    assert_contains(world->host.log, "does not fit this world");
    chunk_list_release(&chunks);
    test_close(world);
}

static void any_run_resumes_bit_for_bit(void **state) {
    (void)state;
    twins_stay_alike(24, true);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WORLD_TEST(tied_parts_are_one_body_on_its_principal_axes),
        WORLD_TEST(a_part_that_is_tied_to_a_static_one_is_static_until_it_is_freed),
        WORLD_TEST(loads_damping_and_gravity_reach_the_body),
        WORLD_TEST(a_kinematic_body_goes_to_its_target_in_a_step),
        WORLD_TEST(what_the_kit_does_not_lend_is_refused_by_name),
        WORLD_TEST(a_body_that_is_not_finite_is_stopped_and_reported),
        WORLD_TEST(each_allocation_of_a_run_may_fail),
        WORLD_TEST(a_damaged_cache_costs_only_itself),
        WORLD_TEST(any_run_resumes_bit_for_bit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
