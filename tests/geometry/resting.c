/* The poses that things come to rest in, where a manifold must be wide and hold still. */
#include "reference.h"

static const vec3 UP = {0, 1, 0};
static const float MARGIN = 0.02f, OVERLAP = 0.002f;

static quat along_x(void) {
    return turn_about((vec3){0, 0, 1}, (float)PI / 2);
}

static quat along_z(void) {
    return turn_about((vec3){1, 0, 0}, (float)PI / 2);
}

static float level(float x, float z) {
    return 0 * (x + z);
}

/* Things whose top, at y = 0, is flat for at least 1.4 m around the origin. */
static placed_shape floor_of_kind(int kind) {
    static const vec3 slab[] = {{-2, 0, -2}, {3, 0, -2}, {-2, 0, 2}, {2, 0, 2}, {0, -2, 0}};
    switch (kind) {
    case 0:
        return place(make_shape((shape_definition){.type = CAIRN_SHAPE_PLANE}), vec3_all(0),
                     NO_ROTATION);
    case 1:
        return place(make_box(500, 2, 500), (vec3){200, -1, 0}, NO_ROTATION);
    case 2:
        return place(make_box(2.8f, 0.5f, 2.8f), (vec3){0, -0.25f, 0}, turn_about(UP, 0.3f));
    case 3:
        return place(make_round(CAIRN_SHAPE_CYLINDER, 1.5f, 2), (vec3){0, -1, 0}, NO_ROTATION);
    case 4:
        return place(
            make_shape((shape_definition){CAIRN_SHAPE_HULL, .vertex_count = 5, .vertices = slab}),
            vec3_all(0), NO_ROTATION);
    default:
        return make_ground(kind == 5 ? AS_HEIGHTFIELD : AS_SOUP, 12, 0.3f, level);
    }
}

enum { FLOOR_KINDS = 7, FIRST_TERRAIN = 5 };

static manifold only_manifold(const placed_shape *a, const placed_shape *b, uint32_t points) {
    collision found = collide_afresh(a, b, MARGIN);
    assert_int_equal(found.count, 1);
    assert_near((double)found.manifolds[0].count, points, 0);
    return found.manifolds[0];
}

/* Every point keeps its feature, and its place on b, while b trembles. */
static void assert_holds_still(const placed_shape *a, const placed_shape *b,
                               const manifold *first) {
    collide_cache cache = {0};
    for (int step = 0; step < 20; step++) {
        placed_shape moved = *b;
        moved.pose.position = dvec3_offset(b->pose.position, random_vector(5e-5f));
        moved.pose.rotation =
            quat_multiply(turn_about(random_direction(), 1e-4f), b->pose.rotation);
        collision found;
        collide(a, &moved, (collide_reach){.margin = MARGIN}, &cache, &found);
        assert_int_equal(found.count, 1);
        const manifold *next = found.manifolds;
        assert_near((double)next->count, first->count, 0);
        assert_vectors_near(next->normal, first->normal, 1e-3);
        for (uint32_t i = 0; i < next->count; i++) {
            float nearest = INFINITY;
            for (uint32_t k = 0; k < first->count; k++)
                if (first->points[k].feature == next->points[i].feature)
                    nearest = minimum(nearest, vec3_length(vec3_sub(first->points[k].position,
                                                                    next->points[i].position)));
            assert_at_most(nearest, 2e-3);
        }
    }
}

static void what_lies_on_its_side_has_two_points_under_its_axis(void **state) {
    (void)state;
    for (int trial = 0; trial < 20 * FLOOR_KINDS; trial++) {
        set_case("floor %d, trial %d", trial % FLOOR_KINDS, trial);
        placed_shape floor = floor_of_kind(trial % FLOOR_KINDS);
        quat heading = turn_about(UP, random_between(0, 6)),
             roll = turn_about(UP, random_between(0, 6));
        placed_shape log =
            place(make_round(trial % 2 ? CAIRN_SHAPE_CYLINDER : CAIRN_SHAPE_CAPSULE, 0.4f, 1),
                  (vec3){0.1f, 0.4f - OVERLAP, 0},
                  quat_multiply(heading, quat_multiply(along_x(), roll)));
        manifold found = only_manifold(&floor, &log, 2);
        assert_true(found.on_face);
        assert_vectors_near(found.normal, UP, 2e-6);
        for (int i = 0; i < 2; i++)
            assert_vectors_near(vec3_abs(quat_unrotate(heading, found.points[i].position)),
                                ((vec3){0.5f, 0.4f, 0}),
                                trial % FLOOR_KINDS < FIRST_TERRAIN ? 1e-5 : 2e-3);
        assert_holds_still(&floor, &log, &found);
    }
}

static void what_stands_on_a_face_has_four_points_that_stay(void **state) {
    (void)state;
    for (int trial = 0; trial < 10 * FLOOR_KINDS; trial++) {
        set_case("floor %d, trial %d", trial % FLOOR_KINDS, trial);
        placed_shape floor = floor_of_kind(trial % FLOOR_KINDS);
        const shape *shape =
            trial % 2 ? make_round(CAIRN_SHAPE_CYLINDER, 0.5f, 1) : make_box(0.6f, 1, 0.8f);
        placed_shape standing =
            place(shape, (vec3){0.1f, 0.5f - OVERLAP, 0}, turn_about(UP, random_between(0, 6)));
        manifold found = only_manifold(&floor, &standing, 4);
        assert_vectors_near(found.normal, UP, 2e-6);
        vec3 sum = vec3_all(0);
        for (int i = 0; i < 4; i++) {
            assert_near(hypotf(found.points[i].position.x, found.points[i].position.z), 0.5, 2e-3);
            sum = vec3_add(sum, found.points[i].position);
        }
        assert_vectors_near(sum, ((vec3){0, -2, 0}), 0.01);
        assert_holds_still(&floor, &standing, &found);
    }
}

static void a_tilted_cylinder_stands_on_the_lowest_point_of_its_rim(void **state) {
    (void)state;
    for (int trial = 0; trial < 10 * FLOOR_KINDS; trial++) {
        set_case("floor %d, trial %d", trial % FLOOR_KINDS, trial);
        placed_shape floor = floor_of_kind(trial % FLOOR_KINDS);
        float tilt = random_between(0.1f, 1.5f), height = 0.5f * (sinf(tilt) + cosf(tilt));
        quat rotation =
            quat_multiply(turn_about((vec3){0, 0, 1}, tilt), turn_about(UP, (float)trial));
        placed_shape drum = place(make_round(CAIRN_SHAPE_CYLINDER, 0.5f, 1),
                                  (vec3){0, height - OVERLAP, 0.1f}, rotation);
        collision found = collide_afresh(&floor, &drum, 0);
        assert_int_equal(found.count, 1);
        assert_vectors_near(found.manifolds[0].normal, UP, 2e-6);
        float nearest = INFINITY;
        vec3 lowest = {0.5f * (sinf(tilt) - cosf(tilt)), -height, 0};
        for (uint32_t i = 0; i < found.manifolds[0].count; i++)
            nearest = minimum(nearest,
                              vec3_length(vec3_sub(found.manifolds[0].points[i].position, lowest)));
        assert_at_most(nearest, 1e-5);
    }
}

static void logs_lie_along_and_across_each_other(void **state) {
    (void)state;
    for (int trial = 0; trial < 40; trial++) {
        set_case("trial %d", trial);
        const shape *lower =
            make_round(trial & 1 ? CAIRN_SHAPE_CYLINDER : CAIRN_SHAPE_CAPSULE, 0.3f, 2);
        const shape *upper =
            make_round(trial & 2 ? CAIRN_SHAPE_CYLINDER : CAIRN_SHAPE_CAPSULE, 0.2f, 2);
        float angle = random_between(-1, 1);
        vec3 normal = {0, cosf(angle), sinf(angle)};
        placed_shape a = place(lower, vec3_all(0), along_x());
        placed_shape b =
            place(upper, vec3_add_scaled((vec3){0.5f, 0, 0}, normal, 0.5f - OVERLAP), along_x());
        manifold found = only_manifold(&a, &b, 2);
        assert_vectors_near(found.normal, normal, 1e-5);
        assert_near(fabsf(found.points[0].position.x - found.points[1].position.x), 1.5, 1e-5);
        assert_holds_still(&a, &b, &found);

        b = place(upper, (vec3){0.5f, 0.5f - OVERLAP, angle / 2}, along_z());
        found = only_manifold(&a, &b, 1);
        assert_false(found.on_face);
        assert_vectors_near(found.normal, UP, 1e-5);
        assert_vectors_near(found.points[0].position, ((vec3){0, -0.2f, -angle / 2}), 1e-3);
    }
}

static void a_log_lies_along_the_edge_of_a_box(void **state) {
    (void)state;
    for (int trial = 0; trial < 20; trial++) {
        set_case("trial %d", trial);
        float angle = random_between(0.1f, 1.4f);
        vec3 normal = {0, cosf(angle), sinf(angle)};
        placed_shape box = place(make_box(2, 1, 1), (vec3){0, -0.5f, -0.5f}, NO_ROTATION);
        placed_shape log =
            place(make_round(trial & 1 ? CAIRN_SHAPE_CYLINDER : CAIRN_SHAPE_CAPSULE, 0.3f, 1),
                  vec3_scale(normal, 0.3f - OVERLAP), along_x());
        manifold found = only_manifold(&box, &log, 2);
        assert_vectors_near(found.normal, normal, 1e-5);
        assert_near(fabsf(found.points[0].position.x - found.points[1].position.x), 1, 1e-5);
        assert_holds_still(&box, &log, &found);
    }
}

static void equal_shapes_stack(void **state) {
    (void)state;
    static const float offsets[] = {0, 0.03f, 0.5f};
    vec3 corners[8];
    for (int i = 0; i < 8; i++)
        corners[i] = (vec3){i & 1 ? 0.5f : -0.5f, i & 2 ? 0.5f : -0.5f, i & 4 ? 0.5f : -0.5f};
    const shape *shapes[] = {
        make_box(1, 1, 1), make_round(CAIRN_SHAPE_CYLINDER, 0.5f, 1),
        make_shape((shape_definition){CAIRN_SHAPE_HULL, .vertex_count = 8, .vertices = corners})};
    for (int trial = 0; trial < 18; trial++) {
        set_case("trial %d", trial);
        placed_shape a = place(shapes[trial % 3], vec3_all(0), NO_ROTATION);
        placed_shape b = place(
            a.shape, (vec3){offsets[trial / 3 % 3], trial < 9 ? 1 : 1 - OVERLAP, 0}, NO_ROTATION);
        manifold found = only_manifold(&a, &b, 4);
        assert_true(found.on_face);
        assert_vectors_near(found.normal, UP, 1e-6);
        assert_holds_still(&a, &b, &found);
    }
}

static void boxes_that_share_only_an_edge_or_corner_slide_past(void **state) {
    (void)state;
    placed_shape tile = place(make_box(1, 1, 1), vec3_all(0), NO_ROTATION);
    static const vec3 places[] = {{1, 1, 0}, {1, 1, 1}, {1, 0.998f, 0.3f}, {1.05f, 0.998f, 0}};
    for (size_t i = 0; i < COUNT(places); i++) {
        placed_shape crate = place(tile.shape, places[i], NO_ROTATION);
        collision found;
        collide(&tile, &crate, (collide_reach){MARGIN, {-0.003f - (places[i].x - 1), 0, 0}},
                &(collide_cache){0}, &found);
        assert_int_equal(found.count, 0);
    }
    placed_shape abutting = place(tile.shape, (vec3){1, 0, 0}, NO_ROTATION);
    assert_vectors_near(only_manifold(&tile, &abutting, 4).normal, ((vec3){1, 0, 0}), 0);
}

static void travel_reaches_further_only_toward_the_other(void **state) {
    (void)state;
    for (int trial = 0; trial < FLOOR_KINDS * CONVEX_TYPES; trial++) {
        set_case("trial %d", trial);
        placed_shape floor = floor_of_kind(trial / CONVEX_TYPES);
        const shape *shape = random_convex(trial % CONVEX_TYPES, 0.3f);
        placed_shape b = place(shape, vec3_sub(UP, shape->centre), NO_ROTATION);
        collision found;
        collide(&floor, &b, (collide_reach){MARGIN, UP}, &(collide_cache){0}, &found);
        assert_true(found.count == 0 && found.gap > 0.1f);
        collide(&floor, &b, (collide_reach){MARGIN, {0.1f, -1.1f, 0}}, &(collide_cache){0}, &found);
        assert_near(deepest_separation(&found), b.pose.position.y + shape->bounds.low.y, 1e-3);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        GEOMETRY_TEST(what_lies_on_its_side_has_two_points_under_its_axis),
        GEOMETRY_TEST(what_stands_on_a_face_has_four_points_that_stay),
        GEOMETRY_TEST(a_tilted_cylinder_stands_on_the_lowest_point_of_its_rim),
        GEOMETRY_TEST(logs_lie_along_and_across_each_other),
        GEOMETRY_TEST(a_log_lies_along_the_edge_of_a_box),
        GEOMETRY_TEST(equal_shapes_stack),
        GEOMETRY_TEST(boxes_that_share_only_an_edge_or_corner_slide_past),
        GEOMETRY_TEST(travel_reaches_further_only_toward_the_other),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
