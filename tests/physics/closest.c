/* Closest points, and queries from many threads at once. */
#include "random_worlds.h"
#include "solids.h"

#include <cairn/physics_closest.h>
#include <cairn/physics_contacts.h>
#include <string.h>

static const cairn_physics_closest *table(void) {
    return test_interface(CAIRN_PHYSICS_CLOSEST);
}

static cairn_closest between(test_world *world, const char *part, const char *other) {
    cairn_closest found;
    assert_true(table()->between(world->world, test_id(world, CAIRN_PART, part),
                                 test_id(world, CAIRN_PART, other), &found));
    return found;
}

static void two_parts_have_the_distance_of_their_nearest_features(void **state) {
    (void)state;
    test_world *world = test_begin_on_ground(NULL);
    test_add_part(world, "box", CUBE(2) AT(0, 5, 0));
    test_add_part(world, "ball", SPHERE(0.5) AT(4, 10, 0));
    test_add_part(world, "sunk", SPHERE(0.5) AT(0, 6.2, 0));
    test_add_part(world, "far", CUBE(2) AT(5000, 5, 0.5));

    cairn_closest edge = between(world, "box", "ball");
    assert_near(edge.distance, 4.5, 1e-5);
    assert_vector_near(dvec3_load(edge.on_part), 1, 6, 0, 1e-4);
    assert_vector_near(dvec3_load(edge.on_other), 3.7, 9.6, 0, 1e-4);
    assert_near(edge.normal[0], 0.6, 1e-5);
    assert_near(between(world, "box", "sunk").distance, -0.3, 1e-5);
    assert_near(between(world, "far", "box").distance, 4998, 1e-3);

    cairn_closest down = between(world, "ball", "ground");
    assert_near(down.distance, 9.5, 1e-5);
    assert_near(down.normal[1], -1, 1e-6);
    assert_vector_near(dvec3_load(down.on_other), 4, 0, 0, 1e-5);

    cairn_id ground = test_id(world, CAIRN_PART, "ground");
    assert_false(table()->between(world->world, ground, ground, &down));
    assert_false(table()->between(world->world, ground, 999, &down));
    test_close(world);
}

static void every_solid_is_its_height_above_every_floor(void **state) {
    (void)state;
    for (floor_kind floor = 0; floor < FLOOR_COUNT; floor++) {
        for (solid kind = 0; kind < SOLID_COUNT; kind++) {
            test_case("%s over %s", solid_names[kind], floor_names[floor]);
            test_world *world = test_begin(NULL);
            add_floor(world, floor, 4, 1);
            test_add_part(world, "solid", "%s" AT(0.3, 3.5, 0.4), SOLID(kind, 1));
            cairn_id ids[32];
            size_t count = world->physics->list(world->world, CAIRN_PART, ids, COUNT(ids));
            double least = INFINITY;
            cairn_closest found;
            for (size_t i = 0; i + 1 < count; i++) {
                assert_true(table()->between(world->world, ids[i], ids[count - 1], &found));
                least = fmin(least, found.distance);
            }
            assert_near(least, 3, 1e-3);
            /* Past the rim, and below it. */
            assert_true(
                table()->nearest(world->world, NULL, (double[]){32, 0, 0}, 0, NULL, &found));
            assert_near(found.distance, 30, 1e-3);
            assert_false(
                table()->nearest(world->world, NULL, (double[]){32, 0, 0}, 29.9, NULL, &found));
            test_close(world);
        }
    }
}

/* A sphere a little smaller than the distance touches nothing, and a ray along the normal meets the
 * part there. */
static void the_nearest_part_agrees_with_the_other_queries(void **state) {
    (void)state;
    const cairn_physics_queries *queries = test_interface(CAIRN_PHYSICS_QUERIES);
    dice dice = {5};
    test_world *world = random_world(&dice, (test_options){0});
    test_step(world, 10);
    int apart = 0;
    for (int i = 0; i < 300; i++) {
        test_case("point %d", i);
        dvec3 at = dvec3_add(roll_vector(&dice, 4), (dvec3){0, 5.2, 0});
        const double position[] = {at.x, at.y, at.z};
        cairn_closest found;
        assert_true(table()->nearest(world->world, NULL, position, 0, NULL, &found));
        if (found.distance < 0.02)
            continue;
        apart++;
        assert_near(distance_between(dvec3_load(found.on_part), at), found.distance, 1e-4);
        FOR_VALUES (margin, -0.005, 0.005) {
            cairn_query_shape ball = {CAIRN_SHAPE_SPHERE,
                                      .radius = (float)(found.distance + margin)};
            assert_near(queries->overlap(world->world, &ball, position, NULL, NULL, 0) > 0,
                        margin > 0, 0);
        }
    }
    assert_above(apart, 200);
    test_close(world);
}

enum { QUESTIONS = 64 };

typedef struct answers {
    test_world *world;
    double values[QUESTIONS][6];
} answers;

static void ask(void *context, uint32_t index, uint32_t worker) {
    (void)worker;
    const cairn_physics_queries *queries = test_interface(CAIRN_PHYSICS_QUERIES);
    const cairn_physics_contacts *contacts = test_interface(CAIRN_PHYSICS_CONTACTS);
    answers *answers = context;
    cairn_world *world = answers->world->world;
    dvec3 at = roll_vector(&(dice){index}, 2);
    const cairn_ray ray = {{at.x, 9, at.z}, {0, -1, 0}, 0};
    const cairn_query_shape box = {CAIRN_SHAPE_BOX, .size = {1, 1, 1}};
    double *values = answers->values[index];
    cairn_hit hit = {0};
    cairn_closest closest = {0};
    cairn_part_state part = {0};
    values[0] = queries->cast_ray(world, &ray, NULL, &hit) ? hit.distance : -1;
    values[1] = queries->cast_shape(world, &box, &ray, NULL, &hit) ? hit.distance : -1;
    values[2] = (double)queries->overlap(world, &box, hit.point, NULL, NULL, 0);
    values[3] =
        table()->nearest(world, &box, ray.origin, 0, NULL, &closest) ? closest.distance : -1;
    values[4] = answers->world->physics->read_part(world, hit.part, &part) ? part.position[1] : -1;
    values[5] = (double)(contacts->contacts(world, hit.part, NULL, 0) +
                         contacts->moved_parts(world, NULL, 0));
}

/* Straight after a change, so that the threads also race to prepare the world. */
static void many_threads_get_the_answers_of_one(void **state) {
    (void)state;
    dice dice = {9};
    test_world *world = random_world(&dice, (test_options){.threads = 4});
    byte_buffer command = {0};
    for (int round = 0; round < 8; round++) {
        answers together = {.world = world}, alone = {.world = world};
        world->host.host.run_tasks(&world->host.host, ask, &together, QUESTIONS);
        for (uint32_t i = 0; i < QUESTIONS; i++)
            ask(&alone, i, 0);
        assert_memory_equal(together.values, alone.values, sizeof alone.values);
        assert_above(alone.values[0][0], 0);
        test_step(world, 1);
        random_command(&dice, &command);
        test_try_apply(world, buffer_bytes(&command));
    }
    buffer_release(&command);
    test_close(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WORLD_TEST(two_parts_have_the_distance_of_their_nearest_features),
        WORLD_TEST(every_solid_is_its_height_above_every_floor),
        WORLD_TEST(the_nearest_part_agrees_with_the_other_queries),
        WORLD_TEST(many_threads_get_the_answers_of_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
