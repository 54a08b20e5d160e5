/* Rays, casts and overlaps, as a program asks them. The geometry is tested in tests/geometry. */
#include "dice.h"
#include "solids.h"

#include <cairn/physics_queries.h>

#define FILTER(...)                                     \
    &(cairn_query_filter) {                             \
        .size = sizeof(cairn_query_filter), __VA_ARGS__ \
    }

static const cairn_physics_queries *queries(void) {
    return test_interface(CAIRN_PHYSICS_QUERIES);
}

/* Along x: a sensor at 2, a loose ball at 4, a wall at 8. */
static test_world *open_range(void) {
    test_world *world = test_begin(WEIGHTLESS);
    test_add_part(world, "wall", BOX(1, 9, 9) TERRAIN AT(8, 0, 0));
    test_add_part(world, "ball", SPHERE(1) AT(4, 0, 0));
    test_add_part(world, "gate", CUBE(1) TERRAIN AT(2, 0, 0) ", 'sensor': true");
    return world;
}

/* INFINITY for a miss. */
static double ray_distance(test_world *world, cairn_ray ray, const cairn_query_filter *filter) {
    cairn_hit hit;
    return queries()->cast_ray(world->world, &ray, filter, &hit) ? hit.distance : INFINITY;
}

static const cairn_ray along_x = {.direction = {5, 0, 0}};

static void a_ray_gives_the_nearest_part_and_where(void **state) {
    (void)state;
    test_world *world = open_range();
    cairn_hit hit;
    assert_true(
        queries()->cast_ray(world->world, &(cairn_ray){{0, 0.6, 0}, {1, 0, 0}, 0}, NULL, &hit));
    assert_int_equal(hit.part, test_id(world, CAIRN_PART, "ball"));
    assert_near(hit.distance, 3.2, 1e-6);
    assert_vector_near(((dvec3){hit.point[0], hit.point[1], hit.point[2]}), 3.2, 0.6, 0, 1e-6);
    assert_vector_near(((dvec3){hit.normal[0], hit.normal[1], hit.normal[2]}), -0.8, 0.6, 0, 1e-6);
    assert_near(ray_distance(world, (cairn_ray){{4, 0, 0}, {0, 1, 0}, 0}, NULL), 0, 0);
    assert_true(
        isinf(ray_distance(world, (cairn_ray){.direction = {1, 0, 0}, .reach = 2.9}, NULL)));
    test_close(world);
}

static void filters_choose_what_is_seen(void **state) {
    (void)state;
    test_world *world = open_range();
    cairn_id ball = test_id(world, CAIRN_PART, "ball");
    assert_near(ray_distance(world, along_x, FILTER(.sensors = true)), 1.5, 1e-6);
    assert_near(ray_distance(world, along_x, FILTER(.ignored = &ball, .ignored_count = 1)), 7.5,
                1e-6);
    assert_near(ray_distance(world, along_x,
                             FILTER(.layers = (const char *[]){"terrain"}, .layer_count = 1)),
                7.5, 1e-6);
    assert_true(isinf(ray_distance(
        world, along_x, FILTER(.layers = (const char *[]){"unheard of"}, .layer_count = 1))));
    test_close(world);
}

static void queries_see_each_step_and_edit(void **state) {
    (void)state;
    test_world *world = open_range();
    test_run(world, 2);
    assert_true(test_is_asleep(world, "ball"));
    assert_near(ray_distance(world, along_x, NULL), 3, 1e-6);
    test_set(world, CAIRN_PART, "ball", "'position': [-30, 0, 0], 'velocity': [36, 0, 0]");
    assert_near(ray_distance(world, along_x, NULL), 7.5, 1e-6);
    test_run(world, 1);
    assert_near(ray_distance(world, along_x, NULL), 5, 1e-4);
    test_remove(world, CAIRN_PART, "ball");
    assert_near(ray_distance(world, along_x, NULL), 7.5, 1e-6);
    test_close(world);
}

static void rays_and_casts_meet_every_shape_from_afar(void **state) {
    (void)state;
    const cairn_query_shape cube = {CAIRN_SHAPE_BOX, .size = {0.4f, 0.4f, 0.4f}};
    const cairn_ray upward = {{1e7, -5000, 0}, {0, 1, 0}, 0};
    for (solid kind = 0; kind < SOLID_COUNT; kind++) {
        test_case("%s", solid_names[kind]);
        test_world *world = test_begin(NULL);
        test_add_part(world, NULL, "%s" AT(1e7, 0, 0), SOLID(kind, 2));
        assert_near(ray_distance(world, upward, NULL), 4999, 1e-5);
        cairn_hit hit;
        assert_true(queries()->cast_shape(world->world, &cube, &upward, NULL, &hit));
        assert_near(hit.distance, 4998.8, 1e-3);
        assert_near(hit.normal[1], -1, 1e-3);
        test_close(world);
    }
}

static void casts_meet_every_floor(void **state) {
    (void)state;
    const cairn_query_shape pole = {CAIRN_SHAPE_CAPSULE, .radius = 0.25f, .length = 4,
                                    .rotation = {1, 0, 0, 1}};
    for (floor_kind floor = 0; floor <= FLOOR_COUNT; floor++) {
        test_case("floor %d", floor);
        test_world *world = floor == FLOOR_COUNT ? test_begin_on_ground(NULL) : test_begin(NULL);
        if (floor < FLOOR_COUNT)
            add_floor(world, floor, 4, 1);
        cairn_hit hit;
        assert_true(queries()->cast_shape(world->world, &pole,
                                          &(cairn_ray){{-3, 4.25, 0}, {3, -4, 0}, 0}, NULL, &hit));
        assert_near(hit.distance, 5, 1e-3);
        assert_near(hit.point[1], 0, 1e-3);
        test_close(world);
    }
}

static void a_query_names_the_part_of_a_body(void **state) {
    (void)state;
    test_world *world = open_range();
    test_add_part(world, "knob", CUBE(0.5) AT(4, 2, 0));
    test_join(world, NULL, "attach", "ball", "knob", NULL);
    cairn_hit hit;
    assert_true(
        queries()->cast_ray(world->world, &(cairn_ray){{0, 2, 0}, {1, 0, 0}, 0}, NULL, &hit));
    assert_int_equal(hit.part, test_id(world, CAIRN_PART, "knob"));
    assert_near(ray_distance(world, (cairn_ray){{0, 1.4, 0}, {1, 0, 0}, 0}, NULL), 7.5, 1e-6);
    test_close(world);
}

/* Two worlds have the same parts; in one they are a single body. */
static void a_body_of_many_parts_answers_as_its_parts_do(void **state) {
    (void)state;
    enum { PARTS = 60 };
    const cairn_query_shape brick = {CAIRN_SHAPE_BOX, .size = {0.2f, 0.4f, 1}};
    dice dice = {11};
    test_world *loose = test_begin(NULL), *whole = test_begin(NULL);
    for (int i = 0; i < PARTS; i++) {
        dvec3 at = roll_vector(&dice, 5), turn = roll_vector(&dice, 1);
        for (int copy = 0; copy < 2; copy++)
            test_add_part(copy ? whole : loose, NUMBERED("part", i),
                          "%s, 'rotation': [%g, %g, %g, 1]" AT(%g, %g, %g), SOLID((solid)(i % SOLID_COUNT), 1.5), turn.x, turn.y,
                              turn.z, at.x, at.y, at.z);
    }
    for (int i = 1; i < PARTS; i++)
        test_join(whole, NULL, "attach", "part 0", NUMBERED("part", i), NULL);
    int hits = 0;
    for (int trial = 0; trial < 200; trial++) {
        test_case("trial %d", trial);
        dvec3 from = roll_vector(&dice, 20), way = dvec3_sub(roll_vector(&dice, 5), from);
        cairn_ray path = {{from.x, from.y, from.z}, {way.x, way.y, way.z}, 0};
        cairn_hit found[2] = {{0}};
        for (int copy = 0; copy < 2; copy++) {
            cairn_world *world = (copy ? whole : loose)->world;
            hits += trial % 2 ? queries()->cast_ray(world, &path, NULL, &found[copy])
                              : queries()->cast_shape(world, &brick, &path, NULL, &found[copy]);
        }
        assert_near(found[1].part, found[0].part, 0);
        assert_near(found[1].distance, found[0].distance, 1e-3);
    }
    assert_near(hits, 250, 100);
    test_close(loose);
    test_close(whole);
}

static void an_overlap_lists_parts_by_id(void **state) {
    (void)state;
    test_world *world = open_range();
    const cairn_query_shape rod = {CAIRN_SHAPE_BOX, .size = {12, 0.1f, 0.1f}};
    cairn_id parts[3] = {0};
    assert_int_equal(queries()->overlap(world->world, &rod, (double[3]){2, 0, 0},
                                        FILTER(.sensors = true), parts, 2),
                     3);
    assert_int_equal(parts[0], test_id(world, CAIRN_PART, "wall"));
    assert_int_equal(parts[1], test_id(world, CAIRN_PART, "ball"));
    assert_int_equal(parts[2], 0);
    /* Within the ball's bounds, but not the ball. */
    assert_int_equal(
        queries()->overlap(world->world, &rod, (double[3]){1, 0.9, 0.9}, NULL, parts, 3), 0);
    test_close(world);
}

static void a_query_that_makes_no_sense_finds_nothing(void **state) {
    (void)state;
    test_world *world = open_range();
    assert_true(isinf(ray_distance(world, (cairn_ray){.direction = {0}}, NULL)));
    assert_true(isinf(ray_distance(world, (cairn_ray){{NAN, 0, 0}, {1, 0, 0}, 0}, NULL)));
    assert_true(isinf(ray_distance(world, (cairn_ray){.direction = {INFINITY, 0, 0}}, NULL)));
    assert_false(queries()->cast_shape(world->world,
                                       &(cairn_query_shape){CAIRN_SHAPE_SPHERE, .radius = -1},
                                       &along_x, NULL, &(cairn_hit){0}));
    test_close(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {WORLD_TEST(a_ray_gives_the_nearest_part_and_where),
                                       WORLD_TEST(filters_choose_what_is_seen),
                                       WORLD_TEST(queries_see_each_step_and_edit),
                                       WORLD_TEST(rays_and_casts_meet_every_shape_from_afar),
                                       WORLD_TEST(casts_meet_every_floor),
                                       WORLD_TEST(a_query_names_the_part_of_a_body),
                                       WORLD_TEST(a_body_of_many_parts_answers_as_its_parts_do),
                                       WORLD_TEST(an_overlap_lists_parts_by_id),
                                       WORLD_TEST(a_query_that_makes_no_sense_finds_nothing)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
