/* Hulls from awkward points, and cooked hulls from strangers. */
#include "reference.h"
#include "shapes/polyhedron.h"

#include <string.h>

#ifndef TRIALS /* define it higher for a longer search */
#define TRIALS 60
#endif

static cairn_error error;

static shape *try_hull(const vec3 *points, uint32_t count) {
    shape_definition hull = {CAIRN_SHAPE_HULL, .vertex_count = count, .vertices = points};
    return shape_create(&test_heap, &hull, &error);
}

static const shape *hull_of(const vec3 *points, uint32_t count) {
    const shape *hull = try_hull(points, count);
    if (!hull)
        fail_msg("%s", error.message);
    return hull;
}

static vec3 *points_for(uint32_t count) {
    return heap_allocate(&test_heap, count * sizeof(vec3));
}

static void assert_says(const char *words) {
    if (!strstr(error.message, words))
        fail_msg("\"%s\" does not say \"%s\"", error.message, words);
}

/* Its widest four points when it stands on a box. */
static manifold footprint(const shape *hull, quat rotation, float half_height) {
    placed_shape table = place(make_box(3, 1, 3), (vec3){0, -0.5f, 0}, NO_ROTATION);
    placed_shape standing = place(hull, (vec3){0, half_height - 0.002f, 0}, rotation);
    collision found = collide_afresh(&table, &standing, 0.01f);
    assert_int_equal(found.count, 1);
    return found.manifolds[0];
}

/* Its caps are exactly flat, and have more corners than a face keeps. */
static void a_prism_of_many_sides_keeps_its_corners_and_no_others(void **state) {
    (void)state;
    enum { SIDES = 1000, RINGS = 5 };
    /* The two rims; then a ring halfway up the walls, and one within each cap. */
    static const float heights[RINGS] = {0, 1, 0.5f, 0, 1}, radii[RINGS] = {1, 1, 1, 0.5f, 0.9f};
    vec3 *points = points_for(SIDES * RINGS);
    for (int i = 0; i < SIDES * RINGS; i++) {
        double angle = 2 * PI * (i % SIDES) / SIDES;
        float radius = radii[i / SIDES];
        points[i] =
            (vec3){radius * (float)cos(angle), heights[i / SIDES], radius * (float)sin(angle)};
    }
    const shape *prism = hull_of(points, SIDES * RINGS);
    assert_int_equal(prism->definition.vertex_count, 2 * SIDES);
    assert_float_equal(prism->volume, (float)PI, 1e-4f);
    assert_int_equal(footprint(prism, NO_ROTATION, 0).count, 4);
}

static void a_turned_lattice_is_a_cube_with_six_faces(void **state) {
    (void)state;
    for (int trial = 0; trial < TRIALS; trial++) {
        set_case("trial %d", trial);
        quat rotation = trial % 4 ? random_rotation() : NO_ROTATION;
        float noise = (float[]){0, 1e-7f, 1e-5f}[trial % 3];
        vec3 points[250];
        for (int i = 0; i < 250; i++) {
            const int x = i % 5 - 2, y = i / 5 % 5 - 2, z = i / 25 % 5 - 2;
            vec3 node = vec3_scale((vec3){(float)x, (float)y, (float)z}, 0.25f);
            points[i] = vec3_add(quat_rotate(rotation, node), random_vector(noise));
        }
        const shape *cube = hull_of(points, 250);
        assert_near(cube->volume, 1, 1e-6 + 10 * noise);
        uint32_t broad = 0;
        for (uint32_t i = 0; i < cube->polyhedron->face_count; i++)
            broad += fabsf(cube->polyhedron->faces[i].offset - 0.5f) < 1e-3f;
        assert_near((double)broad, 6, 0);
        manifold feet = footprint(cube, quat_conjugate(rotation), 0.5f);
        assert_near((double)feet.count, 4, 0);
        for (uint32_t i = 0; i < feet.count; i++)
            assert_vectors_near(vec3_abs(feet.points[i].position), vec3_all(0.5f), 5e-3);
    }
}

static void clumps_of_nearly_equal_points_make_a_usable_hull(void **state) {
    (void)state;
    placed_shape probe = place(make_box(0.3f, 0.3f, 0.3f), vec3_all(0), NO_ROTATION);
    for (int trial = 0; trial < TRIALS; trial++) {
        set_case("trial %d", trial);
        vec3 points[400];
        float noise = (float[]){0, 3e-8f, 1e-6f, 1e-4f}[trial % 4];
        for (int i = 0; i < 400; i++)
            points[i] =
                i < 40 ? random_direction() : vec3_add(points[i % 40], random_vector(noise));
        placed_shape hull = place(hull_of(points, 400), vec3_all(0), NO_ROTATION);
        assert_near(hull.shape->volume, hull_of(points, 40)->volume, 1e-5 + 30 * noise);
        probe.pose.position = vec3_widen(vec3_scale(random_direction(), 1.3f));
        collision found = collide_afresh(&hull, &probe, 1);
        assert_near(deepest_separation(&found),
                    separation_along(&hull, &probe, vec3_widen(found.manifolds[0].normal)), 1e-3);
    }
}

static void points_without_volume_are_refused(void **state) {
    (void)state;
    for (int trial = 0; trial < TRIALS; trial++) {
        vec3 points[30], spread = {(float)(trial % 3 > 0), (float)(trial % 3 > 1), 0};
        quat rotation = trial % 2 ? random_rotation() : NO_ROTATION;
        for (int i = 0; i < 30; i++)
            points[i] = quat_rotate(rotation, vec3_multiply(random_vector(1), spread));
        assert_null(try_hull(points, 30));
        assert_says("no volume");
        assert_int_equal(test_heap.bytes, 0);
    }
}

static void ten_thousand_points_on_a_sphere_act_as_one(void **state) {
    (void)state;
    placed_shape ball = place(make_rock(10000, vec3_all(1)), vec3_all(0), random_rotation());
    assert_near(ball.shape->volume, 4 * PI / 3, 0.01);
    for (int trial = 0; trial < TRIALS; trial++) {
        vec3 direction = random_direction();
        placed_shape other = place(ball.shape, vec3_scale(direction, 1.99f), random_rotation());
        collision found = collide_afresh(&ball, &other, 0.02f);
        assert_near(deepest_separation(&found), -0.01, 3e-3);
        assert_vectors_near(found.manifolds[0].normal, direction, 0.08);
    }
}

static void a_prism_of_many_sides_stands_on_its_whole_cap(void **state) {
    (void)state;
    enum { SIDES = 500 };
    vec3 *points = points_for(2 * SIDES);
    for (int i = 0; i < 2 * SIDES; i++) {
        double angle = 2 * PI * (i % SIDES) / SIDES;
        points[i] = (vec3){(float)cos(angle), i < SIDES ? 0.5f : -0.5f, (float)sin(angle)};
    }
    manifold feet = footprint(hull_of(points, 2 * SIDES), NO_ROTATION, 0.5f);
    assert_int_equal(feet.count, 4);
    for (int i = 0; i < 4; i++)
        assert_at_most(
            1.1, vec3_length(vec3_sub(feet.points[i].position, feet.points[(i + 1) % 4].position)));
}

static void too_many_corners_are_refused(void **state) {
    (void)state;
    uint32_t count = MOST_HULL_VERTICES + 500;
    vec3 *points = points_for(count);
    for (uint32_t i = 0; i < count; i++)
        points[i] = random_direction();
    assert_null(try_hull(points, count));
    assert_says("corners");
}

static void a_damaged_cooked_hull_is_refused(void **state) {
    (void)state;
    for (int trial = 0; trial < 4 * TRIALS; trial++) {
        shape_definition cooked = make_rock(20, vec3_all(1))->definition;
        uint32_t *triangles = (uint32_t *)cooked.triangles, corner = random_bits() % 108;
        vec3 *vertex = (vec3 *)&cooked.vertices[corner % 20];
        static const char *const causes[] = {"closed", "no vertex", "convex", "inside out"};
        if (trial % 4 == 0)
            triangles[corner] = (triangles[corner] + 1 + random_bits() % 19) % 20;
        else if (trial % 4 == 1)
            triangles[corner] = 20;
        else if (trial % 4 == 2)
            *vertex = vec3_scale(*vertex, -0.5f);
        else
            for (int i = 0; i < 20; i++)
                ((vec3 *)cooked.vertices)[i].x *= -1;
        assert_null(shape_create(&test_heap, &cooked, &error));
        assert_says(causes[trial % 4]);
    }
}

/* A double cone whose equator goes round twice is closed, and convex at every triangle. */
static void a_hull_that_wraps_twice_is_refused(void **state) {
    (void)state;
    vec3 vertices[10] = {[8] = {0, 1, 0}, [9] = {0, -1, 0}};
    uint32_t triangles[48];
    for (uint32_t i = 0; i < 8; i++) {
        vertices[i] = (vec3[]){{1, 0, 0}, {0, 0, -1}, {-1, 0, 0}, {0, 0, 1}}[i % 4];
        const uint32_t pair[6] = {i, (i + 1) % 8, 8, (i + 1) % 8, i, 9};
        memcpy(&triangles[6 * i], pair, sizeof pair);
    }
    shape_definition twice = {CAIRN_SHAPE_HULL, .vertex_count = 10, .triangle_count = 16,
                              .vertices = vertices, .triangles = triangles};
    assert_null(shape_create(&test_heap, &twice, &error));
    assert_says("convex");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        GEOMETRY_TEST(a_prism_of_many_sides_keeps_its_corners_and_no_others),
        GEOMETRY_TEST(a_turned_lattice_is_a_cube_with_six_faces),
        GEOMETRY_TEST(clumps_of_nearly_equal_points_make_a_usable_hull),
        GEOMETRY_TEST(points_without_volume_are_refused),
        GEOMETRY_TEST(ten_thousand_points_on_a_sphere_act_as_one),
        GEOMETRY_TEST(a_prism_of_many_sides_stands_on_its_whole_cap),
        GEOMETRY_TEST(too_many_corners_are_refused),
        GEOMETRY_TEST(a_damaged_cooked_hull_is_refused),
        GEOMETRY_TEST(a_hull_that_wraps_twice_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
