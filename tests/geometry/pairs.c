/* Every pair of convex shapes, in random poses, against the reference. */
#include "reference.h"

#include <string.h>

#ifndef TRIALS /* define it higher for a longer search */
#define TRIALS 60
#endif

typedef struct scene {
    placed_shape a, b;
    float size; /* of the smaller */
    double slack;
} scene;

/* Moves b from afar, along the axis that the narrow phase gives, to about `separation` from a. */
static void bring_together(scene *scene, float separation) {
    for (int i = 0; i < 3; i++) {
        collision found = collide_afresh(&scene->a, &scene->b, 1e6f);
        if (!found.count)
            return;
        vec3 step = vec3_scale(found.manifolds[0].normal, separation - deepest_separation(&found));
        scene->b.pose.position = dvec3_offset(scene->b.pose.position, step);
    }
}

/* Square to each other, or nearly, as often as not: that is where ties are. */
static quat relative_rotation(void) {
    static const vec3 axes[] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    quat square = turn_about(axes[random_bits() % 3], (float)(random_bits() % 4) * (float)PI / 2);
    switch (random_bits() % 6) {
    case 0:
        return square;
    case 1:
        return quat_multiply(turn_about(random_direction(), random_between(0, 0.01f)), square);
    case 2:
        return quat_multiply(turn_about(axes[random_bits() % 3], random_between(0, 3)), square);
    default:
        return random_rotation();
    }
}

static scene random_scene(int a, int b, float size_a, float size_b, double far) {
    scene made = {.size = size_b};
    made.a = (placed_shape){random_convex(a, size_a), {{far, -far, far / 3}, random_rotation()}};
    made.b.shape = random_convex(b, size_b);
    made.b.pose.rotation = quat_normalize(quat_multiply(made.a.pose.rotation, relative_rotation()));
    vec3 direction = random_direction();
    vec3 beside =
        vec3_scale(vec3_multiply(direction, vec3_abs(direction)), 1.5f * (size_a + size_b));
    made.b.pose.position = pose_point(made.a.pose, vec3_add(made.a.shape->centre, beside));
    made.slack = 4e-3 * size_b + (a == CAIRN_SHAPE_BOX ? 0 : 4e-6 * size_a);
    return made;
}

static void check_points(const scene *scene, const manifold *manifold, float margin) {
    assert_in_range(manifold->count, 1, MANIFOLD_POINTS);
    assert_near(vec3_length(manifold->normal), 1, 1e-5);
    /* Edges that lie along each other may part a little, and a capsule may slope out of an overlap.
     */
    double loose = 0.03 * scene->size;
    for (uint32_t i = 0; i < manifold->count; i++)
        loose = fmax(loose, 0.03 * scene->size - manifold->points[i].separation);
    for (uint32_t i = 0; i < manifold->count; i++) {
        const manifold_point *point = &manifold->points[i];
        dvec3 on_b = dvec3_offset(scene->b.pose.position, point->position);
        dvec3 on_a = dvec3_offset(on_b, vec3_scale(manifold->normal, -point->separation));
        double slack = scene->slack + (manifold->count > 1 ? loose : 0);
        assert_at_most(point->separation, margin + scene->slack);
        assert_near(surface_distance(&scene->b, on_b), 0, slack);
        assert_near(surface_distance(&scene->a, on_a), 0, slack);
    }
}

/* Boxes that slide past each other with next to no overlap are let through. */
static double graze_of(const scene *scene) {
    bool boxes = scene->a.shape->definition.type == CAIRN_SHAPE_BOX &&
                 scene->b.shape->definition.type == CAIRN_SHAPE_BOX;
    return boxes ? 0.01 * scene->size : 0;
}

static void check_collision(const scene *scene, const collision *found, float margin) {
    double best = best_separation(&scene->a, &scene->b);
    collision wide;
    if (!found->count) {
        wide = collide_afresh(&scene->a, &scene->b, 20 * scene->size);
        if (!wide.count) {
            assert_true(graze_of(scene) > 0);
            assert_at_most(-best, graze_of(scene) + scene->slack);
            return;
        }
        assert_at_most(margin, deepest_separation(&wide) + scene->slack);
        assert_at_most(found->gap, deepest_separation(&wide) + scene->slack);
        found = &wide;
    } else {
        check_points(scene, found->manifolds, margin);
    }
    assert_int_equal(found->count, 1);
    double along = separation_along(&scene->a, &scene->b, vec3_widen(found->manifolds[0].normal));
    assert_near(deepest_separation(found), along,
                scene->slack * 2 + 1e-6 * scene->a.shape->outer_radius);
    assert_at_most(best, along + scene->slack + 0.01 * fabs(best));
}

static void check_all_pairs(float size_a, float size_b, double far, float least, float most) {
    for (int a = 0; a < CONVEX_TYPES; a++) {
        for (int b = 0; b < CONVEX_TYPES; b++) {
            for (int trial = 0; trial < TRIALS; trial++) {
                set_case("types %d and %d, trial %d", a, b, trial);
                scene scene = random_scene(a, b, size_a, size_b, far);
                bring_together(&scene, size_b * random_between(least, most));
                collision found = collide_afresh(&scene.a, &scene.b, 0.02f * size_b);
                check_collision(&scene, &found, 0.02f * size_b);
            }
            heap_close(&test_heap);
        }
    }
}

static void touching_pairs_match_the_reference(void **state) {
    (void)state;
    check_all_pairs(1, 1, 0, -0.02f, 0.04f);
}

static void deep_pairs_match_the_reference(void **state) {
    (void)state;
    check_all_pairs(1, 1, 0, -0.6f, -0.05f);
}

static void centimetre_pairs_hold_far_from_the_origin(void **state) {
    (void)state;
    check_all_pairs(0.01f, 0.01f, 1e7, -0.02f, 0.04f);
}

static void small_shapes_meet_vast_ones(void **state) {
    (void)state;
    check_all_pairs(100, 0.02f, 1e7, -0.02f, 0.04f);
}

/* The roof's two slopes are so slight that they are one face. */
static void a_small_cylinder_finds_the_slope_of_a_vast_hull(void **state) {
    (void)state;
    static const vec3 points[] = {{-50, 0, -50},    {-50, 0, 50},    {50, 0, -50}, {50, 0, 50},
                                  {10, 0.02f, -50}, {10, 0.02f, 50}, {0, -80, 0}};
    placed_shape roof =
        place(make_shape((shape_definition){CAIRN_SHAPE_HULL, .vertex_count = COUNT(points),
                                            .vertices = points}),
              vec3_all(0), NO_ROTATION);
    const shape *coin = make_round(CAIRN_SHAPE_CYLINDER, 0.01f, 0.02f);
    for (int x = -45; x < 50; x += 10) {
        set_case("at %d m", x);
        float height = 0.02f * minimum((float)(x + 50) / 60, (float)(50 - x) / 40);
        placed_shape above = place(coin, (vec3){(float)x, height + 0.011f, 3}, NO_ROTATION);
        collision found = collide_afresh(&roof, &above, 0.1f);
        assert_near(deepest_separation(&found), 0.001, 1e-4);
    }
}

static void a_cache_follows_a_moving_pair(void **state) {
    (void)state;
    for (int a = 0; a < CONVEX_TYPES; a++) {
        for (int b = 0; b < CONVEX_TYPES; b++) {
            scene scene = random_scene(a, b, 1, 1, 0);
            quat spin = turn_about(random_direction(), 0.04f);
            collide_cache cache = {0};
            for (int step = 0; step < TRIALS; step++) {
                set_case("types %d and %d, step %d", a, b, step);
                scene.b.pose.rotation = quat_normalize(quat_multiply(spin, scene.b.pose.rotation));
                bring_together(&scene, random_between(-0.005f, 0.03f));
                collision found;
                collide(&scene.a, &scene.b, (collide_reach){.margin = 0.02f}, &cache, &found);
                check_collision(&scene, &found, 0.02f);
            }
        }
    }
}

static collide_cache garbage(void) {
    static const uint32_t masks[] = {UINT32_MAX, 0x00070007, 0x00010001, 0x7f800000};
    uint32_t mask = masks[random_bits() % COUNT(masks)];
    collide_cache cache;
    for (int i = 0; i < 4; i++)
        cache.words[i] = random_bits() & (i < 3 ? mask : UINT32_MAX);
    if (random_bits() % 4 == 0)
        memcpy(&cache, (vec3[2]){random_direction()}, sizeof cache);
    return cache;
}

static void any_bits_are_a_safe_cache(void **state) {
    (void)state;
    for (int trial = 0; trial < 40 * TRIALS; trial++) {
        int a = trial % CONVEX_TYPES, b = trial / CONVEX_TYPES % CONVEX_TYPES;
        set_case("types %d and %d, trial %d", a, b, trial);
        scene scene = random_scene(a, b, 1, 1, 0);
        bring_together(&scene, random_between(0.001f, 0.04f));
        collide_cache cache = garbage();
        collision found;
        collide(&scene.a, &scene.b, (collide_reach){.margin = 0.02f}, &cache, &found);
        check_collision(&scene, &found, 0.02f);
        heap_close(&test_heap);
    }
}

static void coincident_shapes_have_a_way_out(void **state) {
    (void)state;
    for (int type = CAIRN_SHAPE_SPHERE; type < CONVEX_TYPES; type++) {
        set_case("type %d", type);
        placed_shape both = place(random_convex(type, 1), vec3_all(0), NO_ROTATION);
        collision found = collide_afresh(&both, &both, 0.02f);
        assert_int_equal(found.count, 1);
        check_collision(&(scene){both, both, 1, 0.01}, &found, 0.02f);
    }
}

static void casts_stop_at_the_first_touch(void **state) {
    (void)state;
    int hits = 0, misses = 0;
    for (int trial = 0; trial < 30 * TRIALS; trial++) {
        int a = trial % CONVEX_TYPES, b = trial / CONVEX_TYPES % CONVEX_TYPES;
        set_case("types %d and %d, trial %d", a, b, trial);
        scene scene = random_scene(a, b, 1, 1, 1e7);
        dvec3 start = scene.b.pose.position = dvec3_offset(
            scene.a.pose.position, vec3_scale(random_direction(), trial % 5 ? 8 : 500));
        vec3 travel = vec3_scale(
            vec3_add(dvec3_between(start, scene.a.pose.position), random_vector(1)), 1.3f);
        cast_hit hit;
        if (cast_shape(&scene.a, &scene.b, travel, &hit)) {
            hits++;
            scene.b.pose.position = dvec3_offset(start, vec3_scale(travel, hit.fraction));
            assert_near(separation_along(&scene.a, &scene.b, vec3_widen(hit.normal)), 0, 1e-3);
            assert_at_most(vec3_dot(hit.normal, travel), 0);
            assert_near(surface_distance(&scene.a, dvec3_offset(start, hit.point)), 0, 1e-3);
            assert_near(surface_distance(&scene.b, dvec3_offset(start, hit.point)), 0, 1e-3);
        } else {
            misses++;
            for (int eighths = -24; eighths < 16; eighths++) {
                float time = 1 / 1.3f + (float)eighths / 8 / vec3_length(travel);
                scene.b.pose.position = dvec3_offset(start, vec3_scale(travel, time));
                collision found = collide_afresh(&scene.a, &scene.b, 0);
                assert_at_most(-1e-3, deepest_separation(&found));
            }
        }
        heap_close(&test_heap);
    }
    assert_true(hits > TRIALS && misses > TRIALS);
}

static void planes_meet_every_shape(void **state) {
    (void)state;
    for (int trial = 0; trial < 10 * TRIALS; trial++) {
        set_case("trial %d", trial);
        scene scene = random_scene(CAIRN_SHAPE_PLANE, trial % CONVEX_TYPES, 1, 0.01f, 0);
        scene.b.pose.position = quat_rotate_precisely(scene.a.pose.rotation, (dvec3){1e7, 1, -1e7});
        dvec3 up = quat_rotate_precisely(scene.a.pose.rotation, (dvec3){0, 1, 0});
        placed_shape origin = {make_round(CAIRN_SHAPE_POINT, 0, 0), scene.a.pose};

        cast_hit hit;
        assert_true(cast_shape(&scene.a, &scene.b, dvec3_narrow(dvec3_scale(up, -2)), &hit));
        assert_near(2 * hit.fraction, separation_along(&origin, &scene.b, up), 1e-6);
        assert_near(collide_afresh(&scene.a, &scene.b, 0).gap, 2 * hit.fraction, 1e-6);

        bring_together(&scene, -1e-4f);
        collision found = collide_afresh(&scene.a, &scene.b, 2e-4f);
        assert_true(found.count == 1 && found.manifolds[0].on_face);
        check_points(&scene, found.manifolds, 2e-4f);
        assert_near(deepest_separation(&found), separation_along(&origin, &scene.b, up), 2e-5);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        GEOMETRY_TEST(touching_pairs_match_the_reference),
        GEOMETRY_TEST(deep_pairs_match_the_reference),
        GEOMETRY_TEST(centimetre_pairs_hold_far_from_the_origin),
        GEOMETRY_TEST(small_shapes_meet_vast_ones),
        GEOMETRY_TEST(a_small_cylinder_finds_the_slope_of_a_vast_hull),
        GEOMETRY_TEST(a_cache_follows_a_moving_pair),
        GEOMETRY_TEST(any_bits_are_a_safe_cache),
        GEOMETRY_TEST(coincident_shapes_have_a_way_out),
        GEOMETRY_TEST(casts_stop_at_the_first_touch),
        GEOMETRY_TEST(planes_meet_every_shape),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
